"""Hosts The World Cup Tournament Football Game."""
