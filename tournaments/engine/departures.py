"""Who has left an event, and what that means in each of its stages."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.engine.paths import EntrantId


class Leaver(NamedTuple):
    stage: int = 0  # the position of the stage that they left. They keep the places that they won before it
    passed_over: bool = False  # in that stage. In later ones they always are
    struck: bool = False


@dataclass(frozen=True, slots=True)
class Departures:
    """As one stage sees them."""

    gone: frozenset[EntrantId] = frozenset()  # they forfeit each match that has no result
    passed_over: frozenset[EntrantId] = frozenset()  # of those: the next in the table qualifies instead
    struck: frozenset[EntrantId] = frozenset()  # of those again: none of their matches count
    closed: bool = False  # the event was ended early

    @classmethod
    def in_stage(cls, position: int, leavers: Mapping[EntrantId, Leaver], *, closed: bool) -> "Departures":
        by_now = {entrant: one for entrant, one in leavers.items() if one.stage <= position}
        return cls(
            frozenset(leavers),
            frozenset(e for e, one in by_now.items() if one.passed_over or one.stage < position),
            frozenset(e for e, one in by_now.items() if one.struck),
            closed,
        )


NOBODY_LEFT = Departures()
