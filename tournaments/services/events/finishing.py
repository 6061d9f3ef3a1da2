"""Ends an event as it stands, and takes that back."""

from common.errors import Conflict
from common.phrases import phrase as _
from tournaments.engine.matches import OPEN, Status
from tournaments.models import Event, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import changing
from tournaments.services.games.play_upkeep import seats_changed
from tournaments.services.games.stored_facts import store_facts
from tournaments.services.results.advancing import settle_again, tables_changed


def finish_now(event_id: int, *, by: Actor, show_secrets: bool = False) -> Event:
    """A game keeps its secrets, so that it can be reopened. Showing them, then or later, ends it for good."""
    with changing(event_id, by=by) as change:
        if change.event.status == Event.Status.DRAFT:
            raise Conflict(_("The event hasn't started, so there is nobody to place."), code="not_started")
        if change.event.status != Event.Status.FINISHED:
            change.event.closed, change.event.secrets_kept = True, change.hosting.has_secrets
            change.log(LogEntry.Action.CLOSED, subject=change.event.name)
            settle_again(change, change.matches(change.event.matches.filter(status__in=OPEN)))
            seats_changed(change)
        if show_secrets and change.event.secrets_kept:
            change.event.secrets_kept = False
            change.log(LogEntry.Action.CLOSED, subject=change.event.name, after=_("For good, secrets shown"))
            tables_changed(change)
    return change.event


def reopen(event_id: int, *, by: Actor) -> Event:
    with changing(event_id, by=by) as change:
        if change.event.closed:
            if change.hosting.has_secrets and not change.event.secrets_kept:
                message = _("Everyone has been shown this game's secrets, so it can't go on.")
                raise Conflict(message, code="secrets_shown")
            change.event.closed = change.event.secrets_kept = False
            change.log(LogEntry.Action.REOPENED, subject=change.event.name)
            settle_again(change, change.matches(change.event.matches.filter(status=Status.CANCELLED)))
            if change.host:
                for hosted in change.hosted_games():
                    store_facts(change.host.lapsed_facts(hosted), hosted.stage)
            seats_changed(change)
    return change.event
