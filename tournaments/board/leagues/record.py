"""A league's events, with their names turned into its players."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Prefetch

from tournaments.board.leagues.contests import contests_of
from tournaments.board.leagues.digest import Who
from tournaments.board.leagues.places import EventPlaces
from tournaments.board.leagues.shapes import EventLink
from tournaments.engine.leagues.elo import rated
from tournaments.hosts.catalogue import game_in
from tournaments.models import Appearance, Division, Event, League, Season


class Meeting(NamedTuple):
    at: datetime
    event: Event
    game: str | None
    places: Mapping[int, int]  # by player


class Rated(NamedTuple):
    meeting: Meeting
    rating: float  # after it


class LeagueRecord:
    """It reads as it is asked, so use it inside one snapshot or transaction."""

    def __init__(self, league: League) -> None:
        self.league = league

    @cached_property
    def seasons(self) -> list[Season]:
        events = Prefetch("divisions__events", Event.objects.order_by("id"))
        return list(self.league.seasons.prefetch_related(events, "divisions__listed"))

    @cached_property
    def names(self) -> dict[int, str]:
        return dict(self.league.players.values_list("id", "name"))

    @cached_property
    def events(self) -> list[Event]:
        return [
            event for s in self.seasons for division in s.divisions.all() for event in division.events.all()
        ]

    @cached_property
    def players(self) -> dict[int, dict[Who, int]]:
        """By event."""
        found: dict[int, dict[Who, int]] = defaultdict(dict)
        rows = Appearance.objects.filter(player__league=self.league)
        for event, entrant, key, player in rows.values_list("event", "entrant", "name_key", "player"):
            found[event][entrant, key] = player
        return found

    def players_in(self, division: Division) -> set[int]:
        entered = {player for event in division.events.all() for player in self.players[event.pk].values()}
        return entered | {player.pk for player in division.listed.all()}

    def places_in(self, event: Event) -> dict[int, int]:
        return self._by_player(event, self._places.of(event).by_person)

    @cached_property
    def _places(self) -> EventPlaces:
        return EventPlaces(self.events)

    def _by_player(self, event: Event, places: Mapping[Who, int]) -> dict[int, int]:
        """Bots and stand-ins drop out. Someone in two parties keeps the better place."""
        known, worst_first = self.players[event.pk], sorted(places, key=places.__getitem__, reverse=True)
        return {known[who]: places[who] for who in worst_first if who in known}

    def meetings(self) -> Iterator[Meeting]:
        """Between players, in the order played."""
        contests = [(contest, event) for event, own in contests_of(self.events).items() for contest in own]
        for contest, event in sorted(contests, key=lambda pair: (pair[0].at, pair[1].pk, pair[0].order)):
            if len(places := self._by_player(event, contest.places)) > 1:
                yield Meeting(contest.at, event, game_in(event.format, event.options) or None, places)

    @cached_property
    def ratings(self) -> dict[str | None, dict[int, list[Rated]]]:
        """By game, then by player: each meeting and the rating that it left."""
        now: dict[str | None, dict[int, float]] = defaultdict(dict)
        histories: dict[str | None, dict[int, list[Rated]]] = {}
        for meeting in self.meetings():
            after = rated(now[meeting.game], meeting.places)
            now[meeting.game] |= after
            for player, rating in after.items():
                histories.setdefault(meeting.game, {}).setdefault(player, []).append(Rated(meeting, rating))
        return histories

    def ratings_now(self, game: str | None) -> dict[int, float]:
        return {player: history[-1].rating for player, history in self.ratings.get(game, {}).items()}


def link_to(event: Event) -> EventLink:
    return {"slug": event.slug, "name": event.name, "format": event.format, "status": event.status}
