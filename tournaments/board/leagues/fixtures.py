"""A season's round-robin matches, across its divisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from tournaments.board.cache import board_of
from tournaments.board.leagues.record import LeagueRecord
from tournaments.board.leagues.shapes import Fixture
from tournaments.board.order_of_play import OrderOfPlay
from tournaments.board.shapes import BoardMatch
from tournaments.engine.matches import PLAYABLE
from tournaments.engine.names import name_key
from tournaments.engine.timetable import Booking, clashes
from tournaments.models import Division, Event, Season
from tournaments.store.snapshot import snapshot


@dataclass(frozen=True, slots=True)
class SeasonMatch:
    division: Division
    event: Event
    match: BoardMatch
    people: frozenset[int]  # players, so that someone in two divisions is one person
    is_overdue: bool

    @property
    def is_open(self) -> bool:
        return self.match["status"] in PLAYABLE

    @property
    def booking(self) -> Booking | None:
        match = self.match
        if match["starts_at"] is None or not match["minutes"]:
            return None
        start = datetime.fromisoformat(match["starts_at"])
        return Booking(
            match["id"], self.people, match["table"], start, start + timedelta(minutes=match["minutes"])
        )


def matches_of_season(season: Season) -> Iterator[SeasonMatch]:
    players = LeagueRecord(season.league).players
    for division in season.divisions.filter(kind=Division.Kind.ROUND_ROBIN).prefetch_related("events"):
        for event in division.events.all():
            order = OrderOfPlay(board_of(event).document())
            for match in order.board["stages"][0]["matches"]:
                sides = [(side["entrant"] or 0, name_key(side["name"] or "")) for side in match["sides"]]
                people = frozenset(
                    players[event.pk].get(who, -who[0]) for who in sides
                )  # a bot is only itself
                yield SeasonMatch(division, event, match, people, order.is_overdue(match))


def read_fixtures(season: Season) -> list[Fixture]:
    """By time, and then those with none."""
    with snapshot():
        matches = [one for one in matches_of_season(season) if one.match["status"] != "cancelled"]
    found = clashes([one.booking for one in matches if one.is_open and one.booking])
    clashing = {match for clash in found for match in (clash.first, clash.second)}
    matches.sort(key=lambda one: (one.match["starts_at"] or "~", one.match["round"], one.match["table"] or 0))
    return [
        {
            "division": one.division.name,
            "event": one.event.slug,
            "match": one.match,
            "clash": one.match["id"] in clashing,
            "overdue": one.is_overdue,
        }
        for one in matches
    ]
