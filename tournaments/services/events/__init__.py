"""Making, starting, editing and finishing events."""
