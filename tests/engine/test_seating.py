"""Seating a field at tables of several."""

from collections import Counter
from itertools import combinations

import pytest

from tournaments.engine.seating.by_standings import by_standings
from tournaments.engine.seating.designs import design
from tournaments.engine.seating.guests import Guest
from tournaments.engine.seating.mixing import mixed
from tournaments.engine.seating.sizes import table_sizes


def plan(size, rounds, seats=4, clubs=0):
    guests = [Guest(n, club=clubs and 1 + n % clubs) for n in range(size)]
    planned = mixed(guests, rounds, seats, seats - 1, seed=1)
    for one in planned:
        assert sorted([*one.sitting_out, *(n for table in one.tables for n in table)]) == list(range(size))
    return planned


def tables_of(planned):
    return [table for one in planned for table in one.tables]


def repeats(tables):
    met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    return met.total() - len(met)


def spread(people, size):
    counts = Counter(people)
    return max(counts.values(), default=0) - min(counts[n] for n in range(size))


@pytest.mark.parametrize(
    ("players", "seats", "fewest", "sizes"),
    [
        (30, 4, 3, [4] * 6 + [3] * 2),
        (9, 4, 3, [3, 3, 3]),
        (5, 4, 3, [4]),
        (5, 4, 2, [3, 2]),
        (11, 5, 4, [5, 5]),
        (17, 8, 3, [6, 6, 5]),
        (14, 4, 4, [4, 4, 4]),
    ],
)
def test_a_field_is_split_evenly_and_someone_sits_out_only_where_no_split_exists(
    players, seats, fewest, sizes
):
    assert table_sizes(players, seats, fewest) == sizes


@pytest.mark.parametrize(
    ("tables", "seats", "rounds"),
    [(3, 3, 4), (4, 4, 5), (6, 4, 7), (7, 4, 9), (8, 4, 9), (9, 5, 9), (10, 4, 13)],
)
def test_a_design_seats_everyone_in_each_round_with_no_repeat(tables, seats, rounds):
    found = design(tables, seats)
    assert [sorted(n for table in one for n in table) for one in found] == [[*range(tables * seats)]] * rounds
    assert repeats(table for one in found for table in one) == 0


def test_at_fours_nobody_meets_twice_and_short_tables_and_starts_are_shared():
    for size, rounds in [
        (16, 5),
        (20, 5),
        (24, 5),
        (28, 6),
        (32, 7),
        *((n, 3) for n in (*range(20, 44), 199)),
    ]:
        tables = tables_of(plan(size, rounds))
        assert repeats(tables) == 0, size
        assert spread((n for table in tables if len(table) < 4 for n in table), size) <= 1, size
        assert spread((table[0] for table in tables), size) <= 1, size


def test_twelve_players_repeat_no_more_than_they_must():
    # A table of four, drawn from three earlier tables, holds at least one pair from one of them.
    assert repeats(tables_of(plan(12, 2))) == 3


def test_nobody_sits_out_twice_before_everyone_has_once():
    resting = [n for one in plan(5, 7) for n in one.sitting_out]
    assert (sorted(resting[:5]), len(set(resting[5:]))) == ([0, 1, 2, 3, 4], 2)


def test_clubs_are_kept_apart_at_no_cost_in_repeats():
    tables = tables_of(plan(30, 3, clubs=6))
    assert repeats(tables) == 0
    assert all(len({n % 6 for n in table}) == len(table) for table in tables)


def test_by_the_standings_people_move_only_to_avoid_a_repeat_and_then_the_least_far():
    def seated(met):
        guests = [Guest(n, points=11 - n, met=met.get(n, {})) for n in range(11)]
        return [sorted(table) for table in by_standings(guests, 4, 3, seed=1).tables]

    assert seated({}) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10]]
    assert seated({0: {3: 1}, 3: {0: 1}}) == [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10]]
