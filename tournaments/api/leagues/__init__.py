"""The routes under `leagues/`."""
