"""The stand-ins of a game that is one stage of a chain, which may be drawn again after the start."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet

from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.paths import EntrantId, Named, Source
from tournaments.engine.plan import Draw, Entry, StagePlan
from tournaments.engine.stages.rebinding import rebound
from tournaments.models import Entrant, Event
from tournaments.services.entrants.rows import append_entrant, store_seeds


def players_of(event: Event) -> QuerySet[Entrant]:
    return event.entrants.exclude(kind=Entrant.Kind.AUTOMA)


def stand_ins_of(event: Event) -> QuerySet[Entrant]:
    return event.entrants.filter(kind=Entrant.Kind.AUTOMA)


def _placeholder(index: int) -> EntrantId:
    return EntrantId(-2 - index)  # -1 is a latecomer who isn't stored yet


def with_placeholders(draw: Draw, count: int) -> Draw:
    """Add so many stand-ins that aren't stored, so that two plans can be compared whoever those will be."""
    first = len(draw.entries) + 1
    added = (Entry(_placeholder(index), first + index, is_a_stand_in=True) for index in range(count))
    return replace(draw, entries=(*draw.entries, *added))


def store_stand_ins(event: Event, new: Sequence[NewEntrant], plans: Sequence[StagePlan]) -> list[StagePlan]:
    """Return the plans with these in their placeholders' seats."""
    stored: dict[Source, Source] = {
        Named(_placeholder(index)): Named(EntrantId(append_entrant(event, one).pk))
        for index, one in enumerate(new)
    }
    return [rebound(plan, stored) for plan in plans]


def seed_before_stand_ins(latecomer: Entrant) -> None:
    """A stage takes players by their seeds, so the stand-ins keep the last."""
    if others := list(stand_ins_of(latecomer.event).values_list("id", flat=True)):
        latecomer.seed -= len(others)
        store_seeds({pk: seed for seed, pk in enumerate([latecomer.pk, *others], latecomer.seed)})
