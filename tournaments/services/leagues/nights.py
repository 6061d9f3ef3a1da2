"""Gives a season's fixtures their dates and tables."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import zip_longest

from django.utils import timezone

from tournaments.board.leagues.fixtures import SeasonMatch, matches_of_season
from tournaments.board.timetable import pinned_table
from tournaments.engine.leagues.nights import Nights, book_rounds, fit_in
from tournaments.engine.timetable import Booking, Wanted
from tournaments.models import Entrant, Season
from tournaments.services.actors import Actor
from tournaments.services.change import changing
from tournaments.services.dates import store_bookings
from tournaments.services.leagues.change import changing_league, current_season


def set_nights(league_id: int, number: int, nights: Nights, *, by: Actor) -> None:
    """For every fixture still to be played. The divisions' rounds go side by side."""
    with changing_league(league_id, by=by) as league:
        season = current_season(league, number)
        season.schedule = nights.as_stored()
        season.save()
        matches = list(matches_of_season(season))
        wanted, (rounds, leftovers) = _wanted(season, matches), _rounds_to_come(matches)
        bookings = book_rounds(nights, league.time_zone, [[wanted[pk] for pk in own] for own in rounds])
        bookings += fit_in(nights, league.time_zone, [wanted[pk] for pk in leftovers], bookings)
        _store(matches, bookings, by)


def fit_in_new_fixtures(season: Season, new: Collection[int], *, by: Actor) -> None:
    """No other fixture moves."""
    if season.schedule:
        matches = list(matches_of_season(season))
        extra = [match for pk, match in _wanted(season, matches).items() if pk in new]
        booked = [one.booking for one in matches if one.is_open and one.booking]
        nights, zone = Nights.from_stored(season.schedule), season.league.time_zone
        _store(matches, fit_in(nights, zone, extra, booked, after=timezone.now()), by)


def _rounds_to_come(matches: Sequence[SeasonMatch]) -> tuple[list[list[int]], list[int]]:
    """A round that is mostly played, or that holds only a late entry's match, gets no night of its own."""
    divisions: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for one in sorted(matches, key=lambda one: (one.division.position, one.match["round"])):
        divisions[one.division.pk][one.match["round"]] += [one.match["id"]] * one.is_open
    ladders, leftovers = [], []
    for rounds in divisions.values():
        fullest = max(map(len, rounds.values()))
        ladders.append([own for own in rounds.values() if own and 2 * len(own) > fullest])
        leftovers += [pk for own in rounds.values() if 2 * len(own) <= fullest for pk in own]
    return [[pk for own in same for pk in own] for same in zip_longest(*ladders, fillvalue=[])], leftovers


def _wanted(season: Season, matches: Sequence[SeasonMatch]) -> dict[int, Wanted]:
    entrants = Entrant.objects.filter(event__division__season=season).in_bulk()
    return {
        one.match["id"]: Wanted(
            one.match["id"],
            one.people,
            table=pinned_table([entrants[side["entrant"] or 0] for side in one.match["sides"]]),
        )
        for one in matches
        if one.is_open
    }


def _store(matches: Sequence[SeasonMatch], bookings: Sequence[Booking], by: Actor) -> None:
    event_of = {one.match["id"]: one.event.pk for one in matches}
    by_event = defaultdict(list)
    for booking in bookings:
        by_event[event_of[booking.id]].append(booking)
    for event, own in sorted(by_event.items()):
        with changing(event, by=by) as change:
            store_bookings(change, own)
