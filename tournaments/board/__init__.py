"""Every public read: stored rows as engine values, the board document and its cache."""
