"""Orders each table's seats, so that the starting seat goes round."""

from collections import deque
from collections.abc import Sequence

from tournaments.engine.seating.designs import Round

_MOST_ASKED = 200  # players, in looking for one who can take over a start


def with_seats_rotated(rounds: Sequence[Round], starts_so_far: Sequence[int]) -> list[Round]:
    """After the starter come those who have sat latest so far."""
    starters = _starters([table for tables in rounds for table in tables], list(starts_so_far))
    lateness = [0.0] * len(starts_so_far)
    rotated: list[Round] = []
    for tables in rounds:
        rotated.append([])
        for table in tables:
            first = starters.popleft()
            order = [first, *sorted((one for one in table if one != first), key=lambda one: -lateness[one])]
            for seat, one in enumerate(order):
                lateness[one] += seat - (len(order) - 1) / 2
            rotated[-1].append(order)
    return rotated


def _starters(tables: Sequence[Sequence[int]], starts: list[int]) -> deque[int]:
    """Each table's start goes to whoever has had fewest, if need be by handing others' starts on."""
    starters: list[int] = []
    started_by: list[list[int]] = [[] for _one in starts]
    fair_share = (sum(starts) + len(tables)) // len(starts)
    for number, table in enumerate(tables):
        takes_over = dict.fromkeys(table, number)
        asked = list(table)
        for one in asked:
            if starts[one] < max(fair_share, 1) or len(asked) > _MOST_ASKED:
                break
            for earlier in started_by[one]:
                asked += (mates := [mate for mate in tables[earlier] if mate not in takes_over])
                takes_over |= dict.fromkeys(mates, earlier)
        chosen = min(asked, key=starts.__getitem__)
        starts[chosen] += 1
        while (taken := takes_over[chosen]) != number:
            started_by[chosen].append(taken)
            starters[taken], chosen = chosen, starters[taken]
            started_by[chosen].remove(taken)
        started_by[chosen].append(number)
        starters.append(chosen)
    return deque(starters)
