"""Every write to a league. Its events change through their own services."""
