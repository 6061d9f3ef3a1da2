"""Who is in an event: entering, leaving, seeds and seats."""
