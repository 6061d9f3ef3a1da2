"""One player's history, and the names that wait to be confirmed as players."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from django.db.models import Min

from tournaments.board.leagues.record import LeagueRecord, link_to
from tournaments.board.leagues.shapes import (
    AppearanceDocument,
    HeadToHead,
    NamedPlayer,
    PastEvent,
    PlayerDocument,
    RatingHistory,
)
from tournaments.models import Appearance, League, Player
from tournaments.store.snapshot import snapshot

MOST_TO_CONFIRM_AT_ONCE = 200
_LOOKS_ALIKE = 0.75


def read_player(player: Player) -> PlayerDocument:
    with snapshot():
        record = LeagueRecord(player.league)
        met = [meeting.places for meeting in record.meetings() if player.pk in meeting.places]
        return {
            "id": player.pk,
            "name": player.name,
            "events": _events(record, player),
            "head_to_head": _head_to_head(record, player.pk, met),
            "games_of_several": sum(len(places) > 2 for places in met),
            "ratings": _ratings(record, player.pk),
        }


def _events(record: LeagueRecord, player: Player) -> list[PastEvent]:
    return [
        {
            "appearance": row.pk,
            "entered_as": row.name,
            "season": row.event.division.season.name,
            "division": row.event.division.name,
            "event": link_to(row.event),
            "place": record.places_in(row.event).get(player.pk),
        }
        for row in player.appearances.select_related("event__division__season").order_by("-event_id")
        if row.event.division
    ]


def _head_to_head(record: LeagueRecord, player: int, met: Sequence[Mapping[int, int]]) -> list[HeadToHead]:
    ahead: dict[int, Counter[int]] = defaultdict(Counter)
    for places in met:
        for other in places.keys() - {player}:
            ahead[other][(places[player] < places[other]) - (places[player] > places[other])] += 1
    return [
        {
            "player": pk,
            "name": record.names[pk],
            "won": ahead[pk][1],
            "drawn": ahead[pk][0],
            "lost": ahead[pk][-1],
        }
        for pk in sorted(ahead, key=lambda pk: (-ahead[pk].total(), record.names[pk]))
    ]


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
