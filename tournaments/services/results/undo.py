"""Walks back through the changes to a match's result, one at a time. An undo is itself a logged change."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.engine.matches import MatchState, Outcome
from tournaments.models import LogEntry, Match, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.errors import NotFound, Stale
from tournaments.services.results.recording import set_outcome
from tournaments.store.matches import load_matches, load_outcomes

Action = LogEntry.Action
_BY_HAND = (Action.RECORDED, Action.CORRECTED, Action.CLEARED, Action.UNDONE)
_ABOUT_RESULTS = (*_BY_HAND, Action.VOIDED, Action.RESTORED)


def undo(event_id: int, entry_id: int, *, by: Actor, confirm: Confirmation = False) -> int:
    """Put back the result from before this entry, and return the match's id. A repeat changes nothing."""
    with changing(event_id, by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        change.require_typed_results()
        entry = change.event.history.filter(pk=entry_id).first()
        if entry is None:
            raise NotFound
        if entry.action not in _BY_HAND or entry.match_id is None:
            raise Conflict(_("Only a result can be undone."), code="not_undoable")
        match = change.match(entry.match_id)
        earlier = load_outcomes([entry.result_before_id]).get(entry.result_before_id)
        if entry.pk not in undoable_ids([entry]):
            if _same(match.state.result, earlier):
                return match.id
            raise Stale(_("Match %d has changed since, so this can no longer be undone.") % match.number)
        if entry.action == Action.UNDONE:  # a redo, which is a new change that can be undone in its turn
            set_outcome(change, match, earlier and replace(earlier, id=None))
        else:
            set_outcome(change, match, earlier)
            next(new for new in change.entries if new.match_id == match.id).action = Action.UNDONE
        return match.id


def undoable_ids(entries: Iterable[LogEntry]) -> set[int]:
    """For each of these entries' matches: its last change that isn't undone, and an undo that came last."""
    matches = Match.objects.filter(pk__in={entry.match_id for entry in entries if entry.action in _BY_HAND})
    histories = defaultdict(list)
    for entry in LogEntry.objects.filter(match__in=matches, action__in=_ABOUT_RESULTS).order_by("-id"):
        histories[entry.match_id].append(entry)
    results = load_outcomes([entry.result_before_id for history in histories.values() for entry in history])
    return {
        entry.pk
        for match in load_matches(matches)
        for entry in _undoable(list(_of_its_entrants(histories[match.id], match.state, results)), match.state)
    }


def _of_its_entrants(
    newest_first: Sequence[LogEntry], state: MatchState, results: Mapping[int | None, Outcome]
) -> Iterator[LogEntry]:
    """Leave out what happened while others stood in the match."""
    after = state.result
    for entry in newest_first:
        before = results.get(entry.result_before_id)
        if (about := before or after) and about.seen_from(state.occupants):
            yield entry
        after = before


def _undoable(newest_first: Sequence[LogEntry], state: MatchState) -> Collection[LogEntry]:
    found = [entry for entry in newest_first[:1] if entry.action == Action.UNDONE]
    undone = returned = 0
    for entry in newest_first:
        if entry.action in (Action.RESTORED, Action.VOIDED):
            returned += 1 if entry.action == Action.RESTORED else -1
            if returned < 0:  # what came before it is no longer this match's result
                break
        elif entry.action == Action.UNDONE:
            undone += 1
        elif undone:
            undone -= 1
        else:
            still_holds = (entry.action == Action.CLEARED) == (state.result is None)
            return [*found, entry] if still_holds else found
    return found


def _same(current: Outcome | None, earlier: Outcome | None) -> bool:
    if current is None or earlier is None:
        return current is earlier
    return replace(current, id=earlier.id) == earlier.seen_from(current.entrants)
