"""The arrays and the plain engine are given the same results, and must rank and qualify alike."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from tests.support.chains import Hall
from tests.support.marks import exhaustive_unless
from tests.support.paper import Paper
from tournaments.engine.criteria import REAPPLY, is_head_to_head
from tournaments.engine.forecast.endings import MEASURES
from tournaments.engine.forecast.groups import groups_of
from tournaments.engine.forecast.places import split
from tournaments.engine.forecast.position import Position
from tournaments.engine.forecast.qualifiers import Qualifiers
from tournaments.engine.formats import FORMATS
from tournaments.engine.named_rankings import NAMED_RANKINGS
from tournaments.engine.paths import BYE, TableSource
from tournaments.engine.ranking import Verdict
from tournaments.engine.scores import Scoreline

PRESETS = [name for name in FORMATS if name[-4:].isdigit()]
USUAL_PRESETS = ["euro-2024", "womens-world-cup-2019", *(f"world-cup-{year}" for year in (1990, 2022, 2026))]


def in_a_mess(paper, picker):
    """Part played, with forfeits, adjustments and leavers."""
    paper = paper.at_random(picker.sample(paper.ready, len(paper.ready) // 3), picker, forfeits=0.15)
    adjusted, withdrawn, struck = picker.sample(list(paper.ratings), 3)
    paper = replace(paper, adjustments={adjusted: picker.choice([-3, -1, 0.5, 1])})
    paper = paper.withdraw(withdrawn) if picker.random() < 0.5 else paper
    return paper.withdraw(struck, strike=True) if picker.random() < 0.5 else paper


def same_endings(paper, runs, most_goals=1):
    """The groups, their endings as arrays, and the same endings on paper."""
    groups, rng = groups_of(paper.position), np.random.default_rng(1)
    scores = {
        name: rng.integers(0, most_goals + 1, (2, len(group.card.fixtures), runs))
        for name, group in groups.items()
    }
    fixtures = {name: [match for match in paper.ready if match.plan.group == name] for name in groups}
    papers = [
        paper.scored(
            {
                match: Scoreline.of(*scores[name][:, row, run].tolist())
                for name in groups
                for row, match in enumerate(fixtures[name])
            }
        )
        for run in range(runs)
    ]
    return groups, [group.card.ended(*scores[name]) for name, group in groups.items()], papers


def check_ranking(paper, runs, most_goals=1):
    groups, [endings], papers = same_endings(paper, runs, most_goals)
    members = groups[""].card.members
    ranks = [{row.entrant: row.rank for row in ended.position.tables.tables[""].rows} for ended in papers]
    expected = np.array([[by_entrant[entrant] - 1 for by_entrant in ranks] for entrant in members])
    assert groups[""].rank(endings, len(members)).tolist() == expected.tolist()
    assert (groups[""].rank(endings, 1) == 0).tolist() == (expected == 0).tolist()
    return {
        row.decided_by.criterion
        for p in papers
        for row in p.position.tables.tables[""].rows
        if row.decided_by
    }


@pytest.mark.parametrize(
    ("options", "suits"),
    [({}, True), ({"sport": "football"}, True), ({"sport": "rugby"}, False), ({"ranking": "ittf"}, False)],
)
def test_the_arrays_take_only_the_sport_and_the_criteria_that_they_restate(options, suits):
    assert Position(Hall("round-robin", 4, **options).view, {}).suits_the_arrays is suits


@pytest.mark.parametrize(
    "ranking",
    [
        pytest.param(name, marks=exhaustive_unless(name not in ("bundesliga", "serie-a", "fiba")))
        for name, ranking in NAMED_RANKINGS.items()
        if set(ranking.criteria) <= {*MEASURES, REAPPLY} and name != "esports"
    ],
)
def test_named_rankings(ranking):
    picker = random.Random(ranking)
    deciders = check_ranking(Paper.drawn("round-robin", 5, ranking=ranking), 150)
    deciders |= check_ranking(Paper.drawn("round-robin", 4, ranking=ranking, legs=2), 100, most_goals=2)
    for legs in (1, 2):
        deciders |= check_ranking(
            in_a_mess(Paper.drawn("round-robin", 6, ranking=ranking, legs=legs), picker), 40
        )
    assert any(map(is_head_to_head, deciders)) or (ranking == "league-phase" and "away-wins" in deciders)


@pytest.mark.parametrize("criterion", MEASURES)
def test_each_criterion_after_points(criterion):
    paper = Paper.drawn("round-robin", 6, legs=2, ranking=["points", criterion], points=[0.3, 0.1, -0.1])
    check_ranking(in_a_mess(paper, random.Random(criterion)), 30, most_goals=2)


def test_any_list_of_criteria():
    picker = random.Random(1)
    mini_table = [key for key in MEASURES if is_head_to_head(key)]
    for _ in range(40):
        steps = picker.choices([*MEASURES, *mini_table * 2, *[REAPPLY] * 8], k=picker.randint(1, 6))
        ranking = [*picker.choice([[], ["points"], ["wins"]]), picker.choice(mini_table), *steps]
        check_ranking(in_a_mess(Paper.drawn("round-robin", 7, ranking=ranking), picker), 15)


def test_a_decision_counts_in_just_the_runs_that_leave_its_entrants_level():
    pairs = [Verdict({one: 2, other: 1}) for one, other in combinations(range(1, 5), 2)]
    verdicts = (*pairs, Verdict({1: 1, 2: 1, 3: 0}), Verdict({3: 1, 4: 2}), Verdict({2: 1, 4: 1}))
    paper = replace(Paper.drawn("round-robin", 4, ranking=["points"]), verdicts=verdicts)
    assert check_ranking(paper, 200) == {"decision"}


def test_a_long_table_is_split_as_a_short_one_is():
    values, tiers = np.random.default_rng(1).integers(0, 4, (2, 100, 3))
    places = (tiers[:, None] > tiers[None, :]).sum(axis=1)
    keys = tiers * 10 - values
    assert split(places, values).tolist() == (keys[:, None] > keys[None, :]).sum(axis=1).tolist()


def check_qualifiers(paper, runs):
    groups, endings, papers = same_endings(paper, runs, most_goals=3)
    qualifiers = Qualifiers(paper.position, groups, endings, np.random.default_rng(1))
    sources = [
        s for match in paper.position.knockout for s in match.plan.sources if isinstance(s, TableSource)
    ]
    entrants, exact = [*paper.ratings, BYE], 0
    for run, ended in enumerate(papers):
        found = {source: entrants[qualifiers.at(source)[run]] for source in sources}
        standing = [entrant for entrant in found.values() if entrant is not BYE]
        assert len(set(standing)) == len(standing)
        for source, entrant in found.items():
            if (hopefuls := ended.position.tables.hopefuls(source)) is not None:
                assert entrant in (hopefuls or {BYE})
                exact += len(hopefuls) <= 1
    assert exact > runs * len(sources) / 2


@pytest.mark.parametrize(
    "preset", [pytest.param(name, marks=exhaustive_unless(name in USUAL_PRESETS)) for name in PRESETS]
)
def test_presets_send_the_same_teams_to_the_same_lines(preset):
    size = 48 if "2026" in preset else 32 if preset.startswith("world") and preset[-4:] >= "1998" else 24
    check_qualifiers(Paper.drawn(preset, size), 20)


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (12, {"best_thirds": 1}),
        (20, {"best_thirds": 3, "ranking": ["points", "sonneborn-berger", "scored", "difference"]}),
        (11, {"groups": 4, "best_thirds": 3}),
        (9, {"groups": 3, "best_thirds": 3}),
        (15, {"groups": 3, "advance": 1, "best_thirds": 2, "ranking": "la-liga"}),
    ],
)
def test_best_thirds_without_a_table_and_with_leavers(size, options):
    paper, picker = Paper.drawn("groups-knockout", size, **options), random.Random(size)
    for each in (paper, paper.withdraw(1).withdraw(2, strike=True), in_a_mess(paper, picker)):
        check_qualifiers(each, 25)
