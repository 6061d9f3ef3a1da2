"""Proves who will and who won't advance or win, given only that the remaining matches are played.

An entrant that neither can be proved of is left out of the answer. Nothing here draws a random number.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from tournaments.engine.forecast.groups import Group
from tournaments.engine.forecast.position import Hurdle, Position
from tournaments.engine.forecast.prospects import Prospect, prospects
from tournaments.engine.knockout import THIRD_PLACE_KEY
from tournaments.engine.matches import OPEN
from tournaments.engine.paths import EntrantId

Proved: TypeAlias = dict[EntrantId, bool]


class Certainties(NamedTuple):
    win: Proved
    advance: Proved


def prove(position: Position, groups: Mapping[str, Group]) -> Certainties:
    if position.hurdle is Hurdle.WIN_AGAIN:
        win = _in_the_knockout(position, hopefuls=set())
        return Certainties(win, win)  # anyone who can win another match can win the event
    if position.hurdle is Hurdle.REACH_KNOCKOUT:
        advance = _from_the_tables(position, groups) if groups else dict.fromkeys(position.ratings, False)
        advance |= dict.fromkeys(position.in_knockout, True)
        hopefuls = {entrant for entrant in position.ratings if advance.get(entrant, True)}
        return Certainties(_in_the_knockout(position, hopefuls - position.in_knockout), advance)
    advance = _from_the_tables(position, groups)
    # The winners of several groups share first place, so none of them is sure of it alone.
    win = {entrant: will for entrant, will in advance.items() if not will or len(groups) == 1}
    return Certainties(win, advance)


def _in_the_knockout(position: Position, hopefuls: set[EntrantId]) -> Proved:
    """`hopefuls` may yet arrive from the tables."""
    still_open = [match for match in position.knockout if match.state.status in OPEN]
    for_the_title = [match for match in still_open if match.plan.key != THIRD_PLACE_KEY]
    gone = position.departures.gone
    if not for_the_title:
        first = position.placed_first()
        if any(first.intersection(match.state.entrants) for match in still_open):
            return {}  # both finalists are disqualified
        return {e: e in first for e in position.ratings if e not in first or len(first) == 1}
    playing = {entrant for match in for_the_title for entrant in match.state.entrants} - gone
    if not playing and (not hopefuls or hopefuls & gone):
        return {}  # all who are left may forfeit, and then the placings reach back to those beaten
    contenders = playing | (hopefuls - gone)
    return {e: e in contenders for e in position.ratings if e not in contenders or len(contenders) == 1}


def _from_the_tables(position: Position, groups: Mapping[str, Group]) -> Proved:
    places, thirds = position.places_through, position.thirds
    criteria, slots = (thirds.criteria, len(thirds.opponents)) if thirds else ((), 0)
    by_group = [
        prospects(group, can_draw=position.best_of == 1, third_place=places, thirds_criteria=criteria)
        for group in groups.values()
    ]
    rival_thirds = _RivalThirds(by_group, places)
    proved = dict.fromkeys(position.ineligible, False)
    for members in by_group:
        for entrant, own in members.items():
            if own.worst < places or (own.worst == places and rival_thirds.most_above(own) < slots):
                proved[entrant] = True
            elif own.best > places or (own.best == places and rival_thirds.fewest_above(own) >= slots):
                proved[entrant] = False
    return proved


class _RivalThirds:
    """Counts the other groups' thirds that finish above a third. Groups don't affect each other."""

    def __init__(self, by_group: list[dict[EntrantId, Prospect]], third_place: int) -> None:
        hopefuls = [
            [own for own in group.values() if own.best <= third_place <= own.worst] for group in by_group
        ]
        self._strongest = sorted(max(own.strongest_as_third for own in group) for group in hopefuls if group)
        self._weakest = sorted(min(own.weakest_as_third for own in group) for group in hopefuls if group)

    def most_above(self, own: Prospect) -> int:
        at_least_level = len(self._strongest) - bisect_left(self._strongest, own.weakest_as_third)
        return at_least_level - 1  # its own group is always among them

    def fewest_above(self, own: Prospect) -> int:
        return len(self._weakest) - bisect_right(self._weakest, own.strongest_as_third)
