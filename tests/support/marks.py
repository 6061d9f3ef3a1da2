import os

import pytest


def exhaustive_unless(is_usual):
    """The marks for one case of a test. Whoever asks for more seeds wants every case."""
    return () if is_usual or "CUPBOARD_TEST_SEEDS" in os.environ else pytest.mark.exhaustive
