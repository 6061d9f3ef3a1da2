"""Results, standings and knockouts at tables of several."""

from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from common.chance import Chance
from common.errors import BadInput
from tests.support.chains import Hall, stage
from tournaments.engine.departures import Leaver
from tournaments.engine.pairing.stage import round_plans
from tournaments.engine.place_ledger import points_at, shares_of
from tournaments.engine.places import PlaceTerms
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.seating.rounds import Pod
from tournaments.engine.simulation import simulate_table


def placed(*sides, **terms):
    """A side is a score, or a score and a place."""
    lines = (Line(side[0], place=side[1]) if isinstance(side, tuple) else Line(side) for side in sides)
    return [
        line.place
        for line in PlaceTerms(**terms).checked(Scoreline(tuple(lines)), [False] * len(sides)).lines
    ]


def play(hall, score_of=lambda entrant: 100 - entrant, matches=None):
    for match in hall.ready() if matches is None else matches:
        lines = (Line() if one in hall.event.leavers else Line(score_of(one)) for one in match.state.entrants)
        scoreline = hall.stage(match.stage).checked(match, Scoreline(tuple(lines)), hall.event.leavers)
        hall.event.record({match: scoreline})
    return hall.pair()


def play_out(hall):
    while hall.ready():
        play(hall)
    return hall


def repeats(hall):
    met = Counter(frozenset(pair) for table in hall.pairs() for pair in combinations(table, 2))
    return met.total() - len(met)


def test_places_follow_from_scores_and_a_tiebreak_splits_level_ones():
    assert placed(12_000, -5, 40, 40) == [1, 4, 2, 2]
    assert placed(12_000, -5, 40, 40, lowest_wins=True) == [4, 1, 2, 2]
    assert placed(9, (7, 3), (7, 2), 1) == placed(9, 7, (7, 2), 1) == placed(9, (7, 3), 7, 1) == [1, 3, 2, 4]
    assert placed((None, 2), (None, 1), (None, 1)) == placed((None, 3), (None, 1), (None, 1)) == [3, 1, 1]


@pytest.mark.parametrize(
    ("sides", "terms", "message"),
    [
        ([(5, 2), (3, 1), (1, 3)], {}, "highest score wins"),
        ([5, None, 1], {}, "everyone’s score"),
        ([(None, 1), (None, 3), (None, 3)], {}, "leave one out"),
        ([(None, 1), (None, 2), (None, 4)], {}, "from 1 to 3"),
        ([2_000_000, 1, 0], {}, "not between"),
        ([9, 7, 7, 1], {"advance": 2}, "Only 2 go on"),
    ],
)
def test_a_result_that_cannot_be_right_is_refused(sides, terms, message):
    with pytest.raises(BadInput, match=message):
        placed(*sides, **terms)


@pytest.mark.parametrize(
    "full", [(3, 2, 1, 0), (1, 0, 0, 0), (10, 5, 2, 0), (5, 4, 3, 0), (8, 4, 1, 0, -2, -9)]
)
def test_a_short_table_pays_the_same_on_average_and_never_more_at_best(full):
    for size in range(2, len(full)):
        points = points_at(full, size)
        assert fmean(points) == pytest.approx(fmean(full))
        assert [full[0], *points, full[-1]] == sorted([full[0], *points, full[-1]], reverse=True)
    assert points_at((3, 2, 1, 0), 3) == (3, 1.5, 0)


def test_a_share_of_the_score_counts_from_the_lowest_if_that_is_negative():
    assert shares_of([50, 30, 20], lowest_wins=False) == [0.5, 0.3, 0.2]
    assert shares_of([20, 0, -10], lowest_wins=False) == [0.75, 0.25, 0]
    assert shares_of([50, 30, 20], lowest_wins=True) == [0.25, 0.35, 0.4]


def test_the_standings_share_level_places_scale_a_short_table_and_split_by_share():
    hall = Hall("pods", 7, rounds=1)
    (a, b, c, d), (e, f, g) = hall.pairs()
    play(hall, {a: 40, b: 25, c: 25, d: 10, e: 60, f: 30, g: 10}.get)
    rows = hall.view.tables(hall.stage(0)).tables[""].rows
    # At three, 60% counts as 45% and 30% as 22.5%.
    assert [(row.entrant, row.rank, row.record.points) for row in rows] == [
        (e, 1, 3), (a, 2, 3), (min(b, c), 3, 1.5), (max(b, c), 3, 1.5), (f, 5, 1.5), (d, 6, 0), (g, 7, 0),
    ]  # fmt: skip
    assert (rows[0].decided_by.criterion, rows[0].decided_by.value) == ("score-share", 0.45)


def test_whoever_sits_out_gets_the_average_and_a_reason():
    hall = play(Hall("pods", 5, rounds=1))
    [bye] = [match for match in hall.matches() if match.state.is_a_bye]
    assert bye.plan.notes == ("no-seat",)
    assert (bye.state.winner, 1, 1.5) in hall.table(0)


@pytest.mark.parametrize(("size", "rounds"), [(16, 5), (24, 7), (28, 9), (30, 3)])
def test_seated_round_by_round_nobody_meets_twice(size, rounds):
    hall = play_out(Hall("pods", size, rounds=rounds))
    assert (hall.event.is_over, hall.event.rounds_in(hall.stage(0)), repeats(hall)) == (True, rounds, 0)


