"""Small steps on entrants' rows that several services share."""

from collections.abc import Mapping

from django.db.models import F, Max

from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant
from tournaments.hosts.catalogue import people_of
from tournaments.models import Entrant, Event

# Unique numbers can't be swapped in place, so they are first moved this far out of the way.
PARKED = 1_000_000


def entrant_row(
    event: Event, new: NewEntrant, *, number: int, seed: int, row: Entrant | None = None
) -> Entrant:
    """Fills in a row, new or given, without saving it."""
    row = row or Entrant(event=event)
    row.number, row.seed, row.name, row.name_key = number, seed, new.name, name_key(new.name)
    row.kind, row.rating, row.given_group, row.club = new.kind, new.rating, new.group, new.club
    row.title, row.fide_id = new.title, new.fide_id
    row.has_members = bool(new.members) and people_of(event).has_teams
    return row


def as_new_entrant(entrant: Entrant) -> NewEntrant:
    return NewEntrant(
        entrant.name,
        entrant.kind,
        entrant.given_group,
        entrant.rating,
        club=entrant.club,
        title=entrant.title,
        fide_id=entrant.fide_id,
    )


def describe_entrant(entrant: Entrant) -> str:
    rating = "" if entrant.rating is None else f"{entrant.rating:g}"
    details = ", ".join(
        filter(
            None,
            [
                entrant.title,
                f"FIDE {entrant.fide_id}" if entrant.fide_id else "",
                entrant.club,
                entrant.given_group,
                rating,
                "" if entrant.kind == Entrant.Kind.HUMAN else entrant.kind,
            ],
        )
    )
    return f"{entrant.name} ({details})" if details else entrant.name


def store_seeds(seeds: Mapping[int, int]) -> None:
    Entrant.objects.filter(pk__in=seeds).update(seed=F("seed") + PARKED)
    Entrant.objects.bulk_update(
        [Entrant(pk=pk, seed=seed) for pk, seed in seeds.items()], ["seed"], batch_size=200
    )


def append_entrant(event: Event, new: NewEntrant) -> Entrant:
    last = event.entrants.aggregate(number=Max("number", default=0), seed=Max("seed", default=0))
    entrant = entrant_row(event, new, number=last["number"] + 1, seed=last["seed"] + 1)
    entrant.save()
    return entrant
