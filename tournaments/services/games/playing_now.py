"""Starts an online game between one person and bots."""

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.engine.new_entrants import NewEntrant
from tournaments.hosts.catalogue import HOSTS
from tournaments.hosts.people import bots
from tournaments.models import Event, Participant
from tournaments.services.actors import Actor
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup


@transaction.atomic
def start_against_bots(game: str, player: str, details: Details, *, by: Actor) -> Participant:
    """Return the person's seat."""
    host = HOSTS[game]
    format_name, options = host.online_format()
    players = [NewEntrant(player), *bots(host.usual_players - 1)]
    entrants, managers = host.people.in_one_game(players, _("%s’s party") % player)
    event = create_event(details, Setup(format_name, entrants, options, managers=managers), by=by)
    return start_event(event.pk, by=by).participants.get(kind=Participant.Kind.HUMAN)


def games_against_bots(events: QuerySet[Event]) -> QuerySet[Event]:
    """Return those of the events that are being played online, by just one person."""
    online = events.filter(status=Event.Status.RUNNING, options__mode="online")
    people = Count("participants", filter=Q(participants__key__isnull=False))
    return (
        Event.objects.filter(pk__in=online).annotate(people=people).filter(people=1).order_by("-changed_at")
    )
