import os

import pytest


def exhaustive_unless(is_usual):
    """The marks for one case of a test. Whoever asks for more seeds wants every case."""
    return () if is_usual or "CUPBOARD_TEST_SEEDS" in os.environ else pytest.mark.exhaustive


def exhaustive(*cases):
    """Cases of a parametrised test that `make test` leaves out. A tuple gives several arguments."""
    return [
        pytest.param(*(case if isinstance(case, tuple) else [case]), marks=exhaustive_unless(False))
        for case in cases
    ]


def seeds(count, *, usual):
    """The first `count` seeds, of which `make test` tries the first few."""
    return [*range(usual), *exhaustive(*range(usual, count))]
