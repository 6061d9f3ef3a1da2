"""Seats a field at tables of several, round after round."""
