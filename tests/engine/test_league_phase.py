"""The league phase's draw, and the Champions League's bracket."""

from collections import Counter

import pytest

from common.errors import BadInput
from tests.support.chains import Hall

# Each pot's associations, in a field as crowded as a real one.
ASSOCIATIONS = "EEESSGGIF" + "ESSIIGPPB" + "ESINNFCOH" + "EGFBDTKAZ"


def opponents(hall):
    found = {entry.id: [] for entry in hall.entries}
    for home, away in hall.pairs(0):
        found[home].append((away, "home"))
        found[away].append((home, "away"))
    return found


@pytest.mark.parametrize("seed", range(8))
def test_the_draw_keeps_uefas_rules_and_fills_eight_matchdays(seed):
    hall = Hall("champions-league", 36, clubs=ASSOCIATIONS, seed=str(seed))
    for own, met in opponents(hall).items():
        assert sorted(((other - 1) // 9, where) for other, where in met) == [
            (pot, where) for pot in range(4) for where in ("away", "home")
        ]
        assert len({other for other, _where in met}) == 8
        associations = Counter(ASSOCIATIONS[other - 1] for other, _where in met)
        assert ASSOCIATIONS[own - 1] not in associations
        assert max(associations.values()) <= 2
    for number in range(1, 9):
        assert sorted(one for pair in hall.pairs(0, round=number) for one in pair) == list(range(1, 37))


def test_the_draw_follows_the_seed():
    one, again, other = (Hall("league-phase", 16, seed=seed).pairs() for seed in "aab")
    assert one == again != other


@pytest.mark.parametrize(
    ("size", "pots", "each"), [(36, 6, 1), (12, 3, 1), (12, 2, 3), (15, 3, 2), (6, 1, 4)]
)
def test_other_pots_give_everyone_their_opponents_and_as_many_home_matches_as_away(size, pots, each):
    for met in opponents(Hall("league-phase", size, pots=pots, opponents_per_pot=each)).values():
        assert Counter((other - 1) // (size // pots) for other in dict(met)) == dict.fromkeys(
            range(pots), each
        )
        assert abs(2 * sum(where == "home" for _other, where in met) - pots * each) == pots * each % 2


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [(18, {}, "equal size"), (8, {}, "nobody has 2"), (12, {"opponents_per_pot": 1}, "even number")],
)
def test_pots_that_cannot_be_drawn_are_refused(size, options, words):
    with pytest.raises(BadInput, match=words):
        Hall("league-phase", size, **options)


@pytest.mark.parametrize("seed", "abc")
def test_the_play_off_and_the_bracket_follow_the_pairs_of_places(seed):
    hall = Hall("champions-league", 36, seed=seed).play_favourites()
    pair_of = {entrant: place // 2 + 1 for place, (entrant, _played, _points) in enumerate(hall.table(0))}
    lines, met = {entrant: {pair} for entrant, pair in pair_of.items()}, []
    for match in (match for match in hall.matches(1) if match.plan.leg != 1):
        met.append(tuple(min(lines[side]) for side in match.state.entrants))  # the host first
        lines[match.state.winner] = set.union(*(lines[side] for side in match.state.entrants))
    rounds = [sorted(met[start:stop]) for start, stop in ((0, 8), (8, 16), (16, 20), (20, 22), (22, 23))]
    assert rounds == [
        sorted([(5, 12), (6, 11), (7, 10), (8, 9)] * 2),
        sorted([(1, 8), (2, 7), (3, 6), (4, 5)] * 2),
        sorted([(1, 4), (2, 3)] * 2),
        [(1, 2)] * 2,
        [(1, 1)],
    ]
    assert hall.ranks == [1, 2, 3, 3, *[5] * 4, *[9] * 8, *[17] * 8, *range(25, 37)]
