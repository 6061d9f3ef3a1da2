"""A league's admin pages."""
