"""After the start, a chain with a game in it changes as any other does, but for a game that has begun."""

from decimal import Decimal

import pytest
from django.urls import reverse

from common.errors import BadInput, Conflict
from tests.support.cafe import CHALLENGERS, GOLDEN_CUP, Cafe
from tests.support.cup import Cup
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Line
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import add_entrant, edit_entrant
from tournaments.services.events.mending import change_options
from tournaments.services.results.adjustments import adjust_points

pytestmark = pytest.mark.django_db


def stage(name, format_name, source=None, first=1, last=None, **options):
    sources = {"from": [{"stage": source, "first": first} | ({"last": last} if last else {})]}
    return {"name": name, "format": format_name, "options": options} | (sources if source else {})


LEAGUE, SWISS = stage("Heats", "round-robin"), stage("Heats", "swiss", rounds=1)
LAST = stage("Last", "single-elimination", "Cup", last=2)


def cup(last=None, game=GOLDEN_CUP, **options):
    return stage("Cup", game, "Heats", last=last, **options)


class Chain(Cafe):
    @classmethod
    def of(cls, players, *stages, owner=None, kind="human"):
        field = [NewEntrant(f"P{number}", kind) for number in range(1, players + 1)]
        return cls(Cup.started("stages", field, owner=owner, seed="cafe", stages=list(stages)).event)

    def mend(self, *stages):
        change_options(self.id, {"stages": list(stages)}, by=COMMAND_LINE)
        return self

    def add(self, name, group=""):
        add_entrant(self.id, NewEntrant(name, group=group), by=COMMAND_LINE)
        return self

    @property
    def seeds(self):
        return [(entrant["seed"], entrant["name"]) for entrant in self.board["entrants"]]

    @property
    def order(self):
        return [name for _rank, name in self.placings]


def test_a_latecomer_grows_a_game_that_is_to_come():
    chain = Chain.of(3, SWISS, cup())
    assert chain.add("P4").seeds == [(1, "P1"), (2, "P2"), (3, "P3"), (4, "P4")]
    assert chain.add("P5").seeds[-2:] == [(5, "P5"), (6, "Automa")]


@pytest.mark.exhaustive
class TestBeforeTheGameBegins:
    def test_a_latecomer_may_split_it_into_pods(self):
        chain = Chain.of(6, SWISS, cup(), LAST).add("P7").favourites_win()
        for tie in chain.blocking_ties():
            chain.decide(sorted(tie))
        assert [len(chain.field(name)) for name in "AB"] == [4, 4]
        assert sorted(chain.play_out("A", "B", "").favourites_win().order) == [f"P{n}" for n in range(1, 8)]

    def test_it_can_be_added_exchanged_and_removed(self):
        chain = Chain.of(4, LEAGUE).favourites_win(round=1).mend(LEAGUE, cup(3), LAST).favourites_win()
        assert chain.field("") == ["P1", "P2", "P3", "Automa"]
        assert chain.mend(LEAGUE, cup(3, CHALLENGERS), LAST).field("") == ["P1", "P2", "P3", "Robot"]
        assert (chain.mend(LEAGUE).board["game"], chain.order) == (None, ["P1", "P2", "P3", "P4"])

    def test_it_can_go_online(self):
        chain = (
            Chain.of(4, LEAGUE, cup(4)).favourites_win().withdraw("P2").mend(LEAGUE, cup(4, mode="online"))
        )
        assert [bool(chain.seat(name)["actions"]) for name in ("P1", "P2")] == [True, False]

    def test_a_first_stage_takes_a_latecomer_and_new_seeds_until_its_first_result(self):
        chain = Chain.of(4, stage("Cup", CHALLENGERS, pod_size=4), LAST).add("P5")
        assert (chain.field("A"), chain.field("B")) == (["P1", "P4", "P5", "Robot A"], ["P2", "P3"])
        chain.reseed(["P2", "P1", "P3", "P4", "P5"]).favourites_win(group="B", round=1)
        assert chain.field("B") == ["P1", "P3"]
        for change in (lambda: chain.add("P6"), lambda: chain.reseed(["P1", "P2", "P3", "P4", "P5"])):
            with pytest.raises(Conflict, match="The game in “Cup” has begun"):
                change()

    def test_those_who_both_forfeit_make_up_its_number(self):
        chain = Chain.of(4, stage("Heats", "single-elimination"), cup())
        chain.enter_in(chain.head("P2", "P3"), Line(forfeit=True), Line(forfeit=True)).favourites_win()
        assert sorted(chain.field("")) == ["P1", "P2", "P3", "P4"]

    def test_a_latecomer_takes_a_bye_in_the_bracket_that_they_name(self):
        chain = Chain.of(6, stage("Heats", "single-elimination", groups=2), cup(2)).add("P7", "B")
        assert ["P2", "P7"] in chain.pairs(pool="B")

    def test_bank_teams_cannot_be_sent_into_one(self):
        with pytest.raises(BadInput, match="“P1” is of the kind “bank”"):
            Chain.of(4, LEAGUE, kind="bank").mend(LEAGUE, cup(4))

    def test_the_admin_offers_its_rules(self, desk, owner):
        chain = Chain.of(3, LEAGUE, cup(), owner=owner)
        rules = reverse("admin:rules", args=[chain.id])
        assert rules in desk.get(reverse("admin:tournaments_event_change", args=[chain.id])).text
        assert "Automa" not in desk.get(rules).context["listed"]()


@pytest.mark.exhaustive
@pytest.mark.parametrize("mode", ["table", "online"])
def test_a_game_that_has_begun_stays_as_it_is_while_the_stages_around_it_change(mode):
    game, plate = cup(3, mode=mode), stage("Plate", "swiss", "Heats", 4, rounds=1)
    chain = Chain.of(6, LEAGUE, game, LAST).favourites_win()
    if mode == "table":
        chain.favourites_win(round=1)
    before = chain.board["stages"][1:3], chain.pods
    chain.mend(stage("Heats", "round-robin", points=[2, 1, 0]), game, plate)
    chain.mend(LEAGUE, game, plate | {"options": {"rounds": 2}}, LAST)
    adjust_points(chain.id, chain.entrant("P5"), Decimal(-1), "Late", by=COMMAND_LINE, stage_name="Heats")
    assert (chain.board["stages"][1:3], chain.pods) == before
    assert [(one["name"], one["rounds"]) for one in chain.board["stages"][3:]] == [("Plate", 2), ("Last", 1)]

    for stages, reason in [
        ((LEAGUE, cup(4, mode=mode)), "options, players and seats are fixed"),
        ((LEAGUE, cup(3, mode=mode, pod_size=3)), "options, players and seats are fixed"),
        ((LEAGUE,), "options, players and seats are fixed"),
        ((LEAGUE, plate | {"name": "Bowl"}, game), "no stage can be added or removed ahead of it"),
    ]:
        with pytest.raises(Conflict, match=reason):
            chain.mend(*stages)
    with pytest.raises(Conflict, match="game in “Cup” can't be adjusted"):
        adjust_points(chain.id, chain.entrant("P1"), Decimal(-1), "Late", by=COMMAND_LINE)
    if mode == "table":
        with pytest.raises(Conflict, match="P4 has no game there"):
            chain.totals(P4=3)
    else:
        edit_entrant(chain.id, chain.entrant("P5"), by=COMMAND_LINE, name="P8")
        with pytest.raises(Conflict, match="dealt into the game"):
            edit_entrant(chain.id, chain.entrant("P1"), by=COMMAND_LINE, name="P7")
