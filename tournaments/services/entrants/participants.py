"""Keeps an event's people and bots in step with its managers, entrants or their members."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from django.db.models import Max

from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.respelling import same_members, same_people
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import people_of
from tournaments.hosts.people import EntryList
from tournaments.models import Entrant, Event, Participant
from tournaments.models.keys import new_key
from tournaments.services.entrants.rows import as_new_entrant
from tournaments.store.queries import entrants_of, team_members


def store_participants(
    event: Event,
    entrants: Sequence[NewEntrant],
    managers: Sequence[NewParticipant],
    listed: Sequence[Participant],
) -> None:
    """For a draft. Those who were `listed` before keep their links, even with another partner."""
    people = people_of(event)
    wanted: list[tuple[Sequence[NewParticipant], Entrant | None]] = [(managers, None)]
    wanted += [(people.behind(new), row) for new, row in zip(entrants, entrants_of(event), strict=True)]
    staying: dict[str, Participant] = {}
    if listed and people.has_teams:
        keys = {name_key(new.name) for own, _entrant in wanted for new in own}
        staying = {key: person for person in listed if (key := name_key(person.name)) in keys}
    others = defaultdict(list)
    for person in listed:
        if name_key(person.name) not in staying:
            others[person.entrant_id].append(person)
    if listed:
        event.participants.all().delete()
    rows: list[Participant] = []
    for own, entrant in wanted:
        recognise = same_members if entrant and entrant.has_members else same_people
        respelled = recognise(others[entrant.pk if entrant else None], [new.name for new in own])
        for new, known in zip(own, respelled, strict=True):
            row = (staying and staying.get(name_key(new.name))) or known or Participant(event=event)
            rows.append(_filled(row, len(rows) + 1, new, entrant))
    Participant.objects.bulk_create(rows)


def replace_participants(
    entrant: Entrant, people: Sequence[tuple[NewParticipant, Participant | None]]
) -> None:
    """Each of these comes with the row that they had, if they stay, and so keeps their link."""
    event = entrant.event
    last = event.participants.aggregate(last=Max("number", default=0))["last"]
    numbers = chain(list(entrant.participants.values_list("number", flat=True)), count(last + 1))
    entrant.participants.all().delete()
    Participant.objects.bulk_create(
        _filled(row or Participant(event=event), number, new, entrant)
        for (new, row), number in zip(people, numbers, strict=False)
    )


def append_participants(entrant: Entrant, new: NewEntrant) -> None:
    append_people(entrant.event, people_of(entrant.event).behind(new), entrant)


def append_people(
    event: Event, people: Sequence[NewParticipant], entrant: Entrant | None
) -> list[Participant]:
    last = event.participants.aggregate(last=Max("number", default=0))["last"]
    return Participant.objects.bulk_create(
        _filled(Participant(event=event), number, person, entrant)
        for number, person in enumerate(people, last + 1)
    )


def _filled(row: Participant, number: int, new: NewParticipant, entrant: Entrant | None) -> Participant:
    row.number, row.name, row.kind, row.entrant = number, new.name, new.kind, entrant
    row.key = row.key or (None if row.is_bot else new_key())
    return row


def follow_entrant(entrant: Entrant, *, is_someone_else: bool, kind_changed: bool) -> None:
    """A corrected name alone doesn't take a seat back from a bot."""
    if is_someone_else:
        entrant.reports.all().delete()
    if entrant.kind not in Participant.Kind.values:
        entrant.participants.all().delete()
    elif not entrant.participants.exists():
        append_participants(entrant, as_new_entrant(entrant))
    for person in entrant.participants.all():
        person.name = entrant.name
        if is_someone_else or kind_changed:
            person.kind = entrant.kind
        if is_someone_else or person.key is None:
            person.key = None if person.is_bot else new_key()
        person.save()


def listed_entrants(event: Event) -> list[NewEntrant]:
    members = defaultdict(list)
    for person in people_of(event).members_among(event.participants.all()):
        members[person.entrant_id].append(NewParticipant(person.name, person.kind))
    for entrant_id, name, kind in team_members(event.pk):
        members[entrant_id].append(NewParticipant(name, kind))
    entrants = event.entrants.exclude(kind=Entrant.Kind.AUTOMA)
    return [replace(as_new_entrant(entrant), members=tuple(members[entrant.pk])) for entrant in entrants]


def entry_list_of(event: Event) -> EntryList:
    managers = event.participants.filter(entrant=None)
    return EntryList(listed_entrants(event), [NewParticipant(one.name, one.kind) for one in managers])


def check_entry_list(event: Event, host: AnyHost) -> None:
    """Refuses entrants or managers that the game can't take."""
    entrants, managers = entry_list_of(event)
    for entrant in entrants:
        host.people.check_members(entrant)
    if event.status != Event.Status.DRAFT and not all(one.group for one in entrants):
        entrants = [replace(one, group="") for one in entrants]  # a latecomer may name a group that was drawn
    host.entry_list(entrants, managers)
