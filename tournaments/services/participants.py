"""Keeps a game's people and bots in step with its managers or entrants."""

from collections.abc import Sequence

from tournaments.engine.cast import NewParticipant
from tournaments.engine.names import name_key
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Entrant, Event, Participant
from tournaments.services.entrant_rows import as_new_entrant


def store_participants(event: Event, managers: Sequence[NewParticipant] = ()) -> None:
    """For a draft. People who are already listed keep their links."""
    host = HOSTS.get(event.format)
    wanted: list[tuple[NewParticipant, Entrant | None]] = [(manager, None) for manager in managers]
    if host and not host.has_managers:
        wanted = [(NewParticipant(entrant.name, entrant.kind), entrant) for entrant in event.entrants.all()]
    listed = {name_key(person.name): person for person in event.participants.all()}
    event.participants.all().delete()
    rows = []
    for number, (new, entrant) in enumerate(wanted, 1):
        row = listed.get(name_key(new.name)) or Participant(event=event)
        row.number, row.name, row.kind, row.entrant = number, new.name, new.kind, entrant
        row.key = row.key or (None if row.is_bot else Participant.new_key())
        rows.append(row)
    Participant.objects.bulk_create(rows)


def follow_entrant(entrant: Entrant, *, is_someone_else: bool) -> None:
    for person in entrant.participants.all():
        person.name, person.kind = entrant.name, entrant.kind
        if is_someone_else or person.key is None:
            person.key = None if person.is_bot else Participant.new_key()
        person.save()


def check_cast(event: Event, host: AnyHost) -> None:
    """Refuses entrants or managers that the game can't take."""
    entrants = event.entrants.exclude(kind=Entrant.Kind.AUTOMA)
    managers = [
        NewParticipant(person.name, person.kind) for person in event.participants.filter(entrant=None)
    ]
    host.cast(list(map(as_new_entrant, entrants)), managers)
