"""Has the engine carry edits through the event, and stores what it finds."""

from collections.abc import Collection, Iterable, Mapping

from tournaments.engine.advancing import Edits, advance
from tournaments.engine.matches import MatchState
from tournaments.services.change import Change
from tournaments.services.follow_ups import News, follow_up
from tournaments.services.results.saving import save_berths, save_states
from tournaments.store.matches import StoredMatch


def apply_edits(
    change: Change, states: Mapping[StoredMatch, MatchState], released: Collection[StoredMatch] = ()
) -> None:
    """Give matches new results or sides. The results of those `released` are taken away on purpose."""
    _advance(change, Edits(states), released)


def settle_again(change: Change, matches: Iterable[StoredMatch]) -> None:
    """For matches that someone's leaving or return, or the event's closing or reopening, may affect."""
    _advance(change, Edits({match: match.state for match in matches}, tables_moved=True))


def tables_changed(change: Change, entrants: Collection[int] = ()) -> None:
    """Something other than a result has moved these entrants, or anyone, in their tables."""
    change.due_a_game.update(entrants)
    _advance(change, Edits(tables_moved=True))


def pod_changed(change: Change, stage: int, group: str) -> None:
    """Something other than a result has moved one pod's table."""
    _advance(change, Edits(pods_moved=[(stage, group)]))


def draw_changed(change: Change) -> None:
    """Seeds, paths or stages have changed, so any side may have another entrant."""
    _advance(change, Edits(redrawn=True))


def _advance(change: Change, edits: Edits[StoredMatch], released: Collection[StoredMatch] = ()) -> None:
    if not change.stages:
        return
    changes = advance(change.state(), edits)
    before = {match: match.state for match in changes.states}
    change.event.won_outright = changes.won_outright
    save_berths(change, changes.berths)
    entrants = save_states(change, changes.states, {*released, *changes.handed_on})
    follow_up(change, News(changes.berths.keys(), changes.is_blocked, changes.is_over, before, entrants))
