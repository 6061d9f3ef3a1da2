"""The printed board: groups, knockout games and their fields.

Teams are numbered from 0 in the order of placement: A1, B1, C1 and onward. Groups and then games are
numbered from 1 as matches. A group field is named for its position, as `B3`, and a half-field for its
match and side, as `7a`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from common.text import gettext as _

BoardName: TypeAlias = Literal["world-cup", "olympics"]
Bracket: TypeAlias = tuple[tuple[str, str], ...]

GROUP_SIZE = 4
GROUPS: dict[BoardName, str] = {"world-cup": "ABCDEF", "olympics": "ABCD"}
THIRDS_THROUGH: dict[BoardName, int] = {"world-cup": 4, "olympics": 0}


def team_count(board: BoardName) -> int:
    return GROUP_SIZE * len(GROUPS[board])


def entry_labels(board: BoardName) -> list[str]:
    """The ways into the bracket, highest first: group winners, runners-up, then the best thirds."""
    thirds = [f"X{rank}" for rank in range(1, THIRDS_THROUGH[board] + 1)]
    return [f"{group}{place}" for place in (1, 2) for group in GROUPS[board]] + thirds


class Half(NamedTuple):
    """Filled from the groups by `entry`, or else by the winner or loser of an earlier match."""

    field: str
    entry: str | None = None
    from_match: int | None = None
    takes_loser: bool = False

    @property
    def source(self) -> str:
        if self.entry is None:
            return (_("Loser of match %d") if self.takes_loser else _("Winner of match %d")) % self.from_match
        group, place = self.entry[0], self.entry[1]
        if group == "X":
            return _("Best third %s") % self.entry
        return (_("Winner of group %s") if place == "1" else _("Runner-up of group %s")) % group


class KnockoutGame(NamedTuple):
    number: int
    round: int
    assured_place: int  # that both teams are sure of
    halves: tuple[Half, ...]

    @property
    def is_play_off(self) -> bool:
        return self.halves[0].takes_loser

    @property
    def is_semi_final(self) -> bool:
        return self.assured_place == 4 and not self.is_play_off

    @property
    def label(self) -> str:
        labels = {16: _("Round of 16"), 8: _("Quarter-final"), 4: _("Semi-final"), 2: _("Final")}
        return _("Third place") if self.is_play_off else labels[self.assured_place]


@dataclass(frozen=True)
class Layout:
    board: BoardName
    games: tuple[KnockoutGame, ...]  # in the order in which they are decided

    @property
    def groups(self) -> str:
        return GROUPS[self.board]

    @cached_property
    def group_fields(self) -> list[str]:
        """By team."""
        return [f"{group}{position}" for position in range(1, GROUP_SIZE + 1) for group in self.groups]

    @cached_property
    def half_fields(self) -> list[str]:
        return [half.field for game in self.games for half in game.halves]

    def teams_in(self, group: str) -> range:
        return range(self.groups.index(group), team_count(self.board), len(self.groups))

    def game(self, number: int) -> KnockoutGame:
        return self.games[number - self.games[0].number]


@lru_cache(maxsize=32)
def lay_out(board: BoardName, bracket: Bracket) -> Layout:
    games: list[KnockoutGame] = []

    def add(round_number: int, place: int, halves: Sequence[Half]) -> int:
        number = len(GROUPS[board]) + len(games) + 1
        named = tuple(half._replace(field=f"{number}{side}") for half, side in zip(halves, "ab", strict=True))
        games.append(KnockoutGame(number, round_number, place, named))
        return number

    lines, round_number = [Half("", entry) for pair in bracket for entry in pair], 0
    while len(lines) > 1:
        round_number += 1
        if len(lines) == 2:
            add(round_number, 4, [half._replace(takes_loser=True) for half in lines])
        numbers = [add(round_number, len(lines), lines[top : top + 2]) for top in range(0, len(lines), 2)]
        lines = [Half("", from_match=number) for number in numbers]
    return Layout(board, tuple(games))
