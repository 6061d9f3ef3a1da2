"""Finds room for someone who enters after the draw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.event import LiveStage
from tournaments.engine.fixtures import check_match_count
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.names import name_key
from tournaments.engine.pairing import Note
from tournaments.engine.paths import EntrantId, Nobody, Seed
from tournaments.engine.plan import Entry, StagePlan
from tournaments.engine.stages.kind import draw_is_made
from tournaments.models import Entrant, Event, Match
from tournaments.services.change import Change
from tournaments.services.events.moving_stages import new_positions
from tournaments.services.events.replanning import plans_for, replan
from tournaments.services.games.stand_ins import players_of
from tournaments.services.pairing.planned_matches import name_side
from tournaments.services.pairing.rounds import follow_the_field
from tournaments.services.results.advancing import tables_changed
from tournaments.store.matches import StoredMatch

_NOT_YET_STORED = EntrantId(-1)


class Room(NamedTuple):
    stage: (
        LiveStage | None
    )  # that was drawn at the start and takes them in. With none, a stage is drawn again
    planned: Sequence[StagePlan]  # for the field as it is, if the stages may have to grow


def find_room(change: Change) -> Room:
    if any(stage.kind.holds_pods for stage in change.stages) and not change.hosting.in_a_chain:
        raise draw_is_made()
    view, event = change.view(), change.event
    check_field_size(size := players_of(event).count() + 1)
    if stage := _stage_for(change, size):
        stage.kind.check_room(view, stage)
        if pairer := stage.kind.pairer:
            to_come = view.rounds_left(stage) * pairer.matches_for(stage.rules, size)
            check_match_count(event.matches.count() + to_come)
    if event.status == Event.Status.FINISHED:
        raise draw_is_made()
    is_one_table = change.stages[0].rules.table and not change.stages[0].rules.band
    may_grow = not is_one_table or any(one.has_berths for one in change.stages)
    return Room(stage, plans_for(change) if may_grow else ())


def _stage_for(change: Change, seed: int) -> LiveStage | None:
    """Return the stage that would start with this seed. A first stage with no band takes everyone."""
    if not change.stages[0].rules.band:
        return change.stages[0]
    try:
        plans = plans_for(change, [Entry(_NOT_YET_STORED, seed, is_late=True)])
    except BadInput as refusal:
        raise draw_is_made() from refusal
    for old, new in new_positions(change.stages, plans).items():
        stage, plan = change.stages[old], plans[new]
        members = (member for group in plan.groups.values() for member in group)
        if _NOT_YET_STORED in members or any(Seed(seed) in match.sources for match in plan.matches):
            return None if stage.kind.holds_pods else stage
    return None


def place_latecomer(change: Change, entrant: Entrant, room: Room) -> None:
    if room.stage and (bye := _bye_for(change, room.stage, entrant.given_group)):
        name_side(bye, bye.plan.sources.index(Nobody()), Seed(entrant.seed))
        Match.objects.filter(pk=bye.id).update(notes=[Note.LATE_ENTRY])
        bye.plan = replace(bye.plan, notes=(Note.LATE_ENTRY,))
    if room.planned:
        plans = plans_for(change)
        joined = new_positions(change.stages, plans)[room.stage.position] if room.stage else None
        replan(change, room.planned, plans, joined=joined)
    else:
        tables_changed(change, [entrant.pk])
    follow_the_field(change)


def _bye_for(change: Change, stage: LiveStage, group: str) -> StoredMatch | None:
    """Of several brackets side by side, a group that was given chooses one."""
    byes = cast(list[StoredMatch], stage.kind.byes_to_take(change.view(), stage))
    if not (group and byes and byes[0].plan.pool):
        return next(iter(byes), None)
    for bye in (bye for bye in byes if name_key(bye.plan.pool or "") == name_key(group)):
        return bye
    pools = ", ".join(sorted({bye.plan.pool or "" for bye in byes}))
    raise BadInput({"group": _("Only these groups have a bye to take: %s.") % pools})
