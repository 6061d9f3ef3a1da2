from datetime import UTC, datetime

import pytest
from django.template.loader import render_to_string
from django.utils import timezone


@pytest.mark.parametrize(
    ("ends_at", "shown"),
    [
        ("2026-12-03T19:25:07Z", "25:07"),
        ("2026-12-03T21:30:00+01:00", "90:00"),
        ("2026-12-03T19:00:01Z", "0:01"),
        ("2026-12-03T19:00:00Z", "Time"),
        ("2026-12-03T18:00:00Z", "Time"),
    ],
)
def test_the_timer_reads_without_a_script(monkeypatch, ends_at, shown):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 12, 3, 19, 0, 0, 400_000, UTC))
    assert f">{shown}</span>" in render_to_string("pages/_timer.html", {"ends_at": ends_at})


def test_no_timer_shows_nothing():
    assert render_to_string("pages/_timer.html", {"ends_at": None}).strip() == ""
