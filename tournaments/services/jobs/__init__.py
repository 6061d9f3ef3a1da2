"""The work that workers do."""
