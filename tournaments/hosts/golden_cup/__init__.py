"""Hosts Golden Cup."""