def test_a_tight_plan_outlasts_a_drop_out():
    hall = play(Hall("pods", 16, rounds=5))
    hall.event.leavers[3] = Leaver()
    hall.event.settle_again()
    assert (repeats(play_out(hall)), {len(table) for table in hall.pairs(round=5)}) == (0, {3, 4})


def test_a_tight_plan_outlasts_any_other_first_round():
    hall = Hall("pods", 16, rounds=5)
    hall.event.drop(hall.matches())
    by_hand = [Pod(tuple(range(first, first + 4))) for first in (1, 5, 9, 13)]
    hall.event.add_round(hall.stage(0), round_plans(hall.view, hall.stage(0), 1, by_hand))
    assert repeats(play_out(hall)) == 0


def test_a_repeat_gives_its_reason():
    hall = play(Hall("pods", 8, rounds=2))
    assert all("meet-again" in match.plan.notes for match in hall.matches(round=2))


def test_swiss_seats_the_winners_together():
    hall = play(Hall("pods", 16, rounds=2, pairing="swiss"))
    by_place = zip(*map(sorted, hall.pairs(round=1)), strict=True)
    assert list(map(set, hall.pairs(round=2))) == list(map(set, by_place))


def test_a_final_table_decides_the_top_places():
    hall = play(play(Hall("pods", 12, rounds=2, final_table=4)))
    table = [entrant for entrant, _played, _points in hall.table(0)]
    [final] = hall.ready()
    assert final.state.entrants == tuple(table[:4])
    play(hall, table.index)
    assert list(hall.placings) == [*table[3::-1], *table[4:]]


def test_a_tie_holds_up_the_final_table_only_if_it_decides_who_sits_there():
    for finalists, is_ready in ((4, True), (3, False)):
        hall = Hall("pods", 8, rounds=1, final_table=finalists)
        scores = {one: 40 - 10 * seat for table in hall.pairs(0) for seat, one in enumerate(table)}
        assert bool(play(hall, scores.get).ready()) is is_ready


def test_heats_that_could_be_played_at_once_have_different_tables():
    assert [match.plan.table for match in Hall("heats", 16).matches()] == [1, 2, 3, 4, 1, 2, 1]


def test_stages_that_are_played_at_once_share_no_table():
    hall = Hall.of(
        24,
        stage("Pods", "pods", rounds=1),
        stage("Gold", "heats", ("Pods", 1, 8)),
        stage("Silver", "pods", ("Pods", 9, 20), rounds=1),
        stage("Bronze", "heats", ("Pods", 21, 24)),
        stage("Plate", "heats", ("Gold", 5, 8)),
    )
    play_out(hall)
    tables = [[match.plan.table for match in hall.matches(one.name)] for one in hall.event.stages]
    assert tables == [[1, 2, 3, 4, 5, 6], [1, 2, 1], [3, 4, 5], [6], [7]]


def test_heats_send_the_best_on_and_part_those_from_one_table():
    hall = Hall("heats", 16)
    assert hall.pairs(round=1) == [(1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13)]
    semis = list(map(set, play(hall).pairs(round=2)))
    assert all(len(semi & set(heat)) == 1 for semi in semis for heat in hall.pairs(round=1))
    assert play_out(hall).ranks == [1, 2, 3, 4, 5, 5, 7, 7, *[9] * 4, *[13] * 4]


@pytest.mark.parametrize(("seats", "advance"), [(3, 1), (3, 2), (4, 2), (4, 3), (8, 5)])
def test_any_field_of_heats_ends_with_the_best_on_top(seats, advance):
    for size in range(2, 20):
        hall = play_out(Hall("heats", size, seats=seats, advance=advance))
        assert all(advance < len(table) <= seats for table in hall.pairs()[:-1])
        assert (hall.event.is_over, len(hall.placings), hall.placings[1], hall.ranks[1]) == (True, size, 1, 2)


def test_a_leaver_forfeits_at_their_heat_and_the_others_play_on():
    hall = Hall("heats", 8)
    for entrant in (1, 2, 3, 6):
        hall.event.leavers[entrant] = Leaver()
    hall.event.settle_again()
    assert [match.state.entrants for match in hall.ready()] == [(1, 4, 5, 8)]
    [final] = play(hall).ready()
    assert set(final.state.entrants) == {4, 5, 7}
    assert list(play(hall).placings)[:4] == [4, 5, 7, 8]


def test_pods_and_heats_are_stages_of_a_chain():
    hall = Hall.of(12, stage("Heats", "heats"), stage("Plate", "pods", ("Heats", 7, 12), seats=3, rounds=1))
    assert sorted(one for table in play(hall).pairs("Plate") for one in table) == [7, 8, 9, 10, 11, 12]
    with pytest.raises(BadInput, match="two play each match"):
        Hall.of(8, stage("Pods", "pods"), stage("Top", "round-robin", ("Pods", 1, 4), carry=True))


def test_a_simulated_table_follows_elos_curve():
    chance, runs = Chance("table"), 1500
    places = (simulate_table([1700, 1500, 1500], chance, lowest_wins=True).lines for _ in range(runs))
    assert sum(one.place < other.place for one, other, _third in places) / runs == pytest.approx(
        0.76, abs=0.04
    )
