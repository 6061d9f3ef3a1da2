"""Matches as calendars show them. An entry that a feed has once held stays in it, if only as cancelled."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Literal

from django.utils.translation import gettext as _

from tournaments.board.awaited import match_documents
from tournaments.board.chains import group_of, has_own_stages, pool_of
from tournaments.board.match_document import Setting
from tournaments.board.shapes import BoardMatch
from tournaments.board.table_seats import seats_of
from tournaments.board.timetable import where_played
from tournaments.board.wording import side_name, side_title
from tournaments.engine.matches import Status
from tournaments.engine.names import name_key
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event, FormerEntry
from tournaments.store.matches import StoredMatch, load_matches
from tournaments.store.plays import matches_played_by
from tournaments.store.queries import stages_of
from tournaments.store.snapshot import snapshot

EntryStatus = Literal["TENTATIVE", "CONFIRMED", "CANCELLED"]


@dataclass(frozen=True, slots=True)
class Entry:
    """A `FormerEntry` has these columns too."""

    key: str
    sequence: int  # a calendar takes a changed entry only if this has risen
    starts_at: datetime
    minutes: int | None
    date_only: bool
    summary: str
    description: str
    location: str


def read_entries(
    event: Event, only: Collection[int] | None, name_keys: Collection[str] = ()
) -> list[tuple[Entry, EntryStatus]]:
    """Return the entries of these entrants, or of all for None, and those left by anyone of these names."""
    with snapshot():
        matches = load_matches(matches_played_by(event, only).filter(event=event))
        entries = entries_of(event, matches, Setting(event, event.entrants.in_bulk()), host_of(event))
        found = {entry.key: (entry, status_of(match)) for match, entry in entries}
        former = list(FormerEntry.objects.filter(entrant__event=event).order_by("-sequence"))
    for row in former:
        if row.key not in found and (
            only is None or row.entrant_id in only or name_key(row.name) in name_keys
        ):
            entry = Entry(**{column.name: getattr(row, column.name) for column in fields(Entry)})
            found[row.key] = entry, "CONFIRMED" if row.was_played else "CANCELLED"
    return list(found.values())


def entries_of(
    event: Event, matches: Sequence[StoredMatch], setting: Setting, host: AnyHost | None
) -> Iterator[tuple[StoredMatch, Entry]]:
    """Yield each match with its entry, but for those that have never had a date."""
    starts = {
        match: start for match in matches if (start := match.slot.starts_at or match.slot.postponed_from)
    }
    stages = stages_of(event) if starts and has_own_stages(event.options) else []
    for (match, start), document in zip(starts.items(), match_documents(list(starts), setting), strict=True):
        slot, sides = match.slot, _summary(document)
        stage = stages[match.stage].name if stages else ""
        group = group_of(document) or pool_of(document)
        titles = [
            f"{title}: {side_name(side)}"
            for side in document["sides"]
            if (title := side_title(side, document))
        ]
        entry = Entry(
            key=match.plan.key,
            sequence=match.version - 1 + match.revisions,  # the version rises with its sides and status
            starts_at=start,
            minutes=slot.minutes,
            date_only=slot.date_only,
            summary=_("Postponed: %s") % sides if slot.postponed else sides,
            description=", ".join(filter(None, [event.name, stage, group, match.plan.label, *titles])),
            location=where_played(document, host),
        )
        yield match, entry


def _summary(match: BoardMatch) -> str:
    if "by_places" in match:
        return f"{match['label']}: {', '.join(seat.name for seat in seats_of(match))}"
    return _(" v ").join(map(side_name, match["sides"]))


def status_of(match: StoredMatch) -> EntryStatus:
    if match.slot.starts_at is None:
        return "CANCELLED"
    if match.state.status is Status.DONE:
        forfeits = len(match.state.outcome.forfeiters) if match.state.outcome else 0
        return "CANCELLED" if forfeits and len(match.state.entrants) - forfeits < 2 else "CONFIRMED"
    if not match.is_to_be_played:
        return "CANCELLED"
    return "TENTATIVE" if match.state.status is Status.WAITING else "CONFIRMED"
