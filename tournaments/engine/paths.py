"""Where a side comes from, and who can stand in it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Final, NewType, TypeAlias, assert_never

from common.text import gettext as _

EntrantId = NewType("EntrantId", int)


class Vacancy(Enum):
    BYE = "bye"  # nobody will ever stand here
    UNDECIDED = "undecided"  # somebody may


BYE: Final = Vacancy.BYE
UNDECIDED: Final = Vacancy.UNDECIDED
Occupant: TypeAlias = EntrantId | Vacancy


@dataclass(frozen=True, slots=True)
class Nobody:
    """A line of the bracket that the field is too small to fill."""


@dataclass(frozen=True, slots=True)
class Named:
    """A fact: this entrant, whatever happens elsewhere."""

    entrant: EntrantId


@dataclass(frozen=True, slots=True)
class Seed:
    number: int


@dataclass(frozen=True, slots=True)
class Winner:
    match: str


@dataclass(frozen=True, slots=True)
class Loser:
    match: str


@dataclass(frozen=True, slots=True)
class Replay:
    """A side of that match again, but only if its second side won it. Otherwise nobody."""

    match: str
    side: int


@dataclass(frozen=True, slots=True)
class Place:
    group: str
    place: int


@dataclass(frozen=True, slots=True)
class BestThird:
    """One of the best teams just below the qualifying places. `groups` is empty if any may supply it."""

    slot: int
    groups: tuple[str, ...] = ()
    ranked: bool = False  # the slot is its rank among them


@dataclass(frozen=True, slots=True)
class EitherWinner:
    """A group winner who changes lines with another, so that a lone best third avoids its own winner."""

    usual: str
    instead: str
    if_third_from: str


MatchSource: TypeAlias = Winner | Loser | Replay
TableSource: TypeAlias = Place | BestThird | EitherWinner
Source: TypeAlias = Nobody | Named | Seed | MatchSource | TableSource


def takes_winner(source: Source) -> bool:
    return isinstance(source, Winner) or (isinstance(source, Replay) and source.side == 1)


def describe(source: Source, *, number_of: Callable[[str], int], seed_of: Callable[[EntrantId], int]) -> str:
    match source:
        case Nobody():
            return _("Bye")
        case Named(entrant):
            return _("Seed %d") % seed_of(entrant)
        case Seed(number):
            return _("Seed %d") % number
        case Winner(key):
            return _("Winner of match %d") % number_of(key)
        case Loser(key):
            return _("Loser of match %d") % number_of(key)
        case Replay(key, side):
            label = _("Winner of match %d, if needed") if side else _("Loser of match %d, if needed")
            return label % number_of(key)
        case Place(group, place):
            return _describe_place(group, place)
        case BestThird(slot, ranked=True):
            return _("Best third X%d") % (slot + 1)
        case BestThird(_, groups) if groups:
            return _("Best third of %s") % "/".join(groups)
        case BestThird():
            return _("Best of the next-placed")
        case EitherWinner(usual, instead):
            return _("Winner of group %(usual)s or %(instead)s") % {"usual": usual, "instead": instead}
        case _:
            assert_never(source)


def _describe_place(group: str, place: int) -> str:
    if not group:
        return _("Place %d in the table") % place
    if place == 1:
        return _("Winner of group %s") % group
    if place == 2:
        return _("Runner-up of group %s") % group
    return _("Place %(place)d of group %(group)s") % {"place": place, "group": group}
