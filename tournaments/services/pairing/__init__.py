"""Stores matches as they are drawn or paired."""
