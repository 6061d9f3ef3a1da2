"""Games of fixed rounds, in which tiles say who meets whom and the best two play a final.

An odd field is made up by a stand-in, who comes after the players. Tiles and tables count from 1.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from typing import Annotated, ClassVar, NamedTuple, TypeAlias

from pydantic import AfterValidator, Field, StrictInt, field_validator

from common.chance import Chance
from common.text import gettext as _
from games.core.game import MatchResult, View
from games.core.packs import Pack
from games.core.telling import in_words

Schedule: TypeAlias = tuple[tuple[tuple[StrictInt, StrictInt], ...], ...]  # rounds, tables, two tiles


def seats_for(players: int) -> int:
    return players + players % 2


class Fixture(NamedTuple):
    number: int
    round: int
    table: int
    sides: tuple[int, int]  # entrants


def fixtures_of(schedule: Schedule, tiles: Sequence[int]) -> list[Fixture]:
    """`tiles` gives each entrant's."""
    return [
        Fixture(index * len(pairs) + table, index + 1, table, (tiles.index(home), tiles.index(away)))
        for index, pairs in enumerate(schedule)
        for table, (home, away) in enumerate(pairs, 1)
    ]


def deal_tiles(seats: int, chance: Chance) -> list[int]:
    return chance.shuffled(range(1, seats + 1))


