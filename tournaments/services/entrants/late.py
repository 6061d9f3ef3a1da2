"""Finds room for someone who enters after the draw."""

from collections.abc import Sequence
from typing import cast

from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.engine.fixtures import check_match_count
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.pairing import Note
from tournaments.engine.paths import Nobody, Seed
from tournaments.engine.plan import StagePlan
from tournaments.models import Entrant, Event, Match
from tournaments.services.change import Change
from tournaments.services.events.replanning import plans_for, replan
from tournaments.services.pairing.planned_matches import name_side
from tournaments.services.results.advancing import draw_changed, tables_changed
from tournaments.store.matches import StoredMatch


def check_room(change: Change) -> Sequence[StagePlan]:
    """Return a chain's plan for the field as it is, since its later stages may grow with the first."""
    stage, view, event = change.stages[0], change.view(), change.event
    stage.kind.check_room(view, stage)
    if event.status == Event.Status.FINISHED:
        raise Conflict(_("The draw is made. Substitute the newcomer for someone instead."), code="started")
    check_field_size(size := event.entrants.count() + 1)
    if pairer := stage.kind.pairer:
        check_match_count(event.matches.count() + view.rounds_left(stage) * pairer.matches_for(size))
    return plans_for(change, event.options) if any(one.has_berths for one in change.stages) else ()


def place_latecomer(change: Change, entrant: Entrant, planned: Sequence[StagePlan]) -> None:
    stage = change.stages[0]
    byes = cast(list[StoredMatch], stage.kind.byes_to_take(change.view(), stage))
    for bye in byes[:1]:
        name_side(bye, bye.plan.sources.index(Nobody()), Seed(entrant.seed))
        Match.objects.filter(pk=bye.id).update(notes=[Note.LATE_ENTRY])
    if planned:
        replan(change, planned, plans_for(change, change.event.options), keep_first=True)
    elif byes:
        draw_changed(change)
    else:
        tables_changed(change, [entrant.pk])
