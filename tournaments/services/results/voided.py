"""Finds the voided results that return if their entrants meet again.

Whenever a result leaves a match, the history names it and says why. So the last entry about a set of
entrants says whether theirs was voided, or was cleared on purpose.
"""

from collections.abc import Hashable, Mapping
from typing import TypeAlias

from tournaments.engine.paths import Occupant
from tournaments.engine.resolver import Outcome
from tournaments.models import LogEntry
from tournaments.services.change import Change
from tournaments.store.matches import load_outcomes

Meeting: TypeAlias = tuple[Hashable, frozenset[Occupant]]  # where in the draw, and who


def voided_results(change: Change, places: Mapping[int, Hashable]) -> dict[Meeting, Outcome]:
    """`places` has each match's id with its place in the draw. Matches with one place count as one match."""
    stored = LogEntry.objects.filter(match__in=places, result_before__isnull=False).order_by("id")
    entries = [*stored.only("match", "action", "result_before"), *change.entries]
    endings = [
        (places[entry.match_id], entry.result_before_id, entry.action == LogEntry.Action.VOIDED)
        for entry in entries
        if entry.match_id and entry.match_id in places and entry.result_before_id
    ]
    disturbed = {place for place, _result, was_voided in endings if was_voided}
    outcomes = load_outcomes([result for place, result, _was_voided in endings if place in disturbed])
    last = {
        (place, frozenset[Occupant](outcomes[result].entrants)): (outcomes[result], was_voided)
        for place, result, was_voided in endings
        if place in disturbed
    }
    return {meeting: outcome for meeting, (outcome, was_voided) in last.items() if was_voided}
