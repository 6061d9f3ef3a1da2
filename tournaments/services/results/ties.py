"""Settles ties that results can't: by the organiser's order, or by lots."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from django.utils.translation import gettext as _

from common.chance import Chance
from common.errors import BadInput, Conflict
from tournaments.engine.limits import MAX_REASON_LENGTH
from tournaments.engine.names import checked_text
from tournaments.models import Decision, DecisionPlace, Entrant, LogEntry, Stage
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.results.advancing import tables_changed


def settle_tie(
    event_id: int,
    order: Sequence[Sequence[int]],
    reason: str,
    *,
    by: Actor,
    kind: Decision.Kind = Decision.Kind.ORGANISER,
    confirm: Confirmation = False,
) -> Decision:
    """`order` lists the tied entrants best first. Those in one inner list stay level."""
    reason = checked_text("reason", reason, longest=MAX_REASON_LENGTH)
    with changing(event_id, by=by, confirm=confirm) as change:
        stage, entrants = _find_tie(change, [entrant for level in order for entrant in level])
        return _decide(change, stage, [[entrants[pk] for pk in level] for level in order], kind, reason)


def draw_lots(event_id: int, tied: Collection[int], *, by: Actor, confirm: Confirmation = False) -> Decision:
    """The same entrants always draw the same lots, so asking twice gains nothing."""
    with changing(event_id, by=by, confirm=confirm) as change:
        stage, entrants = _find_tie(change, tied)
        return _draw(change, stage, entrants.values())


def draw_lots_for_blocking_ties(change: Change) -> None:
    stage = change.table_stage
    while stage and (blocking := [tie for tie in change.tables().ties() if tie.blocking]):
        # The table of thirds depends on the groups, so their ties go first.
        in_groups = [tie for tie in blocking if tie.group is not None]
        for tie in in_groups or blocking:
            _draw(change, stage, Entrant.objects.filter(pk__in=tie.entrants))


def _find_tie(change: Change, ids: Collection[int]) -> tuple[Stage, dict[int, Entrant]]:
    entrants = change.event.entrants.in_bulk(ids)
    if len(entrants) != len(ids) or len(ids) < 2:
        raise BadInput({"order": _("List two or more of this event's entrants, each of them once.")})
    stage = change.table_stage
    tables = stage and change.tables()
    ties = [*tables.ties(), *tables.settled_ties()] if tables else []
    if stage is None or not any(set(tie.entrants) == set(ids) for tie in ties):
        message = _("%s are not a whole tie. Order everyone who shares a place, once their matches are over.")
        raise Conflict(message % ", ".join(entrant.name for entrant in entrants.values()), code="no_such_tie")
    return stage, entrants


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
    tables_changed(change, places.keys())
    return decision
