"""The complete JSON export of one event."""
