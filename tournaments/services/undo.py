"""Takes back the entering, correcting or clearing of a result. An undo is itself a logged change."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Max
from django.utils.translation import gettext as _

from games.core.errors import Conflict
from tournaments.board.matches import load_outcomes
from tournaments.engine.resolver import Outcome
from tournaments.models import LogEntry, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.errors import NotFound, Stale
from tournaments.services.results import set_outcome

Action = LogEntry.Action
_UNDOABLE = (Action.RECORDED, Action.CORRECTED, Action.CLEARED)


def undoable_ids(entries: Iterable[LogEntry]) -> set[int]:
    """Only the latest change to a match can be undone."""
    about_results = [entry for entry in entries if entry.action in _UNDOABLE and entry.match_id]
    of_matches = LogEntry.objects.filter(match__in=[entry.match_id for entry in about_results]).order_by()
    latest = {pk for _match, pk in of_matches.values_list("match").annotate(Max("id"))}
    return latest.intersection(entry.pk for entry in about_results)


def undo(event_id: int, entry_id: int, *, by: Actor, confirm: Confirmation = False) -> int:
    """Puts back the earlier result, and any that the change voided. Returns the match's id."""
    with changing(event_id, by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        change.require_typed_results()
        entry = change.event.history.filter(pk=entry_id).first()
        if entry is None:
            raise NotFound
        if entry.action not in _UNDOABLE or entry.match_id is None:
            raise Conflict(_("Only a result can be undone."), code="not_undoable")
        match, earlier = change.match(entry.match_id), _result_before(entry)
        if _same(match.state.result, earlier):
            return match.id
        if not undoable_ids([entry]) or (earlier and not earlier.seen_from(match.state.occupants)):
            raise Stale(_("Match %d has changed since, so this can no longer be undone.") % match.number)
        set_outcome(change, match, earlier)
        restore_voided(change, [entry.event_version])
        return match.id


def restore_voided(change: Change, event_versions: Iterable[int]) -> None:
    """Puts back what those changes voided, wherever the same entrants again meet with no result."""
    voided = change.event.history.filter(event_version__in=event_versions, action=Action.VOIDED)
    for entry in voided.order_by("match__number", "-id"):
        if entry.match_id and (earlier := _result_before(entry)):
            match = change.match(entry.match_id)
            if match.state.result is None and earlier.seen_from(match.state.occupants):
                set_outcome(change, match, earlier)


def _result_before(entry: LogEntry) -> Outcome | None:
    stored = load_outcomes([entry.result_before_id]).get(entry.result_before_id)
    return stored and replace(stored, id=None)


def _same(current: Outcome | None, earlier: Outcome | None) -> bool:
    if current is None or earlier is None:
        return current is earlier
    return replace(current, id=None) == earlier.seen_from(current.entrants)
