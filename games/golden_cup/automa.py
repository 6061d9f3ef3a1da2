from collections.abc import Mapping, Sequence
from typing import NamedTuple

from common.chance import Chance
from games.golden_cup.effects import Level
from games.golden_cup.options import Difficulty
from games.golden_cup.pack import ROUNDS, GoldenCupPack

AUTOMA_TOKENS = 11
_ALWAYS = (-1, 4)


class SoloLevel(NamedTuple):
    scout: Level
    extra_in_rounds: tuple[int, ...]


SOLO_LEVELS: dict[Difficulty, SoloLevel] = {
    "amateur": SoloLevel("bronze", ()),
    "pro": SoloLevel("silver", (5,)),
    "legend": SoloLevel("gold", (3, 5)),
}


def deal_track(pack: GoldenCupPack, players: int, difficulty: Difficulty, chance: Chance) -> list[list[int]]:
    """The tokens that join the Automa's team in each round."""
    others: list[int] = chance.shuffled(pack.automa_tokens)
    track = [[others.pop()] for _round in range(ROUNDS)]
    track[0] += _ALWAYS
    for number in SOLO_LEVELS[difficulty].extra_in_rounds if players == 1 else ():
        track[number - 1].append(others.pop())
    return track


def team_in(round_number: int, track: list[list[int]]) -> list[int]:
    return sorted(token for joining in track[:round_number] for token in joining)


def corrected_team_in(
    round_number: int, track: list[list[int]], corrections: Mapping[int, Sequence[int]]
) -> list[int]:
    """The team as it last lay on the table, with those dealt to join since. `corrections` is by round."""
    latest = max((number for number in corrections if number <= round_number), default=0)
    since = (token for joining in track[latest:round_number] for token in joining)
    return sorted([*corrections.get(latest, ()), *since][:AUTOMA_TOKENS])
