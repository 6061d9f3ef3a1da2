"""One player's history, and the names that wait to be confirmed as players."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import Literal, NamedTuple

from django.db.models import Min

from tournaments.board.leagues.record import LeagueRecord, Meeting, Side, link_to
from tournaments.board.leagues.shapes import (
    AppearanceDocument,
    HeadToHead,
    NamedPlayer,
    PastEvent,
    PlayedMatch,
    PlayerDocument,
    RatingHistory,
)
from tournaments.models import Appearance, League, Player
from tournaments.store.queries import with_members
from tournaments.store.snapshot import snapshot

MOST_TO_CONFIRM_AT_ONCE = 200
_LOOKS_ALIKE = 0.75

_Outcome = Literal["won", "drawn", "lost"]


class _Played(NamedTuple):
    meeting: Meeting
    own: Side
    others: Sequence[Side]
    rating: float  # after it


def read_player(player: Player) -> PlayerDocument:
    with snapshot():
        record = LeagueRecord(player.league)
        histories = (players.get(player.pk, ()) for players in record.ratings.values())
        played = [
            _Played(meeting, own, [side for side in meeting.sides if side is not own], rating)
            for meeting, rating in sorted(chain(*histories), key=lambda one: one.meeting.at)
            if (own := meeting.side_of(player.pk))
        ]
        against = (
            (pk, _outcome(one.own, [side])) for one in played for side in one.others for pk in side.players
        )
        document: PlayerDocument = {
            "id": player.pk,
            "name": player.name,
            "events": _events(record, player),
            "head_to_head": _records(record, against),
            "games_of_several": sum(len(one.others) > 1 for one in played),
            "ratings": _ratings(record, player.pk),
        }
        if any(one.meeting.is_of_teams for one in played):
            beside = ((pk, _outcome(one.own, one.others)) for one in played for pk in one.own.players)
            document["partners"] = _records(record, (pair for pair in beside if pair[0] != player.pk))
            document["matches"] = [_match(record, player.pk, one) for one in reversed(played)]
        return document


def _events(record: LeagueRecord, player: Player) -> list[PastEvent]:
    rows = player.appearances.select_related("event__division__season", "entrant").order_by("-event_id")
    with_members(row.entrant for row in rows if row.entrant and row.is_a_team)
    events = []
    for row, division in ((row, row.event.division) for row in rows if row.event.division):
        past: PastEvent = {
            "appearance": row.pk,
            "entered_as": row.name,
            "season": division.season.name,
            "division": division.name,
            "event": link_to(row.event),
            "place": record.places_in(row.event).get(player.pk),
        }
        if (team := row.entrant) and team.has_members and not row.is_a_team:
            past["team"] = team.name
        elif team and team.has_members:
            members = record.members_of(row.event, team.pk, team.member_names)
            past["members"] = _named_players(record, members)
            past["place"] = next(filter(None, map(record.places_in(row.event).get, members)), None)
        events.append(past)
    return events


def _outcome(own: Side, others: Sequence[Side]) -> _Outcome:
    best = min(side.place for side in others)
    return "won" if own.place < best else "lost" if own.place > best else "drawn"


def _records(record: LeagueRecord, outcomes: Iterable[tuple[int, _Outcome]]) -> list[HeadToHead]:
    """Count the outcomes by the other player, the most often met first."""
    counts: dict[int, Counter[_Outcome]] = defaultdict(Counter)
    for other, outcome in outcomes:
        counts[other][outcome] += 1
    return [
        {
            "player": pk,
            "name": record.names[pk],
            "won": counts[pk]["won"],
            "drawn": counts[pk]["drawn"],
            "lost": counts[pk]["lost"],
        }
        for pk in sorted(counts, key=lambda pk: (-counts[pk].total(), record.names[pk]))
    ]


def _match(record: LeagueRecord, player: int, played: _Played) -> PlayedMatch:
    meeting, own, others, rating = played
    return {
        "at": meeting.at.isoformat(),
        "event": link_to(meeting.event),
        "outcome": _outcome(own, others),
        "score": own.score,
        "partners": _named_players(record, (pk for pk in own.players if pk != player)),
        "against": [
            {"players": _named_players(record, side.players), "score": side.score} for side in others
        ],
        "rating": round(rating),
    }


def _named_players(record: LeagueRecord, players: Iterable[int]) -> list[NamedPlayer]:
    return [{"id": pk, "name": record.names[pk]} for pk in players]


def _ratings(record: LeagueRecord, player: int) -> list[RatingHistory]:
    return [
        {
            "game": game,
            "rating": round(history[-1].rating),
            "history": [
                {"at": meeting.at.isoformat(), "event": meeting.event.slug, "rating": round(rating)}
                for meeting, rating in history
            ],
        }
        for game, players in record.ratings.items()
        if (history := players.get(player))
    ]


def read_unconfirmed(league: League) -> list[AppearanceDocument]:
    """A newcomer comes with the players whose names look like theirs."""
    players = {player.name_key: player for player in league.players.annotate(first=Min("appearances"))}
    by_id = {player.pk: player for player in players.values()}
    waiting = Appearance.objects.filter(player__league=league, confirmed=False).select_related("event")
    documents: list[AppearanceDocument] = []
    for row in waiting[:MOST_TO_CONFIRM_AT_ONCE]:
        player = by_id[row.player_id]
        is_new = player.first == row.pk
        alike = (
            get_close_matches(row.name_key, players.keys() - {player.name_key}, cutoff=_LOOKS_ALIKE)
            if is_new
            else []
        )
        documents.append(
            {
                "id": row.pk,
                "event": link_to(row.event),
                "name": row.name,
                "player": _named(player),
                "is_new": is_new,
                "similar": [_named(players[key]) for key in alike],
            }
        )
    return documents


def _named(player: Player) -> NamedPlayer:
    return {"id": player.pk, "name": player.name}
