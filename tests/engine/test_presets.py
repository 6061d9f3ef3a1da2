import csv
import re

import pytest

from tests.support.shared import shared
from tournaments.engine.formats import FORMATS
from tournaments.engine.paths import BestThird
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.thirds import allocate

SIZES = {
    **dict.fromkeys([f"world-cup-{year}" for year in (1986, 1990, 1994)], 24),
    **dict.fromkeys([f"world-cup-{year}" for year in range(1998, 2023, 4)], 32),
    "world-cup-2026": 48,
    **dict.fromkeys(
        ["womens-world-cup-2015", "womens-world-cup-2019", "euro-2016", "euro-2020", "euro-2024"], 24
    ),
}


def stages_of(name):
    return FORMATS[name].plan(Draw(tuple(Entry(n, n) for n in range(1, SIZES[name] + 1)), "seed"), {})


def code(source):
    return f"3{''.join(source.groups)}" if isinstance(source, BestThird) else f"{source.place}{source.group}"


@pytest.mark.parametrize("name", SIZES)
def test_a_preset_has_the_real_number_of_matches_and_points_for_a_win(name):
    groups, knockout = stages_of(name)
    real_matches = 51 if name.startswith("euro") else {24: 52, 32: 64, 48: 104}[SIZES[name]]
    assert len(groups.matches) + len(knockout.matches) == real_matches
    assert groups.rules.table.points.win == (2 if name[-4:] < "1994" else 3)


@pytest.mark.parametrize("name", SIZES)
def test_a_preset_has_the_real_bracket_and_table_of_thirds(name):
    sections = shared("football/brackets.md").read_text().split("\n## ")
    [real] = [section for section in sections if name in section.splitlines()[0].split(", ")]
    _groups, knockout = stages_of(name)
    opening = [match.sources for match in knockout.matches if match.round == 1]
    assert [tuple(map(code, pair)) for pair in opening] == re.findall(r": (\d[A-Z]+) v (\d[A-Z]+)", real)
    slots = {code(one): other.slot for one, other in opening if isinstance(other, BestThird)}
    table = re.search(r"third-place/\S+csv", real)
    assert bool(table) == bool(slots)
    for row in csv.DictReader(shared(f"football/{table[0]}").read_text().splitlines()) if table else ():
        allocation = allocate(row.pop("qualified_groups"), knockout.rules.entry.thirds)
        assert {winner: f"3{allocation[slot]}" for winner, slot in slots.items()} == row
