"""Entering, correcting and clearing results."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.board.matches import StoredMatch
from tournaments.engine.errors import Conflict
from tournaments.engine.resolver import PLAYABLE, Outcome, Status
from tournaments.engine.scores import Scoreline, check_scoreline
from tournaments.models import Role
from tournaments.services.actors import Actor
from tournaments.services.advancing import apply_edits
from tournaments.services.change import Change, Confirmation, changing, event_of_match
from tournaments.services.errors import Stale


def record_result(
    match_id: int, scoreline: Scoreline, *, seen_version: int, by: Actor, confirm: Confirmation = False
) -> None:
    """Store a result and move on whoever it decides. The stored result, sent again, changes nothing."""
    with changing(event_of_match(match_id), by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        match = change.match(match_id)
        check_scoreline(scoreline, needs_winner=change.stages[match.stage_id].rules.needs_winner)
        if match.state.outcome and match.state.outcome.scoreline == scoreline:
            return
        _check_version(match, seen_version)
        if match.state.status is not Status.DONE:
            check_playable(match)
        set_outcome(change, match, Outcome(match.state.entrants, scoreline))


def clear_result(match_id: int, *, seen_version: int, by: Actor, confirm: Confirmation = False) -> None:
    with changing(event_of_match(match_id), by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        match = change.match(match_id)
        if match.state.outcome:
            _check_version(match, seen_version)
            set_outcome(change, match, None)


def set_outcome(change: Change, match: StoredMatch, outcome: Outcome | None) -> None:
    apply_edits(change, {match: replace(match.state, outcome=outcome)})


def check_playable(match: StoredMatch) -> None:
    if match.state.status in PLAYABLE:
        return
    reasons = {
        Status.WAITING: _("Match %d is still waiting for its sides."),
        Status.DONE: _("Match %d already has a result."),
        Status.BYE: _("Match %d is a bye, so it isn't played."),
        Status.CANCELLED: _("Match %d is cancelled."),
    }
    raise Conflict(reasons[match.state.status] % match.number, code="not_playable")


def _check_version(match: StoredMatch, seen_version: int) -> None:
    if match.version != seen_version:
        raise Stale(_("Match %d has changed since you saw it. Check it and try again.") % match.number)
