"""The example in CONTRIBUTING.md is all that a new kind of stage needs."""

import re
from pathlib import Path

from tests.support.chains import Hall, stage
from tournaments.engine import options
from tournaments.engine.formats import FORMATS, round_robin
from tournaments.engine.formats.stages import chain_format
from tournaments.engine.plan import Fixture


def test_it_plays_in_the_middle_of_a_chain(monkeypatch):
    guide = (Path(__file__).parents[2] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    module = {**vars(options), **vars(round_robin), "Fixture": Fixture}
    exec(re.search(r"Adding a kind of stage.*?```python(.*?)```", guide, re.S)[1], module)
    monkeypatch.setitem(FORMATS, "stages", chain_format([*FORMATS.values(), module["FORMAT"]]))
    hall = Hall.of(
        6,
        stage("Groups", "round-robin"),
        stage("Simul", "simul", ("Groups", 2, 5)),
        stage("Final", "single-elimination", ("Groups", 1, 1), ("Simul", 1, 1)),
    ).play_favourites()
    assert (hall.pairs("Simul"), hall.pairs("Final")) == ([(2, 3), (2, 4), (2, 5)], [(1, 2)])
    assert hall.ranks == [1, 2, 3, 3, 3, 6]
