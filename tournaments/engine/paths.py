"""Where a side comes from, and who can stand in it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Final, NamedTuple, NewType, TypeAlias, assert_never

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
class Finisher:
    """Whoever takes this place in a match of several sides."""

    match: str
    place: int


@dataclass(frozen=True, slots=True)
class Replay:
    """A side of that match again, but only if its second side won it. Otherwise nobody."""

    match: str
    side: int


@dataclass(frozen=True, slots=True)
class SameSide:
    """A side of a tie's first leg, for its second."""

    match: str
    side: int


@dataclass(frozen=True, slots=True)
class Berth:
    """Whoever the stage's entry puts at this number."""

    number: int


@dataclass(frozen=True, slots=True)
class Place:
    """Of the stage that this one's entry names, as are the next two."""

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


MatchSource: TypeAlias = Winner | Loser | Finisher | Replay | SameSide
TableSource: TypeAlias = Place | BestThird | EitherWinner
Source: TypeAlias = Nobody | Named | Seed | Berth | MatchSource | TableSource


class Origin(NamedTuple):
    """Where a berth's holder comes from."""

    stage: int | None  # None for one of the event's seeds
    group: str | None  # None while it could be any, and empty where the stage has only one
    first: int
    last: int  # beyond the first for places that are shared, or that a lot chooses between


def takes_winner(source: Source) -> bool:
    return isinstance(source, Winner | Finisher) or (isinstance(source, Replay) and source.side == 1)


def describe(
    source: Source,
    *,
    number_of: Callable[[str], int],
    seed_of: Callable[[EntrantId], int],
    berth: Callable[[int], str],
    in_pods: bool = False,
) -> str:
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
        case Finisher(key, 1):
            return _("Winner of match %d") % number_of(key)
        case Finisher(key, place):
            return _("Place %(place)d in match %(match)d") % {"place": place, "match": number_of(key)}
        case Replay(key, side):
            label = _("Winner of match %d, if needed") if side else _("Loser of match %d, if needed")
            return label % number_of(key)
        case SameSide(key, side):
            return (_("Away side of match %d") if side else _("Home side of match %d")) % number_of(key)
        case Berth(number):
            return berth(number)
        case Place(group, place) if group and in_pods:
            return _("Place %(place)d in the table of pod %(group)s") % {"place": place, "group": group}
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


def describe_origin(origin: Origin, stage: str, *, by_lot: bool = False, of_pods: bool = False) -> str:
    """`stage` is the name of the origin's own."""
    if origin.stage is None:
        return _("Seed %d") % origin.first
    if by_lot:
        message = _("Place %(first)d or %(last)d in %(stage)s")
    elif origin.first != origin.last and origin.group:
        message = _("Places %(first)d to %(last)d of %(group)s in %(stage)s")
    elif origin.first != origin.last:
        message = _("Places %(first)d to %(last)d in %(stage)s")
    elif origin.group is None:
        names = {1: _("A group’s winner in %(stage)s"), 2: _("A runner-up in %(stage)s")}
        message = names.get(origin.first) or _("Place %(first)d of a group in %(stage)s")
    elif origin.group and of_pods:
        names = {1: _("Winner of pod %(group)s"), 2: _("Runner-up of pod %(group)s")}
        message = names.get(origin.first) or _("Place %(first)d of pod %(group)s")
    elif origin.group:
        names = {
            1: _("Winner of group %(group)s in %(stage)s"),
            2: _("Runner-up of group %(group)s in %(stage)s"),
        }
        message = names.get(origin.first) or _("Place %(first)d of group %(group)s in %(stage)s")
    else:
        message = _("Winner of %(stage)s") if origin.first == 1 else _("Place %(first)d in %(stage)s")
    return message % {**origin._asdict(), "stage": stage}


def _describe_place(group: str, place: int) -> str:
    if not group:
        return _("Place %d in the table") % place
    if place == 1:
        return _("Winner of group %s") % group
    if place == 2:
        return _("Runner-up of group %s") % group
    return _("Place %(place)d of group %(group)s") % {"place": place, "group": group}
