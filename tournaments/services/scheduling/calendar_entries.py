"""Keeps subscribers' calendars true through changes that a match's own version and slot don't record."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, fields, replace

from django.db.models import F, Max, QuerySet

from tournaments.board.calendar_entries import Entry, entries_of, status_of
from tournaments.board.match_document import Setting
from tournaments.engine.matches import MatchState
from tournaments.models import Entrant, Event, FormerEntry, Match
from tournaments.services.change import Change
from tournaments.store.matches import StoredMatch, load_matches


def revise_entries(matches: QuerySet[Match]) -> None:
    """Tell calendars that these matches read differently, as when a name in them changes."""
    _with_a_date(matches).update(revisions=F("revisions") + 1)


def call_off_for_leavers(change: Change, states: Mapping[StoredMatch, MatchState]) -> None:
    """Cancel each match for the entrants who aren't in its new state. Call it before the states are saved."""
    leaving = {
        match.id: gone
        for match, state in states.items()
        if (gone := set(match.state.entrants) - set(state.entrants))
    }
    call_off(change, leaving)


def call_off(change: Change, leaving: Mapping[int, Collection[int]], *, keep_played: bool = False) -> None:
    """Cancel matches for some of their entrants, all by id, while those still stand in them."""
    if not leaving:
        return
    # Not `change.matches`, whose objects don't follow a change of slot.
    matches = load_matches(_with_a_date(Match.objects.filter(pk__in=leaving)))
    entrants, rows = change.event.entrants.in_bulk() if matches else {}, []
    for match, entry in entries_of(change.event, matches, Setting(change.event, entrants), change.host):
        columns = asdict(replace(entry, sequence=entry.sequence + 1))
        was_played = keep_played and not match.is_to_be_played and status_of(match) == "CONFIRMED"
        rows += [
            FormerEntry(entrant_id=pk, name=entrants[pk].name, was_played=was_played, **columns)
            for pk in leaving[match.id]
        ]
    FormerEntry.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["entrant", "key", "name"],
        update_fields=[*(column.name for column in fields(Entry) if column.name != "key"), "was_played"],
    )


def follow_a_new_name(change: Change, entrant: Entrant, *, is_someone_else: bool) -> None:
    """Call it before the name is saved. Whoever a substitute replaces has no more matches to play."""
    matches = Match.objects.filter(pk__in=set(entrant.sides.values_list("match", flat=True)))
    if is_someone_else:
        call_off(change, {pk: [entrant.pk] for pk in matches.values_list("pk", flat=True)}, keep_played=True)
    revise_entries(matches)


def revisions_to_start_from(event: Event) -> dict[str, int]:
    """By key, for a new match that takes the key of a deleted one, and so its entry in calendars."""
    former = FormerEntry.objects.filter(entrant__event=event)
    return dict(former.values_list("key").annotate(next=Max("sequence") + 1))


def _with_a_date(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.exclude(starts_at=None, postponed_from=None)
