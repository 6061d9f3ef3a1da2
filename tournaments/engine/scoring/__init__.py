"""The kinds of scoring. Each checks a result between two, counts it for a table, and simulates one."""
