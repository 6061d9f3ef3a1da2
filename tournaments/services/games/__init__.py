"""Tabletop games: packs, facts from the table, and refereed play."""
