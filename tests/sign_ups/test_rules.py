from datetime import UTC, datetime

import pytest

from common.errors import BadInput
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.sign_up import SignUpRules
from tournaments.hosts.catalogue import host_for
from tournaments.hosts.people import EntryList
from tournaments.services.events.field import shortfall

WINDOW = {"open": True, "opens_at": datetime(2027, 3, 1, 9), "closes_at": datetime(2027, 7, 1, 9)}  # noqa: DTZ001


@pytest.mark.parametrize(
    ("utc", "phase"),
    [((3, 1, 7, 59), "not-yet"), ((3, 1, 8, 0), "open"), ((7, 1, 6, 59), "open"), ((7, 1, 7, 0), "closed")],
)
def test_it_opens_and_closes_by_the_events_clocks(utc, phase):
    assert SignUpRules().changed(WINDOW, "Europe/Berlin").phase(datetime(2027, *utc, tzinfo=UTC)) == phase


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"capacity": 0}, "capacity"),
        ({"capacity": 4097}, "capacity"),
        (WINDOW | {"closes_at": WINDOW["opens_at"]}, "closes_at"),
        ({"questions": [{"text": "Lunch?"}, {"text": " lunch? "}]}, "questions"),
        ({"questions": [{"text": " "}]}, "questions"),
        ({"questions": [{"text": "x" * 201}]}, "questions"),
    ],
)
def test_rules_that_make_no_sense_are_refused(changes, field):
    with pytest.raises(BadInput) as refusal:
        SignUpRules().changed(changes, "UTC")
    assert list(refusal.value.errors) == [f"sign_up.{field}"]


def missing(format_name, size, **options):
    listed = EntryList([NewEntrant(f"P{number}") for number in range(size)])
    return shortfall(host_for(format_name, options), format_name, options, listed)


@pytest.mark.parametrize(
    ("format_name", "size", "options", "more"),
    [
        ("single-elimination", 0, {}, 2),
        ("single-elimination", 5, {}, 0),
        ("champions-league", 35, {}, 1),
        ("round-robin", 1, {"groups": 4}, 7),
        ("league-phase", 13, {}, 3),
        ("cuphead", 0, {}, 1),
        ("world-cup-game", 0, {"mode": "online"}, 2),
    ],
)
def test_a_short_field_lacks_so_many(format_name, size, options, more):
    assert missing(format_name, size, **options) == more


def test_a_field_that_is_too_large_or_has_wrong_options_is_refused_for_that():
    with pytest.raises(BadInput, match="exactly 36 entrants, not 37"):
        missing("champions-league", 37)
    stages = [
        {"name": "Groups", "format": "round-robin"},
        {"name": "Cup", "format": "single-elimination", "from": [{"stage": "Pools", "first": 1, "last": 2}]},
    ]
    with pytest.raises(BadInput, match="Pools"):
        missing("stages", 0, stages=stages)
