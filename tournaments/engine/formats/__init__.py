"""The formats that belong to no game, and every kind of stage, by name."""

from typing import Any

from tournaments.engine.formats import (
    champions_league,
    double_elimination,
    groups_knockout,
    heats,
    league_phase,
    pods,
    round_robin,
    single_elimination,
    swiss,
)
from tournaments.engine.formats.base import Format
from tournaments.engine.formats.presets import load_presets
from tournaments.engine.formats.stages import chain_format
from tournaments.engine.stages.pod_games import POD_FINALS, POD_ROUNDS
from tournaments.engine.stages.tables import LEADERBOARD, ONE_MATCH_GROUPS, TILES

PLAIN: list[Format[Any]] = [
    single_elimination.FORMAT,
    double_elimination.FORMAT,
    round_robin.FORMAT,
    swiss.FORMAT,
    groups_knockout.FORMAT,
    league_phase.FORMAT,
    pods.FORMAT,
    heats.FORMAT,
]

FORMATS = {one.name: one for one in (*PLAIN, chain_format(PLAIN), champions_league.FORMAT, *load_presets())}
_OF_GAMES = TILES, ONE_MATCH_GROUPS, LEADERBOARD, POD_ROUNDS, POD_FINALS
KINDS = {kind.name: kind for kind in (*(one.kind for one in PLAIN), *_OF_GAMES) if kind}
