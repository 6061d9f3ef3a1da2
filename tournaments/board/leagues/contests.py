"""What ratings are made from: who beat whom, and when. Any number of events take a few queries."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from cachetools import LRUCache

from tournaments.board.leagues.digest import Who
from tournaments.board.leagues.line_ups import LineUps
from tournaments.board.leagues.places import EventPlaces, Places
from tournaments.engine.matches import Status
from tournaments.engine.names import name_key
from tournaments.engine.scores import score_as_text
from tournaments.hosts.catalogue import people_of
from tournaments.models import Event, Match, Result


class Contest(NamedTuple):
    at: datetime
    order: int  # among those at one time
    places: Mapping[Who, int]  # the members of a team each have its place
    scores: Mapping[int, str] | None = None  # by entrant, if any side is a team


_known: LRUCache[object, Sequence[Contest]] = LRUCache(4096)
_lock = threading.Lock()


def contests_of(events: Sequence[Event]) -> dict[Event, Sequence[Contest]]:
    """Each event's are kept for as long as it doesn't change."""
    keys = {event: (event.uuid, event.version, event.changed_at) for event in events}
    with _lock:
        known = {event: _known[key] for event, key in keys.items() if key in _known}
    if unknown := [event for event in events if event not in known]:
        known |= (read := _read(unknown))
        with _lock:
            _known.update({keys[event]: contests for event, contests in read.items()})
    return known


def _read(events: Sequence[Event]) -> dict[Event, Sequence[Contest]]:
    entered, matches = _first_entered(events), defaultdict(list)
    for event_id, contest in _matches(events, entered):
        matches[event_id].append(contest)
    places = EventPlaces(events)
    return {
        event: matches[event.pk]
        if people_of(event).play_the_matches
        else _whole(places.of(event), entered[event.pk])
        for event in events
    }


def _whole(places: Places, entered: Mapping[int, datetime]) -> list[Contest]:
    """Return the whole event as one contest, since its matches are between teams."""
    return [Contest(max(entered.values()), 0, places.by_person)] if places.is_earned and entered else []


def _first_entered(events: Sequence[Event]) -> dict[int, dict[int, datetime]]:
    """By event and match. A cleared, voided or simulated result says nothing of when it was played."""
    entered: dict[int, dict[int, datetime]] = defaultdict(dict)
    standing: set[int] = set()
    rows = Result.objects.filter(match__event__in=events).order_by("match_version")
    for event, match, kind, simulated, at in rows.values_list(
        "match__event", "match", "kind", "simulated", "created_at"
    ):
        if kind != Result.Kind.RECORDED or simulated:
            standing.discard(match)
        elif match not in standing:
            standing.add(match)
            entered[event][match] = at
    return entered


def _matches(
    events: Sequence[Event], entered: Mapping[int, Mapping[int, datetime]]
) -> Iterator[tuple[int, Contest]]:
    """Those that two or more really played: no walkover, and nothing simulated."""
    played = Match.objects.filter(event__in=events, status=Status.DONE.value, result__simulated=False)
    rows = played.order_by("id").values_list(
        *("event", "id", "number", "starts_at", "winner", "leg"),
        *(
            f"result__lines__{column}"
            for column in ("forfeit", "entrant", "played_by", "entrant__name", "half", "place", "score")
        ),
    )
    line_ups = LineUps(events)
    for (event, match, number, starts_at, winner, leg), group in groupby(rows, itemgetter(slice(6))):
        sides = list(group)
        if len(lines := [row[7:] for row in sides if not row[6]]) < 2:
            continue
        # A leg counts by its own score, whoever wins the tie.
        best = max(score or 0 for *_who, score in lines)
        typed_at = entered[event][match]
        members = {line[0]: line_ups.of(line[0], typed_at) for line in lines}
        places: dict[Who, int] = {
            (entrant, name_key(person)): (place or 1)
            if sides[2:]
            else 1 + (score != best if leg else entrant != winner)
            for entrant, played_by, name, _half, place, score in lines
            for person in members[entrant] or [played_by or name]
        }
        scores = None
        if any(members.values()):
            scored = (line for line in lines if line[-1] is not None)
            scores = {entrant: score_as_text(score + half / 2) for entrant, *_, half, _place, score in scored}
        # A result typed in late counts from its match's date. A correction never moves it.
        yield event, Contest(min(typed_at, starts_at or typed_at), number, places, scores)
