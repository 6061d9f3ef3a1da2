"""Reads stored rows as the engine's values, secrets included."""
