"""Writes what is noted or dealt in a game."""

from tournaments.hosts.base import Facts
from tournaments.models import EntrantFact


def store_facts(facts: Facts, stage: int = 0) -> None:
    """None takes one back. `stage` is that of the game which they belong to."""
    prefix = EntrantFact.prefix(stage)
    for entrant, values in facts.items():
        EntrantFact.objects.filter(entrant_id=entrant, name__in=[prefix + name for name in values]).delete()
    EntrantFact.objects.bulk_create(
        EntrantFact(entrant_id=entrant, name=prefix + name, value=value)
        for entrant, values in facts.items()
        for name, value in values.items()
        if value is not None
    )
