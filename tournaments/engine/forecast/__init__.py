"""Plays the rest of an event many times over, with NumPy. `chances.forecast` is the way in."""
