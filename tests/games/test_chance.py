import hashlib
import math
from collections import Counter

import pytest

from common.chance import Chance


def test_draws_follow_the_documented_hash_so_they_never_change_between_versions():
    root = hashlib.sha256(b'["seed", "lots", 3]').digest()
    words = [int(hashlib.sha256(root + n.to_bytes(8)).hexdigest()[:16], 16) for n in (1, 2)]
    chance = Chance("seed", "lots", 3)
    assert [chance.below(1000), chance.below(1000)] == [word % 1000 for word in words]


def test_keys_that_would_run_together_give_different_draws():
    assert Chance("s", 1, 23).fraction() != Chance("s", 12, 3).fraction()


def test_every_order_of_three_is_about_as_likely():
    counts = Counter(tuple(Chance("s", n).shuffled("abc")) for n in range(6000))
    assert len(counts) == 6
    assert all(880 < count < 1120 for count in counts.values())


def test_poisson_draws_match_the_distribution():
    chance = Chance("s")
    counts = Counter(chance.poisson(1.3) for _ in range(20_000))
    for goals in range(4):
        exact = math.exp(-1.3) * 1.3**goals / math.factorial(goals)
        assert counts[goals] / 20_000 == pytest.approx(exact, abs=0.012)