def _round_robin(seats: int, rounds: int) -> Schedule:
    """Tile 1 stays where it is, and the others go round it."""
    schedule = []
    for turn in range(rounds):
        circle = [1, *(2 + (place + turn) % (seats - 1) for place in range(seats - 1))]
        schedule.append(tuple((circle[table], circle[-1 - table]) for table in range(seats // 2)))
    return tuple(schedule)


def _whole_set(tiles: list[int]) -> list[int]:
    seats = seats_for(len(tiles))
    if sorted(tiles) != list(range(1, seats + 1)):
        raise ValueError(_("Each of the tiles 1 to %d is held once.") % seats)
    return tiles


HeldTiles = Annotated[list[int], AfterValidator(_whole_set)]


def player_counts(tiles: Sequence[int], most: int) -> range:
    return range(len(tiles) - 1, min(len(tiles), most) + 1) if tiles else range(1, most + 1)


class CircuitPack(Pack):
    rounds: ClassVar[int]
    most_players: ClassVar[int]
    printed_for: ClassVar[Sequence[int]]  # the numbers of seats that must have a schedule
    meetings_are_even: ClassVar[bool]

    schedules: Annotated[dict[str, Schedule], Field(max_length=20)]  # by the number of seats

    def schedule(self, seats: int) -> Schedule:
        return self.schedules.get(str(seats)) or _round_robin(seats, self.rounds)

    @field_validator("schedules")
    @classmethod
    def _pair_everyone(cls, schedules: dict[str, Schedule]) -> dict[str, Schedule]:
        sizes = [str(seats) for seats in range(2, cls.most_players + 1, 2)]
        if not {str(seats) for seats in cls.printed_for} <= schedules.keys() <= set(sizes):
            raise ValueError(
                _("Give one for each of these numbers of seats: %s.") % str(cls.printed_for)[1:-1]
            )
        for seats, schedule in schedules.items():
            tiles = [_("tile %d") % number for number in range(1, int(seats) + 1)]
            if fault := cls.fault_in(schedule, tiles):
                raise ValueError(_("With %(seats)s seats: %(fault)s") % {"seats": seats, "fault": fault})
        return schedules

    @classmethod
    def fault_in(cls, schedule: Schedule, names: Sequence[str]) -> str | None:
        """`names` says what to call each tile."""
        if len(schedule) != cls.rounds:
            return _("The game has %(needed)d rounds, not %(count)d.") % {
                "needed": cls.rounds,
                "count": len(schedule),
            }
        tiles = range(1, len(names) + 1)
        for number, pairs in enumerate(schedule, 1):
            seated = [tile for pair in pairs for tile in pair]
            if left_out := [names[tile - 1] for tile in tiles if tile not in seated]:
                message = _("Round %(number)d doesn't pair everyone: it leaves out %(names)s.")
                return message % {"number": number, "names": ", ".join(left_out)}
            if len(seated) != len(names):
                return _("Round %d has too many pairs.") % number
        met = Counter(tuple(sorted(pair)) for pairs in schedule for pair in pairs)
        by_meetings = sorted(combinations(tiles, 2), key=met.__getitem__)
        rarest, commonest = by_meetings[0], by_meetings[-1]
        about = {
            "rarest": _both(names, rarest),
            "commonest": _both(names, commonest),
            "times": met[commonest],
        }
        if not met[rarest] and met[commonest] > 1:
            return _("%(rarest)s never meet, and %(commonest)s meet %(times)d times.") % about
        if cls.meetings_are_even and met[commonest] - met[rarest] > 1:
            return _("%(commonest)s meet %(times)d times, which is too often beside %(rarest)s.") % about
        return None


def _both(names: Sequence[str], pair: Sequence[int]) -> str:
    return _("%(one)s and %(other)s") % {"one": names[pair[0] - 1], "other": names[pair[1] - 1]}


@dataclass(kw_only=True)
class Circuit(ABC):
    """The part of a state that such games share."""

    pack: CircuitPack
    tiles: list[int]  # by entrant
    lots: dict[int, int] = field(default_factory=dict)  # the order drawn for those level across second place
    finalists: list[int] = field(default_factory=list)  # the winner first, once it is over
    over: bool = False
    left: list[int] = field(default_factory=list)  # those who withdrew before the final was set

    @property
    @abstractmethod
    def seats(self) -> int:
        """How many entrants are players."""

    @abstractmethod
    def counts(self, entrant: int) -> tuple[int, ...]:
        """Points, then the tiebreak chain. Higher is better."""

    @property
    def ranked(self) -> range:
        """The stand-in counts only in solo play."""
        return range(max(2, self.seats))

    def standing(self, entrant: int) -> tuple[int, ...]:
        return *self.counts(entrant), -self.lots.get(entrant, 0)

    def best_first(self) -> list[int]:
        """Those who can still win."""
        return sorted(
            (entrant for entrant in self.ranked if entrant not in self.left), key=self.standing, reverse=True
        )

    def leave(self, seat: int, *, gone: bool) -> None:
        if not (self.finalists or self.over):
            self.left = sorted({*self.left, seat} if gone else set(self.left) - {seat})

    @property
    def fixtures(self) -> list[Fixture]:
        rounds = _fixtures(self.pack.schedule(len(self.tiles)), tuple(self.tiles))
        if not self.finalists:
            return rounds
        home, away = (entrant for entrant in self.best_first() if entrant in self.finalists)
        return [*rounds, Fixture(len(rounds) + 1, self.pack.rounds + 1, 1, (home, away))]

    def choose_finalists(self, chance: Chance) -> None:
        order = [self.counts(entrant) for entrant in self.best_first()]
        if order[2:] and order[1] == order[2]:
            level = [entrant for entrant in sorted(self.best_first()) if self.counts(entrant) == order[1]]
            self.lots = {entrant: place for place, entrant in enumerate(chance.shuffled(level), 1)}
        self.finalists = self.best_first()[:2]

    @property
    def winner(self) -> int | None:
        return next(iter(self.finalists or self.best_first()), None) if self.over else None

    def ranks(self) -> list[int]:
        """By seat."""
        standings = [(entrant not in self.left, *self.standing(entrant)) for entrant in self.ranked]
        ranks = [1 + sum(other > standing for other in standings) for standing in standings]
        for rank, entrant in enumerate(self.finalists, 1):
            ranks[entrant] = rank
        return ranks[: self.seats]


_fixtures = lru_cache(maxsize=64)(fixtures_of)


def last_match(results: Sequence[MatchResult], names: Sequence[str], entrant: int | None) -> View | None:
    """The entrant's, or anyone's, as a view shows it."""
    for result in reversed(results):
        if entrant is None or entrant in (side.entrant for side in result.sides):
            sides = [
                {"name": names[s.entrant], "score": s.score, "penalties": s.penalties} for s in result.sides
            ]
            return {"sides": sides, "account": in_words(result.account)}
    return None
