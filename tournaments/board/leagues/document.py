"""A league with its seasons, tables and ratings."""

from collections.abc import Sequence
from typing import cast

from tournaments.board.announcements import league_announced
from tournaments.board.leagues.digest import digest_of
from tournaments.board.leagues.moves import moves_made
from tournaments.board.leagues.record import LeagueRecord, link_to
from tournaments.board.leagues.shapes import (
    DivisionDocument,
    LeagueDocument,
    Ratings,
    RoundRobinStanding,
    SeasonDocument,
    SeriesStanding,
)
from tournaments.board.sign_ups import counts_of, settings_of
from tournaments.engine.leagues.promotion import Move, moves
from tournaments.engine.leagues.series import series_table
from tournaments.engine.names import name_key
from tournaments.models import Division, League, Season
from tournaments.store.snapshot import snapshot


def read_league(league: League, *, only: int | None = None) -> LeagueDocument:
    """With `only`, a season's number, the others come without their divisions."""
    with snapshot():
        record = LeagueRecord(league)
        document: LeagueDocument = {
            "slug": league.slug,
            "name": league.name,
            "visibility": league.visibility,
            "time_zone": league.time_zone,
            **league_announced(league),  # type: ignore[typeddict-item]
            "sign_up": settings_of(league),
            "sign_up_counts": counts_of(league) if league.sign_up else None,
            "seasons": [
                season_document(record, season.number, whole=only in (None, season.number))
                for season in record.seasons
            ],
            "players": [
                {"id": pk, "name": name} for pk, name in record.names.items() if pk not in record.teams
            ],
            "ratings": [
                _ratings(record, game) for game in sorted(record.ratings, key=lambda game: game or "")
            ],
        }
        if record.teams:
            document["teams"] = [
                {"id": pk, "name": name} for pk, name in record.names.items() if pk in record.teams
            ]
        return document


def read_season(season: Season) -> SeasonDocument:
    with snapshot():
        return season_document(LeagueRecord(season.league), season.number)


def season_document(record: LeagueRecord, number: int, *, whole: bool = True) -> SeasonDocument:
    season = next(season for season in record.seasons if season.number == number)
    return {
        "number": number,
        "name": season.name,
        "current": season is record.seasons[-1],
        "nights": season.schedule,
        "divisions": [_division(record, season, division) for division in season.divisions.all() if whole],
    }


def _division(record: LeagueRecord, season: Season, division: Division) -> DivisionDocument:
    is_a_series = division.kind == Division.Kind.SERIES
    rows = [*(_series(record, division) if is_a_series else _round_robin(record, division))]
    following = next((later for later in record.seasons if later.number > season.number), None)
    going = (
        moves_made(record, division, season, following) if following else _moves_due(season, division, rows)
    )
    for row in rows:
        row["move"] = going.get(row["player"] or 0)
    digests = [] if is_a_series else [digest_of(event) for event in division.events.all()]
    champions = {digest.champion for digest in digests if digest.champion}
    document: DivisionDocument = {
        "id": division.pk,
        "name": division.name,
        "kind": division.kind,
        "promoted": division.promoted,
        "relegated": division.relegated,
        "placing_points": division.placing_points,
        "best_counted": division.best_counted,
        "events": [link_to(event) for event in division.events.all()],
        "by_play_offs": any(digest.by_play_offs for digest in digests),
        "onward": [run for digest in digests for run in digest.onward],
        "champion": next((row["name"] for row in rows if row.get("entrant") in champions), None),
        "standings": rows,
    }
    if digests and digests[0].scoring:
        document["scoring"] = digests[0].scoring
    return document


def _moves_due(
    season: Season, division: Division, rows: Sequence[RoundRobinStanding | SeriesStanding]
) -> dict[int, Move]:
    """As the table stands. Of those who share a place, whoever is leaving counts as the lowest."""
    if not any(row["played"] for row in rows):
        return {}
    ladder = list(season.divisions.all())
    places = [(row["rank"], None if row["withdrawn"] else row["player"]) for row in rows]
    places.sort(key=lambda place: (place[0], place[1] is None))
    return moves(
        [player for _rank, player in places],
        division.promoted * (division != ladder[0]),
        division.relegated * (division != ladder[-1]),
    )


def _round_robin(record: LeagueRecord, division: Division) -> list[RoundRobinStanding]:
    rows = []
    for event in division.events.all():
        for row in digest_of(event).standings:
            player = record.players[event.pk].get((row["entrant"], name_key(row["name"])))
            name = record.names[player] if player else row["name"]
            rows.append(cast(RoundRobinStanding, {**row, "player": player, "name": name, "move": None}))
            if members := row.get("members"):
                people = record.members_of(event, row["entrant"], (member["name"] for member in members))
                rows[-1]["people"] = [{"id": pk, "name": record.names[pk]} for pk in people]
    return rows


def _series(record: LeagueRecord, division: Division) -> list[SeriesStanding]:
    events = {event.pk: event for event in division.events.all()}
    members = record.players_in(division)
    places = {pk: record.places_in(event) for pk, event in events.items()}
    in_name_order = [player for player in record.names if player in members]
    return [
        {
            "rank": row.rank,
            "player": row.player,
            "name": record.names[row.player],
            "played": len(row.scores),
            "points": row.points,
            "decided_by": "countback" if row.by_countback else None,
            "shared": row.shared,
            "withdrawn": False,
            "scores": [
                {"event": events[s.event].slug, "place": s.place, "points": s.points, "counted": s.counted}
                for s in row.scores
            ],
            "move": None,
        }
        for row in series_table(in_name_order, places, division.placing_points, division.best_counted)
    ]


def _ratings(record: LeagueRecord, game: str | None) -> Ratings:
    now, histories = record.ratings_now(game), record.ratings[game]
    return {
        "game": game,
        "players": [
            {"player": pk, "name": record.names[pk], "rating": round(now[pk]), "played": len(histories[pk])}
            for pk in sorted(now, key=lambda pk: (-now[pk], record.names[pk]))
        ],
    }
