"""The two stages of a round of pods, each a whole game: their rounds, and then their finals."""

from itertools import groupby
from typing import NamedTuple

from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.matches import MatchState, Status
from tournaments.engine.paths import BYE, EntrantId, Origin
from tournaments.engine.plan import StagePlan
from tournaments.engine.rules import Intake
from tournaments.engine.stages.brackets import FINAL, Brackets
from tournaments.engine.stages.kind import Tier
from tournaments.engine.stages.placings import places_of
from tournaments.engine.stages.tables import Tables
from tournaments.engine.view import EventView


class _Placed(NamedTuple):
    place: int  # in their pod
    entrant: EntrantId


class PodRounds(Tables):
    holds_pods = is_of_pods = True
    can_carry = False

    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        return _qualifiers(view, stage, intake)

    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        return _across_the_pods(view, stage)


class PodFinals(Brackets):
    """It directly follows the rounds. A pod that is won with no final still has a winner and a runner-up."""

    is_of_pods = True

    def tiers(self, plan: StagePlan) -> list[Tier]:
        """A chain takes only from a game's last stage, which is one final."""
        return [Tier("", place, place, place) for place in range(1, len(places_of(plan.rules.band)) + 1)]

    def intakes(self, asked: Intake) -> list[Intake]:
        return places_in_pods(asked.stage or 0, asked.first, asked.last)

    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        return _qualifiers(view, view.stages[stage.position - 1], intake)

    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        return _across_the_pods(view, view.stages[stage.position - 1])


def places_in_pods(finals: int, first: int, last: int) -> list[Intake]:
    """The finals, at that position, give the first two places. The tables before them give the rest."""
    top = Intake(stage=finals, first=first, last=min(last, FINAL))
    rest = Intake(stage=finals - 1, first=max(first, FINAL + 1), last=last)
    return [intake for intake in (top, rest) if intake.first <= intake.last]


def _finals(view: EventView, rounds: LiveStage) -> dict[str, MatchState]:
    return {match.plan.pool or "": match.state for match in view.matches_in(view.stages[rounds.position + 1])}


def _places(view: EventView, rounds: LiveStage) -> dict[str, list[_Placed]]:
    """Return each pod's players: by its final, then by its table, and last any who left before that."""
    tables, finals, found = view.tables(rounds), _finals(view, rounds), {}
    for name, members in view.members(rounds).items():
        places = {row.entrant: row.rank for row in tables.tables[name].rows}
        if (final := finals[name]).status is Status.DONE and final.winner:
            places |= {entrant: 1 + (entrant != final.winner) for entrant in final.entrants}
        in_order = [*places, *(entrant for entrant in members if entrant not in places)]
        found[name] = sorted(
            (_Placed(places.get(entrant, len(members)), entrant) for entrant in in_order),
            key=lambda one: one.place,
        )
    return found


def _across_the_pods(view: EventView, rounds: LiveStage) -> list[list[EntrantId]]:
    """Those with the same place in their pods are level."""
    everyone = sorted(one for pod in _places(view, rounds).values() for one in pod)
    return [[one.entrant for one in level] for _place, level in groupby(everyone, lambda one: one.place)]


def _best_first(view: EventView, rounds: LiveStage) -> dict[str, list[EntrantId] | None]:
    """Return each pod's players in the order in which they go on, or None while that is undecided.

    The next game has a seat for each place, so a leaver takes one only if their pod has nobody else.
    """
    finals, waiting = _finals(view, rounds), {tie.group for tie in view.tables(rounds).ties() if tie.blocking}
    gone = {entrant for entrant, one in view.event.departed().items() if one.stage <= rounds.position}
    return {
        name: sorted((one.entrant for one in placed), key=gone.__contains__)
        if _is_over(finals[name]) and name not in waiting
        else None
        for name, placed in _places(view, rounds).items()
    }


def places_going_on(view: EventView, rounds: LiveStage) -> list[int]:
    """Return the places in each pod that lead to another game."""
    finals = view.stages[rounds.position + 1]
    takers = (taker for stage in (rounds, finals) for taker in view.takers_from(stage))
    return sorted(n for later, one in takers if later is not finals for n in range(one.first, one.last + 1))


def going_on(view: EventView, rounds: LiveStage) -> dict[str, list[EntrantId] | None]:
    """Return who goes on to another game from each pod, or None for one in which that is undecided."""
    places = places_going_on(view, rounds)
    return {
        name: entrants and [entrants[place - 1] for place in places]
        for name, entrants in _best_first(view, rounds).items()
    }


def _qualifiers(view: EventView, rounds: LiveStage, intake: Intake) -> list[Qualifier | None] | None:
    if not view.is_filled(rounds) or not all((pods := _best_first(view, rounds)).values()):
        return None
    return [
        Qualifier(entrants[place - 1], Origin(rounds.position, name, place, place))
        for place in range(intake.first, intake.last + 1)
        for name, entrants in pods.items()
        if entrants
    ]


def _is_over(final: MatchState) -> bool:
    return final.status in (Status.DONE, Status.BYE) or set(final.occupants) == {BYE}


POD_ROUNDS, POD_FINALS = PodRounds("pod-rounds"), PodFinals("pod-finals")
