"""Plans rounds so that people meet again as little as possible."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from tournaments.engine.paths import EntrantId
from tournaments.engine.seating.designs import Round, design, shifted
from tournaments.engine.seating.guests import Guest
from tournaments.engine.seating.search import Search
from tournaments.engine.seating.sizes import table_sizes
from tournaments.engine.seating.starts import with_seats_rotated

# A small field gets further attempts, but only the cheap ones that share its short tables or part its clubs.
_SMALL_FIELD, _FULL_ATTEMPTS, _MOST_ATTEMPTS = 64, 2, 8


class SeatedRound(NamedTuple):
    tables: list[list[EntrantId]]  # each from its starting seat on
    sitting_out: list[EntrantId]  # for want of a seat


def mixed(
    guests: Sequence[Guest],
    rounds: int,
    seats: int,
    fewest: int,
    seed: int,
    planned: Sequence[Sequence[Sequence[EntrantId]]] = (),
) -> list[SeatedRound]:
    """Seat so many rounds. What was `planned` for them is kept, where nothing is better."""
    playing, sitting_out = who_plays(guests, rounds, seats, fewest)
    sizes, best = table_sizes(len(guests), seats, fewest), None
    for attempt, outline in enumerate(_outlines(guests, rounds, sizes, planned)):
        fitted = [_fitted(tables, players, sizes) for tables, players in zip(outline, playing, strict=True)]
        search = Search(guests, fitted, seats, seed + attempt)
        search.avoid_repeats()
        if best is None or search.faults().repeats <= best.faults().repeats:
            search.share_short_tables()
            search.part_clubs()
            best = search if best is None else min(best, search, key=Search.faults)
        if best.is_faultless() or (attempt >= _FULL_ATTEMPTS and (planned or best.faults().repeats)):
            break
    assert best
    return seated_rounds(guests, best.rounds, sitting_out)


def refitted(
    guests: Sequence[Guest], tables: Sequence[Sequence[EntrantId]], seats: int, fewest: int, seed: int
) -> SeatedRound:
    """Fit one round's tables to these guests. Others move only to even the tables, or to avoid a repeat."""
    [playing], sitting_out = who_plays(guests, 1, seats, fewest)
    number = {guest.id: index for index, guest in enumerate(guests)}
    kept = [[number[one] for one in table if one in number] for table in tables]
    search = Search(guests, [_fitted(kept, playing, table_sizes(len(guests), seats, fewest))], seats, seed)
    search.avoid_repeats()
    return seated_rounds(guests, search.rounds, sitting_out)[0]


def who_plays(
    guests: Sequence[Guest], rounds: int, seats: int, fewest: int
) -> tuple[list[list[int]], list[list[int]]]:
    """Return who plays each round and who sits out: the last in the list, of those who have done so least."""
    sat_out, playing, sitting_out = [guest.sat_out for guest in guests], [], []
    present, spare = range(len(guests)), len(guests) - sum(table_sizes(len(guests), seats, fewest))
    for _round in range(rounds):
        resting = sorted(present, key=lambda index: (sat_out[index], -index))[:spare]
        for index in resting:
            sat_out[index] += 1
        playing.append([index for index in present if index not in resting])
        sitting_out.append(resting)
    return playing, sitting_out


def seated_rounds(
    guests: Sequence[Guest], rounds: Sequence[Round], sitting_out: Sequence[Sequence[int]]
) -> list[SeatedRound]:
    rotated = with_seats_rotated(rounds, [guest.starts for guest in guests])
    return [
        SeatedRound(
            [[guests[one].id for one in table] for table in tables], [guests[one].id for one in resting]
        )
        for tables, resting in zip(rotated, sitting_out, strict=True)
    ]


def _outlines(
    guests: Sequence[Guest],
    count: int,
    sizes: Sequence[int],
    planned: Sequence[Sequence[Sequence[EntrantId]]],
) -> Iterator[list[Round]]:
    """Yield seatings to start from. They may have too many players or too few."""
    if planned:
        number = {guest.id: index for index, guest in enumerate(guests)}
        kept = [[[number[one] for one in table if one in number] for table in tables] for tables in planned]
        yield [*kept, *[[]] * count][:count]
    # Clubmates go in one column, where they never meet. Without clubs, so do the best seeds.
    clubs = Counter(guest.club for guest in guests if guest.club)
    first = {club: rank for rank, (club, _size) in enumerate(clubs.most_common())}
    order = sorted(range(len(guests)), key=lambda index: first.get(guests[index].club, len(first)))
    tables, seats = len(sizes), sizes[0]
    again = [shifted(tables, seats, count)] * (1 if len(guests) > _SMALL_FIELD else _MOST_ATTEMPTS)
    for rounds in filter(None, (design(tables, seats), *again)):
        chosen = islice(cycle(rounds), count)
        yield [[[order[point] for point in table if point < len(order)] for table in own] for own in chosen]


def _fitted(tables: Round, playing: Sequence[int], sizes: Sequence[int]) -> Round:
    """Return these tables with just those players, and of these sizes."""
    present = set(playing)
    kept = sorted(([one for one in table if one in present] for table in tables), key=len, reverse=True)
    fitted = [table[:size] for table, size in zip([*kept, *[[]] * len(sizes)], sizes, strict=False)]
    spare = iter(sorted(present.difference(*fitted)))
    return [[*table, *islice(spare, size - len(table))] for table, size in zip(fitted, sizes, strict=True)]
