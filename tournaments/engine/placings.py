"""The final order of everyone in an event."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tournaments.engine.paths import EntrantId
from tournaments.engine.resolver import LiveMatch, Status

_IN_KNOCKOUT, _IN_TABLE, _DISQUALIFIED = range(3)


def place_everyone(
    entrants: Sequence[EntrantId],
    table_ranks: Mapping[EntrantId, int],
    knockout: Sequence[LiveMatch],
    disqualified: Iterable[EntrantId],
    *,
    best_place: int = 0,
) -> list[tuple[int, EntrantId]]:
    """Order by how far each got in the knockout, then by place in their table. Equals share a rank.

    Nobody counts as having got further than `best_place`.
    """
    standing: dict[EntrantId, tuple[int, ...]] = {
        entrant: (_IN_TABLE, table_ranks.get(entrant, 0)) for entrant in entrants
    }
    if table_ranks and not any(match.state.status is Status.DONE for match in knockout):
        knockout = []  # it never began, so the tables know more
    losses: Counter[EntrantId] = Counter()
    for match in knockout:  # in playing order, so that each entrant's last match counts
        state, place = match.state, match.plan.assured_place or 0
        for entrant in state.entrants:
            won = entrant == state.winner
            beaten = state.status is Status.DONE and not won
            losses[entrant] += beaten
            standing[entrant] = (
                _IN_KNOCKOUT,
                max(place - won, best_place),
                beaten,
                0 if beaten else losses[entrant],
            )
    standing |= dict.fromkeys(disqualified, (_DISQUALIFIED,))
    placings: list[tuple[int, EntrantId]] = []
    for position, entrant in enumerate(sorted(entrants, key=standing.__getitem__), 1):
        level = placings and standing[placings[-1][1]] == standing[entrant]
        placings.append((placings[-1][0] if level else position, entrant))
    return placings
