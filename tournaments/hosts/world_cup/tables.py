"""Reads stored results as the game's own values, and as tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_noop

from games.world_cup.layout import Layout
from games.world_cup.scoring import Progress, Score, Tournament, best_first
from tournaments.engine.criteria import POINTS
from tournaments.engine.departures import Departures
from tournaments.engine.ledger import GameLedger, Measure, Record
from tournaments.engine.paths import EntrantId
from tournaments.engine.scores import Line
from tournaments.hosts.base import HostedEvent

# A team's points are its goals. Only `place` is known in a group that was ordered by hand.
GROUP_CRITERIA = (POINTS, "penalties", "position", "place")
THIRDS_CRITERIA = (POINTS, "penalties", "group")
CRITERIA_TITLES = {
    "penalties": gettext_noop("Penalties"),
    "position": gettext_noop("Position"),
    "group": gettext_noop("Earlier group"),
    "place": gettext_noop("Placed at the table"),
}


def tournament_of(hosted: HostedEvent, layout: Layout, *, longer_version: bool) -> Tournament:
    team_of: Mapping[Any, int] = {entrant.pk: team for team, entrant in enumerate(hosted.entrants)}
    progress = Progress()
    for match in hosted.matches:
        state = match.state
        if match.plan.group is None:
            for half, occupant in zip(layout.game(match.number).halves, state.occupants, strict=True):
                if half.entry and occupant in team_of:
                    progress.entries[half.entry] = team_of[occupant]
            if state.winner:
                progress.winners[match.number] = team_of[state.winner]
        elif state.outcome:
            order = _by_place(state.outcome.scoreline.lines)
            progress.orders[match.plan.group] = [team_of[state.entrants[side]] for side in order]
    return Tournament(layout, progress, longer_version)


def group_ledger(hosted: HostedEvent, departures: Departures) -> GameLedger:
    records, unfinished = {}, list[EntrantId]()
    known: dict[str, dict[EntrantId, float]] = {key: {} for key in (*GROUP_CRITERIA, *THIRDS_CRITERIA)}
    for match in (match for match in hosted.matches if match.plan.group):
        if match.state.outcome is None:
            unfinished += match.state.entrants
            continue
        lines = match.state.outcome.scoreline.lines
        totals = _totals_that_give_the_order(lines)
        for side, (entrant, line) in enumerate(zip(match.state.entrants, lines, strict=True)):
            won, goals = int(line.place == 1), line.score or 0
            records[entrant] = Record(1, won, 0, 1 - won, goals, 0, 0, goals)
            known["place"][entrant] = line.place or 0
            if totals:
                known[POINTS][entrant], known["penalties"][entrant] = totals[side]
                known["position"][entrant], known["group"][entrant] = side + 1, match.number
    measures = {key: Measure(values, key not in (POINTS, "penalties")) for key, values in known.items()}
    return GameLedger(records, measures, unfinished, departures)


def _by_place(lines: Sequence[Line]) -> list[int]:
    return sorted(range(len(lines)), key=lambda side: lines[side].place or 0)


def _totals_that_give_the_order(lines: Sequence[Line]) -> list[Score] | None:
    """Scores such as 1, 0, 0, 0 beside the places only stand in for an order, and are no totals."""
    totals = [Score(line.score, line.penalties or 0) for line in lines if line.score is not None]
    if len(totals) < len(lines) or not any(line.score or line.details for line in lines):
        return None
    if any(line.penalties is None for line in lines) and len(set(totals)) < len(totals):
        return None
    return totals if best_first(range(len(lines)), totals.__getitem__) == _by_place(lines) else None
