"""Gives a season's fixtures their dates and tables."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import zip_longest

from django.utils import timezone

from tournaments.board.leagues.fixtures import SeasonMatch, matches_of_season
from tournaments.board.timetable import pinned_table
from tournaments.engine.leagues.nights import Nights, book_play_offs, book_rounds, fit_in
from tournaments.engine.timetable import Booking, Wanted, seated
from tournaments.models import Entrant, Event, Season
from tournaments.services.actors import Actor
from tournaments.services.change import changing
from tournaments.services.leagues.change import changing_league, current_season
from tournaments.services.leagues.kept_fixtures import changed_by_hand, staying_tonight
from tournaments.services.scheduling.dates import store_bookings


def set_nights(
    league_id: int, number: int, nights: Nights, *, by: Actor, reset: bool = False, keep_tonight: bool = False
) -> None:
    """Dates the fixtures that haven't begun. The divisions' rounds go side by side.

    Those that were moved or postponed by hand stay as they are, unless `reset`. With `keep_tonight` so do
    tonight's, unless the new nights start tonight or block it.
    """
    with changing_league(league_id, by=by) as league:
        season, zone = current_season(league, number), league.time_zone
        matches = list(matches_of_season(season))
        tonight = staying_tonight(season, matches, nights) if keep_tonight else set()
        by_hand = set() if reset else changed_by_hand(season)
        playing = {one.match["id"] for one in matches if one.match["status"] == "playing" and one.booking}
        season.schedule = nights.as_stored()
        season.save()
        wanted = _wanted(season, matches)
        by_id = {one.match["id"]: one for one in matches}
        busy = [booking for pk in sorted(tonight | playing) if (booking := by_id[pk].booking)]
        moved = _moved_bookings([by_id[pk] for pk in sorted(by_hand - tonight - playing)], nights, busy)
        kept = [*busy, *moved]
        postponed = {one.match["id"] for one in matches if one.match["postponed"]} & by_hand
        staying = postponed.union(tonight, (booking.id for booking in kept))
        in_tables = [one for one in matches if not one.play_off]
        rounds, leftovers = _rounds_to_come(in_tables, tonight - by_hand, staying)
        bookings = book_rounds(nights, zone, [[wanted[pk] for pk in own] for own in rounds], kept)
        bookings += fit_in(nights, zone, [wanted[pk] for pk in leftovers], [*kept, *bookings])
        to_date = {pk: match for pk, match in wanted.items() if pk not in postponed}
        for event in dict.fromkeys(one.event for one in matches):
            own = [one for one in matches if one.event == event]
            bookings += _play_offs(nights, zone, own, to_date, [*kept, *bookings])
        _store(matches, [*moved, *bookings], by, {booking.id for booking in moved})


def _moved_bookings(matches: Sequence[SeasonMatch], nights: Nights, busy: Sequence[Booking]) -> list[Booking]:
    """Each that has a time keeps it. One without a length or a table gets those."""
    bookings = []
    for one in matches:
        if (starts_at := one.match["starts_at"]) and not one.match["date_only"]:
            start = datetime.fromisoformat(starts_at)
            end = start + timedelta(minutes=one.match["minutes"] or nights.match_minutes)
            bookings.append(Booking(one.match["id"], one.people, one.match["table"], start, end))
    return seated(bookings, busy, nights.tables) if nights.tables else bookings


def fit_in_new_fixtures(season: Season, event: Event, new: Collection[int], *, by: Actor) -> None:
    """No other fixture moves, except that the event's play-offs stay behind its table."""
    if season.schedule:
        nights, zone, now = Nights.from_stored(season.schedule), season.league.time_zone, timezone.now()
        matches, by_hand = list(matches_of_season(season)), changed_by_hand(season)
        wanted, own = _wanted(season, matches), [one for one in matches if one.event == event]
        following = {one.match["id"] for one in own if one.play_off} - by_hand
        booked = [b for one in matches if one.is_open and (b := one.booking) and b.id not in following]
        bookings = fit_in(nights, zone, [wanted[pk] for pk in wanted if pk in new], booked, after=now)
        to_date = {pk: wanted[pk] for pk in wanted.keys() & following.union(one.id for one in booked)}
        _store(matches, [*bookings, *_play_offs(nights, zone, own, to_date, [*booked, *bookings])], by)


def _play_offs(
    nights: Nights,
    zone: str,
    own: Sequence[SeasonMatch],
    wanted: Mapping[int, Wanted],
    booked: Sequence[Booking],
) -> list[Booking]:
    """Book one division's, from the night after the last of its table's fixtures."""
    rounds: dict[int, list[Wanted]] = defaultdict(list)
    for one in sorted(own, key=lambda one: one.turn):
        if one.play_off and one.match["id"] in wanted:
            rounds[one.turn].append(wanted[one.match["id"]])
    in_the_table = {one.match["id"] for one in own if not one.play_off}
    last = max((booking.start for booking in booked if booking.id in in_the_table), default=None)
    return book_play_offs(nights, zone, list(rounds.values()), booked, last)


def _rounds_to_come(
    matches: Sequence[SeasonMatch], tonight: Collection[int], staying: Collection[int]
) -> tuple[list[list[int]], list[int]]:
    """Return the fixtures to place: those of each round that gets a night, and the leftovers.

    A round that is mostly played or tonight's, or that holds only a late entry's match, gets no night.
    Fixtures that are `staying` hold their round's place among the others.
    """
    divisions: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for one in sorted(matches, key=lambda one: (one.division.position, one.match["round"])):
        divisions[one.division.pk][one.match["round"]] += [one.match["id"]] * one.is_open
    full, leftovers = [], []
    for rounds in divisions.values():
        fullest, to_place = max(map(len, rounds.values())), {}
        for number, own in rounds.items():
            free = [pk for pk in own if pk not in staying]
            if 2 * sum(pk not in tonight for pk in own) > fullest:
                to_place[number] = free
            else:
                leftovers += free
        full.append(to_place)
    first = min((number for rounds in full for number, own in rounds.items() if own), default=0)
    ladders = [[own for number, own in rounds.items() if number >= first] for rounds in full]
    return [[pk for own in same for pk in own] for same in zip_longest(*ladders, fillvalue=[])], leftovers


def _wanted(season: Season, matches: Sequence[SeasonMatch]) -> dict[int, Wanted]:
    entrants = Entrant.objects.filter(event__division__season=season).in_bulk()
    return {
        one.match["id"]: Wanted(
            one.match["id"],
            one.people,
            table=pinned_table([entrants[side["entrant"]] for side in one.match["sides"] if side["entrant"]]),
        )
        for one in matches
        if one.is_open
    }


def _store(
    matches: Sequence[SeasonMatch], bookings: Sequence[Booking], by: Actor, by_hand: Collection[int] = ()
) -> None:
    event_of = {one.match["id"]: one.event.pk for one in matches}
    by_event = defaultdict(list)
    for booking in bookings:
        by_event[event_of[booking.id]].append(booking)
    for event, own in sorted(by_event.items()):
        with changing(event, by=by) as change:
            store_bookings(change, own, by_hand)
