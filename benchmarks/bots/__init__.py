"""How well each game's bot and house pack play."""
