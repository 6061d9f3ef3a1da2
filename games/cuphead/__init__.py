"""Cuphead: Fast Rolling Dice Game."""
