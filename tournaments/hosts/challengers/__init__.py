"""Hosts Challengers! Beach Cup."""
