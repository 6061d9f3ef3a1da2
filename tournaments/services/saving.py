"""Stores the states that the resolver works out, with their results, log entries and jobs."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from tournaments.board.matches import StoredMatch
from tournaments.engine.paths import BYE, Occupant, Vacancy
from tournaments.engine.resolver import MatchState, Outcome, Status
from tournaments.models import Entrant, Job, LogEntry, Match, Result, ResultLine, Side
from tournaments.services.change import Change

Action = LogEntry.Action


def side_columns(occupant: Occupant) -> dict[str, Any]:
    return {"entrant_id": None if isinstance(occupant, Vacancy) else occupant, "is_bye": occupant is BYE}


def simulate_if_unmanned(
    change: Change, match_id: int, version: int, state: MatchState, entrants: Mapping[int, Entrant]
) -> None:
    if state.status is Status.READY and all(entrants[entrant].is_computer for entrant in state.entrants):
        change.enqueue(Job.Kind.SIMULATE, match=match_id, version=version)


def save_states(
    change: Change, states: Mapping[StoredMatch, MatchState], cleared: Collection[StoredMatch] = ()
) -> None:
    """A result that goes away was voided, unless its match is one of those `cleared` on purpose."""
    entrants = Entrant.objects.in_bulk(
        {entrant for match, state in states.items() for entrant in (*match.state.entrants, *state.entrants)}
    )
    for match, state in states.items():
        match.version += 1
        state = replace(
            state, outcome=_append_result(change, match, state.outcome, match in cleared, entrants)
        )
        for position, occupant in enumerate(state.occupants):
            if occupant != match.state.occupants[position]:
                Side.objects.filter(match_id=match.id, position=position).update(**side_columns(occupant))
        Match.objects.filter(pk=match.id).update(
            version=match.version,
            status=state.status,
            winner_id=state.winner,
            result_id=state.outcome and state.outcome.id,
        )
        match.state = state
        simulate_if_unmanned(change, match.id, match.version, state, entrants)


def _append_result(
    change: Change, match: StoredMatch, new: Outcome | None, cleared: bool, entrants: Mapping[int, Entrant]
) -> Outcome | None:
    old = match.state.outcome
    if new and new.id is None:
        new = _store(match, new)
        action = Action.CORRECTED if old else Action.RECORDED
    elif old and not new:
        kind = Result.Kind.CLEARED if cleared else Result.Kind.VOIDED
        Result.objects.create(match_id=match.id, match_version=match.version, kind=kind)
        action = Action.CLEARED if cleared else Action.VOIDED
    else:
        return new
    subject = _("Match %(number)d, %(label)s") % {"number": match.number, "label": match.plan.label}
    before, after = _describe(old, entrants), _describe(new, entrants)
    change.log(action, match_id=match.id, subject=subject, before=before, after=after)
    if action is Action.VOIDED:
        change.voided[match.id] = f"{subject}: {before}"
    return new


def _store(match: StoredMatch, outcome: Outcome) -> Outcome:
    result = Result.objects.create(
        match_id=match.id,
        match_version=match.version,
        extra_time=outcome.scoreline.extra_time,
        simulated=outcome.simulated,
    )
    ResultLine.objects.bulk_create(
        ResultLine(
            result=result,
            position=position,
            entrant_id=outcome.entrants[position],
            score=line.score,
            penalties=line.penalties,
            forfeit=line.forfeit,
        )
        for position, line in enumerate(outcome.scoreline.lines)
    )
    return replace(outcome, id=result.pk)


def _describe(outcome: Outcome | None, entrants: Mapping[int, Entrant]) -> str:
    if outcome is None:
        return ""
    home, away = (entrants[entrant].name for entrant in outcome.entrants)
    return _("%(home)s v %(away)s, %(score)s") % {"home": home, "away": away, "score": outcome.scoreline}
