"""A league's public pages and calendars."""

from collections.abc import Sequence
from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.board.leagues.document import read_league
from tournaments.board.leagues.fixtures import read_fixtures
from tournaments.board.leagues.notices import league_notices
from tournaments.board.leagues.players import read_player
from tournaments.board.leagues.shapes import DivisionDocument
from tournaments.board.shapes import Standing
from tournaments.board.subjects import find_league
from tournaments.live.shared import shared
from tournaments.models import Division, League
from tournaments.pages.access import visible_league
from tournaments.pages.chart import draw_chart
from tournaments.pages.destinations import Destinations
from tournaments.pages.rows import shown_row
from tournaments.templatetags.leagues import Night, by_night, sport_standings

_MOST_MATCHES_SHOWN = 100


@shared(find_league, "key|season", knows_organisers=True)
@require_safe
@cache_control(private=True, no_cache=True)
def league_page(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    seasons = {str(one.number): one for one in league.seasons.all()}
    if (stored := seasons.get(request.GET.get("season", [*seasons][-1]))) is None:
        raise Http404
    document, fixtures = read_league(league, only=stored.number), read_fixtures(stored)
    season = next(one for one in document["seasons"] if one["number"] == stored.number)
    nights = by_night(fixtures, league.time_zone)
    context = {
        "league": document,
        "subject": league,
        "league_id": league.pk if League.objects.run_by(request.user).contains(league) else None,
        "season": season,
        "divisions": [_shown(division) for division in season["divisions"]],
        "fixtures": fixtures,
        "nights": nights,
        "notices": league_notices(league),
        "unfolded": _nights_to_unfold(nights),
        "overdue": by_night((one for one in fixtures if one["overdue"]), league.time_zone),
    }
    return render(request, "pages/leagues/league.html", context)


def _shown(division: DivisionDocument) -> dict[str, Any]:
    """Return it with its sport's columns, and with the places that lead to play-offs shaded."""
    if division["kind"] == Division.Kind.SERIES:
        return {**division}
    sport = sport_standings(division)
    rows = [shown_row(cast(Standing, row), sport) for row in division["standings"]]
    if not division["onward"]:
        return {**division, "standings": rows, "sport": sport}
    destinations = Destinations(division["onward"], len(rows), names_stages=False)
    shaded = [row | destinations.marks(row) for row in rows]
    return {**division, "standings": shaded, "sport": sport, "key": destinations.key}


def _nights_to_unfold(nights: Sequence[Night]) -> list[Night]:
    """The next with a match to start, and any earlier one with a match that is being played."""
    unfolded = []
    for night in nights:
        statuses = {one["match"]["status"] for one in night.fixtures if not one["overdue"]}
        if statuses - {"done"}:
            unfolded.append(night)
        if "ready" in statuses:
            break
    return unfolded


@shared(find_league, "key")
@require_safe
@cache_control(private=True, no_cache=True)
def player_page(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    league = visible_league(request, slug)
    player = read_player(get_object_or_404(league.players, pk=id))
    charts = [
        (rating, draw_chart([point["rating"] for point in rating["history"]])) for rating in player["ratings"]
    ]
    matches = player.get("matches", [])[:_MOST_MATCHES_SHOWN]
    context = {"league": league, "player": player, "charts": charts, "matches": matches}
    return render(request, "pages/leagues/player.html", context)
