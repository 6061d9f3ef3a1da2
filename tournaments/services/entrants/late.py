"""Finds room for someone who enters after the draw."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.engine.fixtures import check_match_count
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.matches import Status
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
    stage, state, event = change.stages[0], change.state(), change.event
    if stage.kind.pairs_rounds:
        rounds_left = stage.rules.paired_rounds - state.rounds_in(stage)
        if event.closed or not (rounds_left or state.count_open(1, stage)):
            raise Conflict(_("The Swiss rounds are over."), code="started")
        check_field_size(size := event.entrants.count() + 1)
        check_match_count(event.matches.count() + rounds_left * ((size + 1) // 2))
    elif event.status == Event.Status.FINISHED or not (stage.kind.never_ends or _byes(change)):
        raise Conflict(_("The draw is made. Substitute the newcomer for someone instead."), code="started")
    return plans_for(change, event.options) if any(one.has_berths for one in change.stages) else ()


def place_latecomer(change: Change, entrant: Entrant, planned: Sequence[StagePlan]) -> None:
    """In a knockout they take a bye: the worst seed's, of those who haven't played since."""
    byes = _byes(change)
    for bye in byes[:1]:
        name_side(bye, bye.plan.sources.index(Nobody()), Seed(entrant.seed))
        Match.objects.filter(pk=bye.id).update(notes=[Note.LATE_ENTRY])
    if planned:
        replan(change, planned, plans_for(change, change.event.options), keep_first=True)
    elif byes:
        draw_changed(change)
    else:
        tables_changed(change, [entrant.pk])


def _byes(change: Change) -> list[StoredMatch]:
    if (stage := change.stages[0]).rules.table:
        return []
    state = change.state()
    matches, entrants = state.matches_in(stage), state.entrants()
    played = {entrant for match in matches if match.state.result for entrant in match.state.entrants}
    byes = {
        match: holder
        for match in matches
        if Nobody() in match.plan.sources and match.state.status is Status.BYE
        if (holder := match.state.winner) and holder not in state.leavers
    }
    return sorted(byes, key=lambda match: (byes[match] in played, -entrants[byes[match]].seed))
