"""Creating, editing and deleting leagues."""

from dataclasses import asdict, replace

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.engine.limits import MAX_TITLE_LENGTH
from tournaments.engine.names import checked_text
from tournaments.models import League
from tournaments.services.actors import Actor
from tournaments.services.events.editing import edit_event
from tournaments.services.events.setup import Details, checked_details
from tournaments.services.events.slugs import insert_with_free_slug
from tournaments.services.leagues.change import changing_league, season_of
from tournaments.services.scheduling.time_zones import keep_moments_of_nights


@transaction.atomic
def create_league(details: Details, first_season: str = "", *, by: Actor) -> League:
    by.require_creating()
    league = insert_with_free_slug(League, "league", owner=by.user, **asdict(checked_details(details)))
    name = checked_text("season", first_season, longest=MAX_TITLE_LENGTH, required=False)
    league.seasons.create(number=1, name=name or _("Season %d") % 1)
    return league


def edit_league(league_id: int, *, by: Actor, keep_clock_times: bool = False, **changes: str) -> None:
    """Its events follow a new `visibility` or `time_zone`."""
    with changing_league(league_id, by=by) as league:
        before = Details(league.name, league.visibility, league.time_zone)
        after = checked_details(replace(before, **changes))
        League.objects.filter(pk=league.pk).update(**asdict(after))
        if replace(after, name=before.name) != before:
            for event in league.events:
                edit_event(
                    event.pk, replace(after, name=event.name), by=by, keep_clock_times=keep_clock_times
                )
        if after.time_zone != before.time_zone and not keep_clock_times:
            keep_moments_of_nights(league, before.time_zone, after.time_zone)


def rename_season(league_id: int, number: int, name: str, *, by: Actor) -> None:
    with changing_league(league_id, by=by) as league:
        season = season_of(league, number)
        season.name = checked_text("name", name, longest=MAX_TITLE_LENGTH)
        season.save()


def delete_league(league_id: int, *, by: Actor) -> None:
    """Its events stay, each by itself."""
    with changing_league(league_id, by=by) as league:
        league.delete()
