"""The two stages of a round of pods, each a whole game: their rounds, and then their finals."""

from itertools import groupby
from typing import NamedTuple

from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.matches import MatchState, Status
from tournaments.engine.paths import BYE, EntrantId, Origin
from tournaments.engine.rules import Intake
from tournaments.engine.stages.brackets import Brackets
from tournaments.engine.stages.tables import Tables
from tournaments.engine.view import EventView


class _Placed(NamedTuple):
    place: int  # in their pod
    entrant: EntrantId


class PodRounds(Tables):
    holds_pods = True
    can_carry = False

    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        return _qualifiers(view, stage, intake)

    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        return _across_the_pods(view, stage)


class PodFinals(Brackets):
    """It directly follows the rounds. A pod that is won with no final still has a winner and a runner-up."""

    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        return _qualifiers(view, view.stages[stage.position - 1], intake)

    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        return _across_the_pods(view, view.stages[stage.position - 1])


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


def going_on(view: EventView, rounds: LiveStage) -> dict[str, list[EntrantId] | None]:
    """Return who goes on to another game from each pod, or None for one in which that is undecided."""
    later = view.stages[rounds.position + 2 :][:1]
    intakes = [intake for stage in later if stage.rules.entry for intake in stage.rules.entry.intakes]
    last = max((intake.last for intake in intakes), default=0)
    return {name: entrants and entrants[:last] for name, entrants in _best_first(view, rounds).items()}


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
