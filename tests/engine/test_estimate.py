from datetime import timedelta

import pytest

from tournaments.engine.formats import FORMATS
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.stages.estimate import estimate
from tournaments.engine.stages.ready_made import READY_MADE

HOUR = timedelta(hours=1)


def figures(stages, size, tables=100):
    draw = Draw(tuple(Entry(EntrantId(seed), seed) for seed in range(1, size + 1)), "seed")
    return estimate(FORMATS["stages"].plan(draw, {"stages": stages}), tables=tables, match_length=HOUR)


@pytest.mark.parametrize("name", READY_MADE)
def test_a_ready_made_chain_fits_every_field_from_its_smallest(name):
    chain = READY_MADE[name]
    for size in (*range(chain.fewest_entrants, 35), 64):
        found = figures(chain.stages(size), size, tables=1)
        assert found.duration == found.matches * HOUR
        assert found.fewest_matches >= 1


@pytest.mark.parametrize(
    ("name", "size", "entrants", "matches", "fewest", "hours"),
    [
        # A group of four has 6 matches in 3 rounds, and a knockout one match fewer than entrants.
        ("cups", 16, [16, 8, 8], [24, 7, 7], 3 + 1, 3 + 3),
        # Eight need 2 × 8 − 2 matches in 6 rounds. The third and fourth of a pool go home.
        ("pools", 16, [16, 8], [24, 14], 3, 3 + 6),
        # Eleven play 4 rounds of 5 matches, and someone has a bye.
        ("swiss", 11, [11, 8, 4], [20, 12, 3], 3, 4 + 3 + 2),
        ("second-groups", 8, [8, 4, 2], [12, 4, 1], 3, 3 + 2 + 1),
        # The plate runs beside the cup's later rounds.
        ("plate", 16, [16, 8], [15, 7], 2, 4),
        # Whoever has a bye and then loses is in no plate.
        ("plate", 12, [12, 4], [11, 3], 1, 4),
        ("qualifiers", 20, [8, 16], [4, 15], 1, 1 + 4),
        ("play-offs", 6, [6, 4], [15, 3], 5, 5 + 2),
        # Thirty sit at 8 tables for 3 rounds. Eight play two heats and a final table.
        ("pods", 30, [30, 8], [24, 3], 3, 3 + 2),
        # Sixteen play 4 + 2 + 1 heats, and the first round's losers 2 + 1 beside them.
        ("heats", 16, [16, 8], [7, 3], 2, 3),
    ],
)
def test_the_figures_of_a_chain(name, size, entrants, matches, fewest, hours):
    found = figures(READY_MADE[name].stages(size), size)
    assert [(stage.entrants, stage.matches) for stage in found.stages] == [
        *zip(entrants, matches, strict=True)
    ]
    assert (found.fewest_matches, found.duration) == (fewest, hours * HOUR)


@pytest.mark.parametrize(
    ("format_name", "options", "size", "expected"),
    [
        ("single-elimination", {"legs": 2}, 4, (5, 0, 2, 3)),
        ("single-elimination", {"places": 8}, 8, (12, 0, 3, 3)),
        ("double-elimination", {}, 4, (6, 1, 2, 4)),
        ("league-phase", {"pots": 2}, 8, (16, 0, 4, 4)),
    ],
)
def test_legs_places_and_second_lives_count(format_name, options, size, expected):
    found = figures([{"name": "Only", "format": format_name, "options": options}], size)
    assert (found.matches, found.spare_matches, found.fewest_matches, found.duration / HOUR) == expected
