"""Putting events into a series, and seeding them from what the league knows."""

from dataclasses import replace
from typing import Literal, cast

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.board.leagues.document import season_document
from tournaments.board.leagues.record import LeagueRecord
from tournaments.board.leagues.shapes import RoundRobinStanding
from tournaments.engine.leagues.elo import as_an_entrants, of_a_side
from tournaments.engine.simulation import DEFAULT_RATING
from tournaments.hosts.catalogue import game_in
from tournaments.models import Division, Entrant, Event, League, LogEntry, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.entrants.reseeding import reseed
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup
from tournaments.services.leagues.appearances import forget, match_players
from tournaments.services.leagues.change import changing_league, division_of, event_of
from tournaments.store.queries import with_members


def create_series_event(
    league_id: int, division_id: int, details: Details, setup: Setup, *, by: Actor
) -> Event:
    with changing_league(league_id, by=by) as league:
        details = replace(details, visibility=league.visibility, time_zone=league.time_zone)
        event = create_event(details, setup, by=by, owner=league.owner)
        add_to_series(league_id, division_id, event.pk, by=by)
        copy_ratings(league, event.pk, by=by, keep_given=True)
        return event


def add_to_series(league_id: int, division_id: int, event_id: int, *, by: Actor) -> None:
    with changing_league(league_id, by=by) as league:
        division = division_of(league, division_id)
        if division.kind != Division.Kind.SERIES:
            raise Conflict(
                _("%s is a round robin, and takes no other events.") % division.name, code="no_series"
            )
        put_in(division, event_id, by=by)


def remove_from_series(league_id: int, event_id: int, *, by: Actor) -> None:
    with changing_league(league_id, by=by) as league:
        division = event_of(league, event_id).division
        if division and division.kind != Division.Kind.SERIES:
            raise Conflict(
                _("This event is the whole of its division. Delete the division."), code="no_series"
            )
        take_out(event_id, by=by)


def put_in(division: Division, event_id: int, *, by: Actor) -> None:
    """Only its owner may, since the league then decides who sees it."""
    league = division.season.league
    with changing(event_id, by=by, role=Role.OWNER) as change:
        event = change.event
        if event.division == division:
            return
        if event.division:
            raise Conflict(_("This event already counts in %s.") % event.division.name, code="in_a_league")
        if event.visibility != league.visibility:
            message = _("An event has its league's visibility. Change this one's settings first.")
            raise Conflict(message, code="visibility")
        event.division = division
        change.log(LogEntry.Action.EDITED, subject=_("league"), after=f"{league.name}, {division.name}")
        match_players(event)


def take_out(event_id: int, *, by: Actor) -> None:
    with changing(event_id, by=by) as change:
        change.log(LogEntry.Action.EDITED, subject=_("league"), before=str(change.event.division))
        change.event.division = None
        forget(change.event.appearances.all())


def seed_event(
    league_id: int,
    event_id: int,
    source: Literal["ratings", "table"],
    *,
    by: Actor,
    confirm: Confirmation = False,
) -> None:
    """Those whom it doesn't separate keep their order. Ratings are also copied to the entrants."""
    with changing_league(league_id, by=by) as league:
        event, record = event_of(league, event_id), LeagueRecord(league)
        entrants = list(event.entrants.all())
        if source == "ratings":
            ratings = _ratings_of(record, event, entrants)
            order = sorted(entrants, key=lambda entrant: -ratings.get(entrant, DEFAULT_RATING))
        elif source == "table":
            places, players = _places_in_the_season(record, event), _players_of(record, event, entrants)
            last = len(places) + 1, 0
            order = sorted(  # a team by its best member
                entrants, key=lambda one: min((places.get(pk, last) for pk in players[one]), default=last)
            )
        else:
            raise BadInput({"by": _("Seed by ratings or by table.")})
        reseed(event.pk, [entrant.pk for entrant in order], by=by, confirm=confirm)
        if source == "ratings":
            copy_ratings(league, event.pk, by=by, keep_given=False)


def copy_ratings(league: League, event_id: int, *, by: Actor, keep_given: bool) -> None:
    """The simulator and the forecast go by an entrant's own rating."""
    with changing(event_id, by=by) as change:
        entrants = [one for one in change.event.entrants.all() if one.rating is None or not keep_given]
        ratings = _ratings_of(LeagueRecord(league), change.event, entrants)
        changed = [entrant for entrant, rating in ratings.items() if entrant.rating != as_an_entrants(rating)]
        for entrant in changed:
            entrant.rating = as_an_entrants(ratings[entrant])
        if changed:
            Entrant.objects.bulk_update(changed, ["rating"], batch_size=200)
            change.log(LogEntry.Action.EDITED, subject=_("ratings"), after=_("The league's"))


def _players_of(record: LeagueRecord, event: Event, entrants: list[Entrant]) -> dict[Entrant, list[int]]:
    """Return the player that each entrant is, or those that its members are."""
    return {
        one: record.members_of(event, one.pk, one.member_names or [one.name])
        for one in with_members(entrants)
    }


def _ratings_of(record: LeagueRecord, event: Event, entrants: list[Entrant]) -> dict[Entrant, float]:
    now = record.ratings_now(game_in(event.format, event.options) or None)
    sides = _players_of(record, event, entrants)
    return {one: of_a_side(now, players) for one, players in sides.items() if now.keys() & players}


def _places_in_the_season(record: LeagueRecord, event: Event) -> dict[int, tuple[int, int]]:
    """From the event's own table, once that has points, and then from the divisions in order."""
    assert event.division
    divisions = season_document(record, event.division.season.number)["divisions"]
    places: dict[int, tuple[int, int]] = {}
    for position, division in enumerate(sorted(divisions, key=lambda one: one["id"] != event.division_id)):
        for row in division["standings"]:
            people = cast(RoundRobinStanding, row).get("people", ())
            for player in (row["player"], *(person["id"] for person in people)):
                if player and row["played"]:
                    places.setdefault(player, (position - len(divisions), row["rank"]))
    return places
