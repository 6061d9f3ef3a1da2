"""Matches the names in a league's event to the league's players."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.board.leagues.digest import Who
from tournaments.engine.names import name_key
from tournaments.hosts.catalogue import people_of
from tournaments.models import Appearance, Entrant, Event, League, Player, ResultLine


def match_players(event: Event, *, bots_too: bool = False) -> None:
    """Keeps the matches already made. A bot fills a seat, and so is nobody."""
    if event.division is None:
        return
    league, names = event.division.season.league, _names_in(event)
    known = {(row.entrant_id, row.name_key): row for row in event.appearances.all()}
    forget(known.pop(who) for who in known.keys() - names.keys())
    taken = {row.player_id for row in known.values()}
    taken.update(
        league.players.filter(name_key__in=[key for _entrant, key in names]).values_list("id", flat=True)
    )
    playing = {row.player_id: row for who, row in known.items() if names[who][1]}
    for who, (name, is_a_person) in names.items():
        if who not in known and (is_a_person or bots_too):
            player = player_named(league, name, but_no_alias_of=taken)
            # The same name is no mistake: someone may be in two parties.
            if (there := playing.get(player.pk)) and there.name_key != who[1]:
                message = _(
                    "“%(name)s” is already in this event, as “%(other)s”. Give anyone else another name."
                )
                raise Conflict(message % {"name": name, "other": there.name}, code="same_player")
            event.appearances.create(entrant_id=who[0], name=name, name_key=who[1], player=player)
            taken.add(player.pk)


def _names_in(event: Event) -> dict[Who, tuple[str, bool]]:
    lines = ResultLine.objects.filter(entrant__event=event).exclude(played_by="").order_by()
    replaced = lines.values_list("entrant", "played_by").distinct()
    named = people_of(event).in_a_league(event.entrants.all(), event.participants.all(), replaced)
    return {(entrant, name_key(name)): (name, is_a_person) for entrant, name, is_a_person in named}


def player_named(league: League, name: str, but_no_alias_of: Collection[int] = ()) -> Player:
    """The one with this name, or who was last confirmed under it, or else a new one."""
    key = name_key(name)
    aliases = Appearance.objects.filter(player__league=league, name_key=key, confirmed=True)
    if not league.players.filter(name_key=key).exists() and (
        alias := aliases.exclude(player__in=but_no_alias_of).last()
    ):
        return alias.player
    return league.players.get_or_create(name_key=key, defaults={"name": name})[0]


def follow_a_corrected_name(entrant: Entrant, old_name: str) -> None:
    """A confirmed match stays. Any other is made again, from the new name."""
    others = entrant.appearances.exclude(name_key=name_key(old_name))
    if not others.filter(name_key=entrant.name_key).exists():
        confirmed = entrant.appearances.filter(name_key=name_key(old_name), confirmed=True)
        confirmed.update(name=entrant.name, name_key=entrant.name_key)


def forget(appearances: Iterable[Appearance]) -> None:
    rows = list(appearances)
    Appearance.objects.filter(pk__in=[row.pk for row in rows]).delete()
    drop_unused([row.player_id for row in rows])


def drop_unused(players: Collection[int]) -> None:
    Player.objects.filter(pk__in=players, appearances=None, listed_in=None).delete()
