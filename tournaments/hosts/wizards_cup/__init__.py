"""Wizards Cup, as each match of an ordinary format."""
