"""Withdrawing, disqualifying and reinstating. The resolver does the rest, from the roster."""

from django.utils.translation import gettext as _

from tournaments.engine.errors import BadInput
from tournaments.engine.rules import StageKind
from tournaments.models import Entrant, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.advancing import settle_again, tables_changed
from tournaments.services.change import Change, Confirmation, changing


def withdraw(
    event_id: int,
    entrant_id: int,
    *,
    by: Actor,
    disqualify: bool = False,
    strike_results: bool = False,
    confirm: Confirmation = False,
) -> Entrant:
    with changing(event_id, by=by, confirm=confirm) as change:
        entrant, stage = change.entrant(entrant_id), change.table_stage
        if strike_results and not (stage and stage.kind == StageKind.ROUND_ROBIN):
            raise BadInput({"strike_results": _("Only results in a round robin can be struck.")})
        departure = Entrant.Departure.DISQUALIFIED if disqualify else Entrant.Departure.WITHDRAWN
        if (entrant.departure, entrant.results_struck) == (departure, strike_results):
            return entrant
        before = _standing(entrant)
        # Someone already in the bracket stays there and forfeits, so that nobody else's matches move.
        in_bracket = any(match.plan.group is None for match in change.matches_of(entrant.sides.all()))
        entrant.departure, entrant.results_struck = departure, strike_results
        entrant.passed_over = strike_results or not in_bracket
        change.log(LogEntry.Action.LEFT, subject=entrant.name, before=before, after=_standing(entrant))
        _follow_everywhere(change, entrant)
        return entrant


def reinstate(event_id: int, entrant_id: int, *, by: Actor, confirm: Confirmation = False) -> Entrant:
    with changing(event_id, by=by, confirm=confirm) as change:
        entrant = change.entrant(entrant_id)
        bring_back(change, entrant)
        return entrant


def bring_back(change: Change, entrant: Entrant) -> None:
    if entrant.departure:
        change.log(LogEntry.Action.REINSTATED, subject=entrant.name, before=_standing(entrant))
        entrant.departure, entrant.passed_over, entrant.results_struck = "", False, False
        _follow_everywhere(change, entrant)


def _follow_everywhere(change: Change, entrant: Entrant) -> None:
    entrant.save()
    settle_again(change, change.matches_of(entrant.sides.all()))
    tables_changed(change, [entrant.pk])


def _standing(entrant: Entrant) -> str:
    departure = entrant.get_departure_display()
    return _("%s, results struck") % departure if entrant.results_struck else departure
