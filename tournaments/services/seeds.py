"""Replaces an event's random seed before anything is drawn from one that others may know."""

from common.chance import new_seed, seed_hash
from tournaments.models import Event


def is_seed_known(event: Event) -> bool:
    """Whether the seed may have been published, or follows from one that was."""
    if event.status == Event.Status.FINISHED:
        return True
    # Release 0.1.0 replaced a chosen seed with this hash of it.
    return any(event.random_seed == seed_hash(f"after {seed}") for seed in event.earlier_seeds[-1:])


def replace_seed(event: Event) -> None:
    """Give the event a random seed, even if its last was chosen, and keep the last for the record."""
    event.earlier_seeds.append(event.random_seed)
    event.random_seed = new_seed()
