"""Keeps an event's sign-ups in step with whatever else changes its list."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tournaments.board.sign_ups import takes_managers
from tournaments.engine.names import name_key
from tournaments.models import Participant, SignUp
from tournaments.models.keys import new_key
from tournaments.services.change import Change
from tournaments.services.sign_ups.places import move_up
from tournaments.services.sign_ups.sheets import EventSheet

Status = SignUp.Status


@contextmanager
def keeping_sign_ups(change: Change, *, substituted: int | None = None) -> Iterator[None]:
    """Wrap anything that may add, take off or exchange people. The waiting list then moves up."""
    event = change.event
    if not event.sign_up:
        yield
        return
    before, took_managers = dict(event.participants.values_list("key", "entrant")), takes_managers(event)
    yield
    people = list(event.participants.exclude(key=None).select_related("entrant"))
    if takes_managers(event) != took_managers:  # another game: those who had places are first in the queue
        kept = [person.key for person in people]
        event.sign_ups.filter(key__in=before, status=Status.ENTERED).exclude(key__in=kept).update(
            status=Status.WAITING
        )
    rows = list(event.sign_ups.exclude(status=Status.LEFT))
    _stay_with_their_entrants(rows, before, people, substituted)
    _join_namesakes(rows, before, people)
    move_up(EventSheet(change))


def _stay_with_their_entrants(
    rows: list[SignUp],
    before: Mapping[Any, int | None],
    people: list[Participant],
    substituted: int | None,
) -> None:
    """A team's sign-up passes to its first member, if whoever held it is no longer in that team."""
    now = {person.key: person.entrant_id for person in people}
    first_keys = {
        person.entrant_id: person.key for person in reversed(people) if person.entrant_id != substituted
    }
    moved = [row for row in rows if (entrant := before.get(row.key)) and now.get(row.key) != entrant]
    heirs = [first_keys.get(before[row.key]) for row in moved]
    for row in moved:
        if row.key in now:  # that link is another team's seat now
            row.key = new_key()
            row.save()
    for row, key in zip(moved, heirs, strict=True):
        if key:
            row.key = key
            row.save()


def _join_namesakes(rows: list[SignUp], before: Mapping[Any, int | None], people: list[Participant]) -> None:
    """Someone whom the organiser has just typed in gets that seat, if they signed up and had none."""
    seats, held = {person.key for person in people}, {row.key for row in rows}
    unseated = {name_key(row.name): row for row in rows if row.key not in seats}
    known = {person.entrant_id for person in people if person.key in before or person.key in held} - {None}
    for person in people:
        if (
            person.key not in before
            and person.entrant_id not in known
            and (row := unseated.pop(name_key((person.entrant or person).name), None))
        ):
            person.key, row.status = row.key, Status.ENTERED
            person.save()
            row.save()
