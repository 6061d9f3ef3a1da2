"""Plays the rest of an event many times over, with NumPy where it can. `chances.forecast` is the way in."""
