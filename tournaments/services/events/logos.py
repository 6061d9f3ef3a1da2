"""Giving an event or a league a logo, or taking it away."""

from tournaments.looks.logos import EncodedLogo, version_of
from tournaments.models import Event, League, Logo
from tournaments.services.actors import Actor
from tournaments.services.change import changing
from tournaments.services.events.editing import log_detail
from tournaments.services.leagues.change import changing_league
from tournaments.services.leagues.leagues import handing_down


def set_event_logo(event_id: int, logo: EncodedLogo | None, *, by: Actor) -> Event:
    with changing(event_id, by=by) as change:
        before, change.event.logo_hash = change.event.logo_hash, _store(logo, event=change.event)
        log_detail(change, "logo_hash", before, change.event.logo_hash)
    return change.event


def set_league_logo(league_id: int, logo: EncodedLogo | None, *, by: Actor) -> None:
    with changing_league(league_id, by=by) as league, handing_down(league, by=by):
        League.objects.filter(pk=league_id).update(logo_hash=_store(logo, league=league))


def _store(logo: EncodedLogo | None, **owner: Event | League) -> str:
    """Return its version, for its owner's row."""
    Logo.objects.filter(**owner).delete()
    if logo is None:
        return ""
    Logo.objects.create(content=logo, **owner)
    return version_of(logo)
