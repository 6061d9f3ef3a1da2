"""Challengers! Beach Cup."""
