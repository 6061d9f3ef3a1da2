"""Starts an online game between one person and bots."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.engine.formats import single_elimination
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.hosts.catalogue import HOSTS, host_for
from tournaments.models import Entrant, Event, Participant
from tournaments.services.actors import Actor
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup


@transaction.atomic
def start_against_bots(game: str, player: str, details: Details, *, by: Actor) -> Participant:
    """Return the person's seat."""
    format_name, options = game, {"mode": "online"}
    if not HOSTS[game].is_a_format:
        format_name, options = single_elimination.FORMAT.name, options | {"game": game}
    host = host_for(format_name, options)
    assert host
    entrants, managers = host.entry_list_of_bots(host.usual_players - 1)
    if managers:
        managers = [NewParticipant(player), *managers]
    elif members := entrants[0].members:
        name = _("%s’s party") % player
        entrants = [
            replace(
                entrants[0], name=name, kind=Entrant.Kind.HUMAN, members=(NewParticipant(player), *members)
            )
        ]
    else:
        entrants = [NewEntrant(player), *entrants]
    event = create_event(details, Setup(format_name, entrants, options, managers=managers), by=by)
    return start_event(event.pk, by=by).participants.get(kind=Participant.Kind.HUMAN)


def games_against_bots(events: QuerySet[Event]) -> QuerySet[Event]:
    """Return those of the events that are being played online, by just one person."""
    online = events.filter(status=Event.Status.RUNNING, options__mode="online")
    people = Count("participants", filter=Q(participants__key__isnull=False))
    return (
        Event.objects.filter(pk__in=online).annotate(people=people).filter(people=1).order_by("-changed_at")
    )
