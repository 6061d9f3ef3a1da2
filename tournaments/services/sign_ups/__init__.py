"""Signing up for an event or a league's next season, and the organiser's say over it."""
