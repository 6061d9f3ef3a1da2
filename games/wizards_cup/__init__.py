"""Wizards Cup."""
