"""Finds the games. A package under `games` registers by having a `game` module with a `GAME`."""

import pkgutil
from functools import cache
from importlib import import_module

import games
from games.core.game import AnyGame


@cache
def all_games() -> dict[str, AnyGame]:
    packages = [package.name for package in pkgutil.iter_modules(games.__path__) if package.name != "core"]
    found = [import_module(f"games.{package}.game").GAME for package in packages]
    return {game.name: game for game in found}
