"""Gives an event's entrants the ratings that its league has for them."""

from common.phrases import phrase as _
from tournaments.board.leagues.record import LeagueRecord
from tournaments.engine.leagues.elo import as_an_entrants, of_a_side
from tournaments.hosts.catalogue import game_in
from tournaments.models import Entrant, Event, League, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.store.queries import with_members


def copy_ratings(league: League, event_id: int, *, by: Actor, keep_given: bool) -> None:
    with changing(event_id, by=by) as change:
        rate_entrants(change, league, keep_given=keep_given)


def rate_entrants(change: Change, league: League, *, keep_given: bool) -> None:
    """The simulator and the forecast go by an entrant's own rating."""
    entrants = [one for one in change.event.entrants.all() if one.rating is None or not keep_given]
    ratings = ratings_of(LeagueRecord(league), change.event, entrants)
    changed = [entrant for entrant, rating in ratings.items() if entrant.rating != as_an_entrants(rating)]
    for entrant in changed:
        entrant.rating = as_an_entrants(ratings[entrant])
    if changed:
        Entrant.objects.bulk_update(changed, ["rating"], batch_size=200)
        change.log(LogEntry.Action.EDITED, subject=_("ratings"), after=_("The league's"))


def players_behind(record: LeagueRecord, event: Event, entrants: list[Entrant]) -> dict[Entrant, list[int]]:
    """Return the player that each entrant is, or those that its members are."""
    return {
        one: record.members_of(event, one.pk, one.member_names or [one.name])
        for one in with_members(entrants)
    }


def ratings_of(record: LeagueRecord, event: Event, entrants: list[Entrant]) -> dict[Entrant, float]:
    now = record.ratings_now(game_in(event.format, event.options) or None)
    sides = players_behind(record, event, entrants)
    return {one: of_a_side(now, players) for one, players in sides.items() if now.keys() & players}
