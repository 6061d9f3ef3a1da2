"""Points added or taken away off the pitch."""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.limits import MAX_POINTS, MAX_REASON_LENGTH
from tournaments.engine.names import checked_text
from tournaments.hosts.hosting import OrganiserAction
from tournaments.models import Adjustment, Event, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.pairing.proposals import stage_named
from tournaments.services.results.advancing import tables_changed

_RETRY_WINDOW = timedelta(minutes=1)


def check_points(points: Decimal) -> None:
    if not (points.is_finite() and 0 < abs(points) <= MAX_POINTS and points == round(points, 2)):
        message = _("Give a number other than 0, from -%(most)d to %(most)d, with at most two decimals.")
        raise BadInput({"points": message % {"most": MAX_POINTS}})


def adjust_points(
    event_id: int,
    entrant_id: int,
    points: Decimal,
    reason: str,
    *,
    by: Actor,
    confirm: Confirmation = False,
    may_be_a_retry: bool = False,
    stage_name: str = "",
) -> Adjustment:
    """A possible retry is taken for one if it repeats the entrant's latest adjustment within a minute.

    Unless a stage is named, the points count in the last table that the entrant has been in.
    """
    reason = checked_text("reason", reason, longest=MAX_REASON_LENGTH)
    check_points(points)
    with changing(event_id, by=by, confirm=confirm) as change:
        change.require(OrganiserAction.ADJUST_POINTS)
        entrant = change.event.entrants.filter(pk=entrant_id).first()
        if entrant is None:
            raise BadInput({"entrant": _("This event has no such entrant.")})
        if change.event.status == Event.Status.DRAFT:
            raise Conflict(_("Start the event before adjusting points."), code="not_started")
        if not any(stage.rules.table for stage in change.stages):
            raise Conflict(_("This event has no table, so it has no points to adjust."), code="no_table")
        if not (own := [stage for stage in change.stages_of(entrant) if stage.rules.table]):
            raise Conflict(_("%s is in no table yet.") % entrant.name, code="no_table")
        stage = (stage_named(own, stage_name) if stage_name else own[-1]).position
        if change.format_host and change.host_in(stage):
            message = _("The points of the game in “%s” can't be adjusted.")
            raise Conflict(message % change.stages[stage].name, code="not_in_this_game")
        latest = entrant.adjustments.filter(stage=stage, created_at__gt=timezone.now() - _RETRY_WINDOW).last()
        if may_be_a_retry and latest and (latest.points, latest.reason) == (points, reason):
            return latest
        adjustment = change.event.adjustments.create(
            entrant=entrant, stage=stage, points=points, reason=reason
        )
        change.log(LogEntry.Action.ADJUSTED, subject=reason, after=f"{entrant.name} {float(points):+g}")
        tables_changed(change, [entrant.pk])
        return adjustment
