"""A season's round-robin matches and play-offs, across its divisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from tournaments.board.cache import board_of
from tournaments.board.leagues.record import LeagueRecord
from tournaments.board.leagues.shapes import Fixture
from tournaments.board.order_of_play import OrderOfPlay
from tournaments.board.shapes import Board, BoardMatch
from tournaments.engine.matches import OPEN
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
    play_off: str | None  # the name of its stage, unless that is the division's table
    turn: int  # its round, counted on through the stages

    @property
    def is_a_bye(self) -> bool:
        """A table of several is still played with a seat empty."""
        byes = [side["bye"] for side in self.match["sides"]]
        return any(byes) and byes.count(False) < 2

    @property
    def is_open(self) -> bool:
        return self.match["status"] in OPEN and not self.is_a_bye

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
            members = {one["id"]: one.get("members", ()) for one in order.board["entrants"]}
            for play_off, turn, match in _in_turn(order.board):
                sides = [(s["entrant"], name_key(s["name"] or "")) for s in match["sides"] if s["entrant"]]
                sides += [(pk, name_key(one["name"])) for pk, _key in sides for one in members[pk]]
                # A bot is only itself.
                people = frozenset(players[event.pk].get(who, -who[0]) for who in sides)
                yield SeasonMatch(division, event, match, people, order.is_overdue(match), play_off, turn)


def _in_turn(board: Board) -> Iterator[tuple[str | None, int, BoardMatch]]:
    """Yield each match with its play-off and its turn, which comes after those of all that it waits for."""
    ends: dict[str | None, int] = {}
    turns: dict[int | None, int] = {}
    for position, stage in enumerate(board["stages"]):
        start = max((ends.get(source["stage"], 0) for source in stage["sources"]), default=0)
        ends[stage["name"]] = start + stage["rounds"]
        for match in stage["matches"]:
            fed_at = max(turns.get(side["from_match"], 0) for side in match["sides"])
            turns[match["id"]] = turn = max(start + match["round"], fed_at + 1)
            ends[stage["name"]] = max(ends[stage["name"]], turn)
            yield stage["name"] if position else None, turn, match


def read_fixtures(season: Season) -> list[Fixture]:
    """By time, and then those with none."""
    with snapshot():
        matches = [
            one
            for one in matches_of_season(season)
            if one.match["status"] != "cancelled" and not one.is_a_bye
        ]
    found = clashes([one.booking for one in matches if one.is_open and one.booking])
    clashing = {match for clash in found for match in (clash.first, clash.second)}
    matches.sort(key=lambda one: (one.match["starts_at"] or "~", one.turn, one.match["table"] or 0))
    return [
        {
            "division": one.division.name,
            "event": one.event.slug,
            "play_off": one.play_off,
            "match": one.match,
            "clash": one.match["id"] in clashing,
            "overdue": one.is_overdue,
        }
        for one in matches
    ]
