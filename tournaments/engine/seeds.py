"""Puts a list of entrants in the order of the seeds that some or all of them were given."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from common.errors import BadInput
from common.text import gettext as _

EntrantT = TypeVar("EntrantT")


def in_seed_order(listed: Sequence[tuple[EntrantT, int | None]], field: str) -> list[EntrantT]:
    """Each gets their seed, and those without one fill the free seeds in order.

    Where everyone has a seed, gaps are closed: 10, 20 and 30 become 1, 2 and 3.
    """
    counts = Counter(seed for _entrant, seed in listed if seed is not None)
    if shared := [seed for seed, count in counts.items() if count > 1]:
        raise BadInput({f"{field}.seed": _("More than one entrant has seed %d.") % shared[0]})
    seeded = {seed: entrant for entrant, seed in listed if seed is not None}
    if len(seeded) == len(listed):
        return [seeded[seed] for seed in sorted(seeded)]
    if (last := max(seeded, default=0)) > len(listed):
        message = _("There is no seed %(seed)d among %(count)d. Give a lower one, or give everyone a seed.")
        raise BadInput({f"{field}.seed": message % {"seed": last, "count": len(listed)}})
    unseeded = (entrant for entrant, seed in listed if seed is None)
    return [seeded[seed] if seed in seeded else next(unseeded) for seed in range(1, len(listed) + 1)]
