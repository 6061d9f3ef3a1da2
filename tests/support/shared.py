"""The reference data that may lie beside the checkout. None of it is in the repository."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def shared(path):
    found = ROOT.parent / "shared" / path
    if not found.exists():
        pytest.skip(f"the reference data ../shared/{path} is not beside this checkout")
    return found
