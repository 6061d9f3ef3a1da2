"""Golden Cup."""
