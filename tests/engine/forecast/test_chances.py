"""Sampled chances against exact enumeration, which works the match model out afresh from its description."""

import math
import random
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations, product

import pytest

from common.chance import Chance
from tests.support.paper import Paper
from tournaments.engine.forecast.chances import forecast, usual_runs
from tournaments.engine.knockout import THIRD_PLACE_KEY
from tournaments.engine.matches import Status
from tournaments.engine.scores import Scoreline
from tournaments.engine.scoring.terms import Terms

RUNS = 100_000


@cache
def scores(gap, share=1, most=25):
    def goals(lead):
        mean = 1.3 * math.exp(max(-800, min(800, lead)) / 430) * share
        return enumerate(mean**count * math.exp(-mean) / math.factorial(count) for count in range(most + 1))

    return {(home, away): one * other for (home, one), (away, other) in product(goals(gap), goals(-gap))}


@cache
def ahead(gap, share=1):
    return sum(chance for (home, away), chance in scores(gap, share).items() if home > away)


def series(gap, best_of):
    game, found = ahead(gap) / (ahead(gap) + ahead(-gap)), Counter()
    for games in product((True, False), repeat=best_of):
        played = next(
            games[:n] for n in range(best_of + 1) if max(sum(games[:n]), n - sum(games[:n])) > best_of // 2
        )
        found[sum(played), len(played) - sum(played)] += math.prod(game if won else 1 - game for won in games)
    return found


def results_of(paper, match):
    home, away = match.state.entrants
    gap, best_of = paper.ratings[home] - paper.ratings[away], paper.position.best_of
    if best_of > 1:
        return series(gap, best_of)
    if match.plan.group is not None:
        return {score: chance for score, chance in scores(gap).items() if chance > 2e-5}
    from_level = (1 + ahead(gap, 1 / 3) - ahead(-gap, 1 / 3)) / 2
    wins = ahead(gap) + (1 - ahead(gap) - ahead(-gap)) * from_level
    return {(1, 0): wins, (0, 1): 1 - wins}


def every_ending(paper, chance=1.0):
    if ready := paper.ready:
        for score, likelihood in results_of(paper, ready[0]).items():
            yield from every_ending(paper.scored({ready[0]: Scoreline.of(*score)}), chance * likelihood)
    elif tie := paper.blocking_tie:
        for order in permutations(tie):
            yield from every_ending(paper.decide(*order), chance / math.factorial(len(tie)))
    else:
        yield paper.position, chance


def advancers(before, after):
    """Each one's share, by the definitions in docs/forecasts.md."""
    if before.tables is None:
        played = zip(before.matches, after.matches, strict=True)
        winners = {
            new.state.winner
            for old, new in played
            if new.state.status is Status.DONE is not old.state.status and new.plan.key != THIRD_PLACE_KEY
        }
        return dict.fromkeys(winners | after.placed_first(), 1)
    if before.knockout:
        return dict.fromkeys(after.in_knockout, 1)
    tiers = [
        next(filter(None, ({row.entrant for row in tier} - after.disqualified for tier in table.tiers())))
        for table in after.tables.tables.values()
    ]
    return {entrant: 1 / len(top) for top in tiers for entrant in top}


def knockout(*arguments, **options):
    return Paper.drawn("single-elimination", *arguments, **options)


def double(*arguments, **options):
    return Paper.drawn("double-elimination", *arguments, **options)


def last_match_of_four(**options):
    paper = Paper.drawn("round-robin", 4, **options)
    return paper.play("1 0-1 2", "3 1-0 4", "1 2-0 3", "2 0-1 4", "2 1-0 3")


def two_groups_of_three(**options):
    paper = Paper.drawn("groups-knockout", 6, group_size=3, **options)
    return paper.play("1 0-1 2", "2 0-1 3", "4 1-1 5", "5 0-0 6", "4 0-0 6")


def level_runners_up():
    paper = Paper.drawn("groups-knockout", 6, group_size=2, advance=1, best_thirds=1)
    return paper.play("1 1-0 2", "3 1-0 4", "5 1-0 6")


