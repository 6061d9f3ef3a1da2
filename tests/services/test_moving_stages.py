"""Stages that are added or removed ahead of one that has begun."""

import pytest

from common.errors import Conflict
from tests.support.chains import stage
from tests.support.cup import Cup
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.mending import change_options
from tournaments.services.pairing.rounds import pair_round

pytestmark = pytest.mark.django_db

TABLE = stage("Table", "swiss", rounds=1, ranking=["points", "scored", "difference"])
GOLD = stage("Gold", "single-elimination", ("Table", 1, 2))
BRONZE = stage("Bronze", "single-elimination", ("Table", 3, 4))
REST = stage("Rest", "swiss", ("Table", 5, 8), rounds=2)
LAST = stage("Last", "single-elimination", ("Rest", 3, 4))


def mend(cup, *stages):
    change_options(cup.id, {"stages": list(stages)}, by=COMMAND_LINE)
    return {one["name"]: one for one in cup.board["stages"]}


def test_a_begun_stage_keeps_its_matches_sit_outs_and_sources_as_others_come_and_go():
    cup = Cup.started("stages", "abcdefgh", stages=[TABLE, GOLD, REST, LAST])
    cup.play("a 4-0 e", "b 4-1 f", "c 4-2 g", "d 4-3 h").play("h 1-0 f")
    adjusted = cup.entrant("h")
    cup.event.adjustments.create(entrant_id=adjusted, stage=2, points=5, reason="Fair play")
    cup.event.entrants.get(pk=adjusted).sit_outs.create(stage=2, round_number=2, kind="bye")
    before = cup.board["stages"][2]["matches"]

    for stages in ([TABLE, GOLD, BRONZE, REST, LAST], [TABLE, REST, LAST], [TABLE, BRONZE, REST, GOLD, LAST]):
        now = mend(cup, *stages)
        assert list(now) == [one["name"] for one in stages]
        assert now["Rest"]["matches"] == before
        assert [source["stage"] for source in now["Last"]["sources"]] == ["Rest"]
        assert now["Rest"]["groups"][0]["standings"][0]["points"] == 3 + 5
        assert [row["stage"] for row in cup.board["sit_outs"]] == [stages.index(REST)]
    with pytest.raises(Conflict, match="“Rest” has begun, so it can't be removed"):
        mend(cup, TABLE, BRONZE)
    told = [
        (entry.before.partition(" (")[0], entry.after.partition(" (")[0])
        for entry in cup.event.history.filter(action="edited")
    ]
    assert sorted(told) == [("", "Bronze"), ("", "Bronze"), ("", "Gold"), ("Bronze", ""), ("Gold", "")]

    pair_round(cup.play_favourites().id, 2, by=COMMAND_LINE, stage_name="Rest")
    assert [name for _rank, name in cup.play_favourites().placings][:5] == list("abcdh")
