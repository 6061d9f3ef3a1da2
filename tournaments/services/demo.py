"""What `serve --demo` adds: simulated events, and a game to play."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.engine.leagues.nights import Nights
from tournaments.engine.matches import Status
from tournaments.engine.new_entrants import NewEntrant
from tournaments.hosts.catalogue import HOSTS
from tournaments.hosts.people import EntryList
from tournaments.models import Appearance, Division, Entrant, Event, League, Match
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.bank_events import made_up_teams, simulate_event
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup
from tournaments.services.games.playing_now import start_against_bots
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.jobs.simulation_requests import request_simulation
from tournaments.services.leagues.appearances import match_players
from tournaments.services.leagues.divisions import NewDivision, add_division
from tournaments.services.leagues.events import create_series_event
from tournaments.services.leagues.leagues import create_league
from tournaments.services.leagues.nights import set_nights
from tournaments.services.leagues.seasons import start_next_season

_THURSDAY = 3


@transaction.atomic
def create_demo() -> None:
    """Adds whichever of its parts is missing."""
    finished, half_played = _("Demo: World Cup (simulated)"), _("Demo: Winter Cup (simulated)")
    if not League.objects.filter(name=(club := _("Demo: Thursday Club (simulated)"))).exists():
        _create_league(club)
    if not Event.objects.filter(name=finished).exists():
        simulate_event("world-cup-2022", 32, {}, name=finished)
    if not Event.objects.filter(name=(waiting := _("Demo: Golden Cup, waiting for you"))).exists():
        start_against_bots("golden-cup", _("Guest"), Details(waiting), by=COMMAND_LINE)
    if not Event.objects.filter(name=half_played).exists():
        # Not bank teams, or the worker would finish it and leave nothing to try at the desk.
        setup = Setup("groups-knockout", made_up_teams(16, Entrant.Kind.HUMAN), {"third_place": True})
        event = start_event(create_event(Details(half_played), setup, by=COMMAND_LINE).pk, by=COMMAND_LINE)
        _play(event.matches.filter(status=Status.READY)[: event.matches.count() // 2])


def _play(matches: QuerySet[Match]) -> None:
    chosen = list(matches)
    for match in chosen:
        request_simulation(match.pk, by=COMMAND_LINE)
    for event in {match.event_id for match in chosen}:
        run_pending_jobs(event)


def _create_league(name: str) -> None:
    league, teams = create_league(Details(name), by=COMMAND_LINE), made_up_teams(10, Entrant.Kind.HUMAN)
    for title, own, rules in (
        (_("First Division"), teams[:6], {"relegated": 1}),
        (_("Second Division"), teams[6:], {"promoted": 1}),
    ):
        new = NewDivision(title, Division.Kind.ROUND_ROBIN, own, rules)
        add_division(league.pk, 1, new, by=COMMAND_LINE)
    set_nights(league.pk, 1, Nights(_thursday(weeks_ago=12), tables=5), by=COMMAND_LINE)
    matches = Match.objects.filter(event__in=league.events, status=Status.READY)
    _play(matches.all())
    start_next_season(league.pk, 1, by=COMMAND_LINE, first_night=_thursday(weeks_ago=1))
    _play(matches.filter(starts_at__lt=timezone.now()))
    series = add_division(league.pk, 2, NewDivision(_("Game nights"), Division.Kind.SERIES), by=COMMAND_LINE)
    for game in HOSTS:
        _start_game(league, series, game, [replace(team, kind=Entrant.Kind.BOT) for team in teams[:4]])
    Appearance.objects.filter(player__league=league).update(confirmed=True)


def _thursday(weeks_ago: int) -> datetime:
    today: date = timezone.now().date()
    return datetime.combine(today - timedelta(days=today.weekday() - _THURSDAY, weeks=weeks_ago), time(19))


def _start_game(league: League, series: Division, game: str, bots: list[NewEntrant]) -> None:
    """The server's worker plays it, so that the demo doesn't hold up the start."""
    host = HOSTS[game]
    format_name, options = host.online_format()
    entrants, managers = host.people.joined_by(EntryList(), bots[: host.demo_players])
    setup = Setup(format_name, entrants, options, managers=managers)
    details = Details(_("Demo: %s (simulated)") % _(host.game.title))
    event = create_series_event(league.pk, series.pk, details, setup, by=COMMAND_LINE)
    event.refresh_from_db()
    match_players(event, bots_too=True)
    start_event(event.pk, by=COMMAND_LINE)