SMALL_EVENTS = {
    "byes and a third place": lambda: knockout(6, third_place=True),
    "best of three, part played": lambda: knockout(5, best_of=3, third_place=True).play("3 2-1 2"),
    "leavers waiting in the bracket": lambda: knockout(6).withdraw(1).withdraw(2, disqualify=True),
    "only third place is left": lambda: knockout(4, third_place=True).play("1 1-0 4", "2 1-0 3", "2 1-0 1"),
    "double elimination of two": lambda: double(2),
    "double elimination with byes": lambda: double(5).play("4 1-0 5"),
    "double elimination with no reset": lambda: double(4, reset=False),
    "leavers who meet in the losers' bracket": lambda: double(6).withdraw(1).withdraw(6),
    "goal difference first": last_match_of_four,
    "head-to-head first": lambda: last_match_of_four(ranking="uefa"),
    "a shared first place": lambda: last_match_of_four(ranking=["points"]),
    "a disqualified leader": lambda: last_match_of_four().withdraw(2, disqualify=True),
    "a deduction": lambda: replace(last_match_of_four(), adjustments={2: -2}),
    "a table of series": lambda: Paper.drawn("round-robin", 3, best_of=5),
    "tables side by side": lambda: Paper.drawn("round-robin", 5, group_size=3, best_of=3),
    "groups and lots": lambda: two_groups_of_three(advance=1),
    "a lone third and lots": level_runners_up,
    "a decision among the thirds": lambda: level_runners_up().decide(4, 6, 2),
    "a lapsed decision among the thirds": lambda: level_runners_up().decide(4, 6, 1),
}


@pytest.mark.parametrize("name", SMALL_EVENTS)
def test_chances_agree_with_exact_enumeration(name):
    paper, wins, advances = SMALL_EVENTS[name](), Counter(), Counter()
    for ended, chance in every_ending(paper):
        first = ended.placed_first()
        wins.update(dict.fromkeys(first, chance / len(first)))
        advances.update({e: chance * share for e, share in advancers(paper.position, ended).items()})
    found = forecast(paper.position, RUNS, "1").chances
    assert sum(chances.win for chances in found.values()) == pytest.approx(1, abs=1e-12)
    for entrant, chances in found.items():
        for sampled, exact in ((chances.win, wins[entrant]), (chances.advance, advances[entrant])):
            four_errors = 4 * math.sqrt(abs(exact * (1 - exact)) / RUNS)
            assert sampled == pytest.approx(exact, abs=four_errors + 3e-4)  # the rarest scores are left out
        assert chances.win <= chances.advance


@pytest.mark.parametrize(("gap", "best_of"), [(120, 1), (-260.5, 1), (2000, 1), (90, 5)])
def test_a_match_is_won_as_often_as_when_a_worker_plays_it(gap, best_of):
    played = [Terms(best_of=best_of).simulate((1500 + gap, 1500), Chance("s", n)) for n in range(3000)]
    paper = replace(knockout(2, best_of=best_of), ratings={1: 1500 + gap, 2: 1500})
    share = sum(scoreline.winning_side == 0 for scoreline in played) / len(played)
    assert forecast(paper.position, RUNS, "1").chances[1].win == pytest.approx(share, abs=0.025)


def test_a_decision_on_a_third_holds_while_its_group_waits_for_lots():
    paper = Paper.drawn("groups-knockout", 6, group_size=3, advance=1, best_thirds=1)
    paper = paper.play("1 1-0 2", "1 1-0 3", "2 0-0 3", "4 1-0 5", "4 1-0 6", "5 0-0 6").decide(5, 2)
    advances = [chances.advance for chances in forecast(paper.position, RUNS, "1").chances.values()]
    assert advances == [1, 0, 0, 1, pytest.approx(0.5, abs=0.01), pytest.approx(0.5, abs=0.01)]


def test_a_seed_repeats_a_forecast_over_any_number_of_chunks():
    position = Paper.drawn("euro-2024", 24).position
    first = forecast(position, 9001, "a")
    assert first == forecast(position, 9001, "a") != forecast(position, 9001, "b")
    assert sum(chances.advance for chances in first.chances.values()) == pytest.approx(16)


def test_a_finished_event_is_exact():
    paper = Paper.drawn("groups-knockout", 8).played_out(random.Random(1))
    final, found = paper.position.matches[-1].state, forecast(paper.position, 7, "1").chances
    semi_finalists = {entrant for match in paper.position.matches[-3:-1] for entrant in match.state.entrants}
    for entrant, chances in found.items():
        assert chances.win == chances.will_win == (entrant == final.winner)
        assert chances.advance == chances.will_advance == (entrant in semi_finalists)


def test_those_who_finish_level_at_the_top_share_the_win():
    found = forecast(Paper.drawn("round-robin", 3).play("1 0-0 2", "1 1-0 3", "2 1-0 3").position, 7, "1")
    assert [(c.win, c.advance, c.will_win) for c in found.chances.values()] == [
        (0.5, 0.5, None),
        (0.5, 0.5, None),
        (0, 0, False),
    ]


def test_a_big_event_gets_fewer_runs_and_no_more_memory_for_more_of_them():
    position = Paper.drawn("round-robin", 40, legs=4).position
    assert usual_runs(position) < usual_runs(knockout(32).position) == 20_000

    def peak_bytes(runs):
        tracemalloc.start()
        forecast(position, runs, "1")
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak

    assert peak_bytes(3000) < 1.2 * peak_bytes(1000) < 100e6
