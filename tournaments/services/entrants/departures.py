"""Withdrawing, disqualifying and reinstating. The resolver does the rest, from the roster."""

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.resolver import Status
from tournaments.engine.rules import StageKind
from tournaments.hosts.base import Liberty
from tournaments.models import Entrant, Event, LogEntry, Participant
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.games.plays import note_departure
from tournaments.services.results.advancing import settle_again, tables_changed

Action = LogEntry.Action


def withdraw(
    event_id: int,
    entrant_id: int,
    *,
    by: Actor,
    disqualify: bool | None = None,
    strike_results: bool | None = None,
    confirm: Confirmation = False,
) -> Entrant:
    """For someone who has already left, whatever isn't given stays as it is."""
    with changing(event_id, by=by, confirm=confirm) as change:
        change.require(Liberty.WITHDRAW)
        entrant, stage = change.player(entrant_id), change.table_stage
        if strike_results and not (stage and stage.kind == StageKind.ROUND_ROBIN):
            raise BadInput({"strike_results": _("Only results in a round robin can be struck.")})
        before, newly_gone = _standing(entrant), not entrant.departure
        if newly_gone or disqualify is not None:
            entrant.departure = Entrant.Departure.DISQUALIFIED if disqualify else Entrant.Departure.WITHDRAWN
        if strike_results is not None:
            entrant.results_struck = strike_results
        if _standing(entrant) != before:
            entrant.passed_over |= entrant.results_struck or (newly_gone and _place_is_open(change, entrant))
            change.log(
                Action.LEFT, entrant=entrant, subject=entrant.name, before=before, after=_standing(entrant)
            )
            _follow_everywhere(change, entrant)
        return entrant


def _place_is_open(change: Change, entrant: Entrant) -> bool:
    """Someone who has qualified, or failed to, stays where they are, so that nobody else's matches move."""
    if change.format_host:  # a game's leaver is unranked, unless they are in its final or it is over
        in_the_final = (m for m in change.matches_of(entrant.sides.all()) if m.plan.group is None)
        is_over = change.event.status == Event.Status.FINISHED
        return not (is_over or any(len(match.state.entrants) == 2 for match in in_the_final))
    in_bracket = any(match.plan.group is None for match in change.matches_of(entrant.sides.all()))
    if in_bracket or change.table_stage is None or change.table_stage.rules.advancement is None:
        return False
    tables = change.tables()
    if any(tie.blocking and entrant.pk in tie.entrants for tie in tables.ties()):
        # Those below the tie would all move up, and may have played from where they are.
        return not change.event.matches.filter(group=None, status=Status.DONE).exists()
    return not all(tables.complete.values())


def reinstate(event_id: int, entrant_id: int, *, by: Actor, confirm: Confirmation = False) -> Entrant:
    with changing(event_id, by=by, confirm=confirm) as change:
        entrant = change.entrant(entrant_id)
        bring_back(change, entrant)
        return entrant


def bring_back(change: Change, entrant: Entrant) -> None:
    if not entrant.departure:
        return
    change.log(Action.REINSTATED, entrant=entrant, subject=entrant.name, before=_standing(entrant))
    entrant.departure, entrant.passed_over, entrant.results_struck = "", False, False
    _follow_everywhere(change, entrant)


def _follow_everywhere(change: Change, entrant: Entrant) -> None:
    entrant.save()
    if change.host and change.host.is_one_play and change.stages:
        entrant.participants.update(kind=Participant.Kind.BOT if entrant.departure else entrant.kind)
        note_departure(change, entrant)
        return
    settle_again(change, change.matches_of(entrant.sides.all()))
    tables_changed(change, [entrant.pk])


def _standing(entrant: Entrant) -> str:
    departure = entrant.get_departure_display()
    return _("%s, results struck") % departure if entrant.results_struck else departure
