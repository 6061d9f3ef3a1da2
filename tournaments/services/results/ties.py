"""Settles ties that results can't: by the organiser's order, or by lots."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from common.chance import Chance
from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.event import LiveStage
from tournaments.engine.limits import MAX_REASON_LENGTH
from tournaments.engine.names import checked_text
from tournaments.engine.qualification import Tie
from tournaments.models import Decision, DecisionPlace, Entrant, LogEntry, Stage
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.pairing.proposals import stage_named
from tournaments.services.results.advancing import tables_changed


def settle_tie(
    event_id: int,
    order: Sequence[Sequence[int]],
    reason: str,
    *,
    by: Actor,
    confirm: Confirmation = False,
    stage_name: str = "",
) -> Decision:
    """`order` lists the tied entrants best first. Those in one inner list stay level."""
    reason = checked_text("reason", reason, longest=MAX_REASON_LENGTH)
    with changing(event_id, by=by, confirm=confirm) as change:
        stage, entrants = _find_tie(change, [entrant for level in order for entrant in level], stage_name)
        levels = [[entrants[pk] for pk in level] for level in order]
        decision = _decide(change, stage, levels, Decision.Kind.ORGANISER, reason)
        tables_changed(change, entrants.keys())
        return decision


def draw_lots(
    event_id: int, tied: Collection[int], *, by: Actor, confirm: Confirmation = False, stage_name: str = ""
) -> Decision:
    """The same entrants always draw the same lots, so asking twice gains nothing."""
    with changing(event_id, by=by, confirm=confirm) as change:
        stage, entrants = _find_tie(change, tied, stage_name)
        decision = _draw(change, stage, entrants.values())
        tables_changed(change, entrants.keys())
        return decision


def draw_lots_for_blocking_ties(change: Change) -> None:
    while found := _blocking_ties(change):
        stage, blocking = found
        # A table across the groups depends on them, so their ties go first.
        in_groups = [tie for tie in blocking if tie.group is not None]
        for tie in in_groups or blocking:
            _draw(change, change.stage_rows[stage.position], Entrant.objects.filter(pk__in=tie.entrants))
        tables_changed(change, [entrant for tie in blocking for entrant in tie.entrants])


def _blocking_ties(change: Change) -> tuple[LiveStage, list[Tie]] | None:
    view = change.view()
    found = (
        (stage, [tie for tie in stage.kind.ties(view, stage) if tie.blocking]) for stage in change.stages
    )
    return next((one for one in found if one[1]), None)


def _find_tie(change: Change, ids: Collection[int], stage_name: str) -> tuple[Stage, dict[int, Entrant]]:
    """The same entrants may be level in several stages. One that blocks is meant, or else the latest."""
    entrants = change.event.entrants.in_bulk(ids)
    if len(entrants) != len(ids) or len(ids) < 2:
        raise BadInput({"order": _("List two or more of this event's entrants, each of them once.")})
    view, stages = change.view(), [stage for stage in change.stages if stage.rules.table]
    found = [
        (tie.blocking, stage.position)
        for stage in ([stage_named(stages, stage_name)] if stage_name else stages)
        for tie in (*view.tables(stage).ties(), *view.tables(stage).settled_ties())
        if set(tie.entrants) == set(ids)
    ]
    if not found:
        message = _("%s are not a whole tie. Order everyone who shares a place, once their matches are over.")
        raise Conflict(message % ", ".join(entrant.name for entrant in entrants.values()), code="no_such_tie")
    return change.stage_rows[max(found)[1]], entrants


def _draw(change: Change, stage: Stage, entrants: Collection[Entrant]) -> Decision:
    tied = sorted(entrants, key=attrgetter("number"))
    chance = Chance(change.event.random_seed, "lots", stage.position, *(entrant.number for entrant in tied))
    order = [[entrant] for entrant in chance.shuffled(tied)]
    return _decide(change, stage, order, Decision.Kind.LOTS, _("Drawn by Cupboard"))


def _decide(
    change: Change, stage: Stage, order: Sequence[Sequence[Entrant]], kind: Decision.Kind, reason: str
) -> Decision:
    places = {entrant.pk: place for place, level in enumerate(order, 1) for entrant in level}
    latest = stage.decisions.filter(places__entrant=order[0][0]).order_by("id").last()
    if latest and latest.reason == reason and dict(latest.places.values_list("entrant", "place")) == places:
        return latest
    decision = Decision.objects.create(stage=stage, kind=kind, reason=reason)
    DecisionPlace.objects.bulk_create(
        DecisionPlace(decision=decision, entrant_id=entrant, place=place) for entrant, place in places.items()
    )
    names = ", ".join(" = ".join(entrant.name for entrant in level) for level in order)
    change.log(LogEntry.Action.DECIDED, subject=reason, after=names)
    return decision
