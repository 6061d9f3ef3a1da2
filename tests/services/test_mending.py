"""Options, seeds and entrants that change after the start."""

import pytest

from common.errors import BadInput, Conflict
from tests.support.chains import stage
from tests.support.cup import Cup
from tests.support.game_night import WizardsNight
from tests.support.timetable import move, start_of
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Match, Play
from tournaments.services.actors import COMMAND_LINE, Actor
from tournaments.services.entrants.editing import add_entrant
from tournaments.services.entrants.reseeding import shuffle_seeds
from tournaments.services.errors import Forbidden, VoidsResults
from tournaments.services.events.finishing import finish_now
from tournaments.services.events.mending import change_options

pytestmark = pytest.mark.django_db

GROUPS = stage("Groups", "round-robin")


def mend(cup, confirm=False, **options):
    change_options(cup.id, options, by=COMMAND_LINE, confirm=confirm)
    return cup


def test_new_points_move_the_table_and_show_first_what_they_would_void():
    cup = Cup.started("groups-knockout", "A:abcd", advance=2)
    cup.play("a 1-0 b", "a 1-0 c", "a 0-0 d", "b 9-0 c", "b 0-1 d", "c 0-0 d", "a 1-0 d")
    with pytest.raises(VoidsResults, match="Final"):
        mend(cup, ranking=["scored"])
    assert cup.board["options"] == {"advance": 2}
    assert mend(cup, confirm=True, ranking=["scored"]).pairs(label="Final") == [["b", "a"]]
    assert mend(cup, ranking=None, points=[2, 1, 0]).points() == {"a": 5, "d": 4, "b": 2, "c": 1}
    assert cup.board["status"] == "finished"


def test_a_swiss_event_gains_a_round_and_a_cut_and_loses_a_round_that_nobody_played():
    cup = Cup.started("swiss", 6, rounds=1).play_favourites()
    assert (mend(cup, rounds=3).board["status"], cup.board["stages"][0]["rounds"]) == ("running", 3)
    cup.pair(2).play_favourites().pair(3)
    with pytest.raises(Conflict, match=r"Round 2 .* has begun"):
        mend(cup, rounds=1)
    assert {match["round"] for match in mend(cup, rounds=2).matches()} == {1, 2}
    assert cup.board["status"] == "finished"
    assert len(mend(cup, top_cut=6).matches(group=None)) == 7
    assert len(mend(cup, top_cut=0).board["stages"]) == 1


def test_a_knockout_under_way_gains_a_third_place_and_a_longer_final_but_keeps_what_was_played():
    cup = Cup.started("single-elimination", "abcd").play("a 1-0 d", "b 1-0 c")
    mend(cup, third_place=True, finals_best_of=3)
    assert [(m["label"], m["best_of"]) for m in cup.matches(status="ready")] == [
        ("Final", 3),
        ("Third place", 1),
    ]
    with pytest.raises(Conflict, match="“Knockout” has begun"):
        mend(cup, best_of=3)
    assert cup.play("a 2-0 b", "c 1-0 d").placings == [(1, "a"), (2, "b"), (3, "c"), (4, "d")]


def test_a_stage_that_has_not_begun_can_be_replaced_or_added_and_one_that_has_cannot():
    cup = Cup.started("stages", 6, stages=[GROUPS, stage("Cup", "single-elimination", ("Groups", 1, 2))])
    cup.play_favourites(group="")
    top, rest = stage("Top", "swiss", ("Groups", 1, 4), rounds=1), stage("Rest", "swiss", ("Groups", 5, 6))
    stages = mend(cup, stages=[GROUPS, top, rest]).board["stages"]
    assert [(one["name"], len(one["matches"])) for one in stages] == [("Groups", 15), ("Top", 2), ("Rest", 1)]
    with pytest.raises(Conflict, match="“Groups” has begun"):
        mend(
            cup,
            stages=[
                stage("Groups", "round-robin", groups=2),
                top | {"from": [{"stage": "Groups", "first": 1}]},
            ],
        )
    with pytest.raises(BadInput, match="“Rest”"):
        mend(cup, stages=[GROUPS, top, stage("Rest", "swiss", ("Groups", 4, 6))])
    assert [name for _rank, name in cup.play_favourites().placings][4:] == ["5", "6"]


def test_a_match_with_a_running_score_is_not_dropped():
    cup = Cup.started("single-elimination", "abcd").play("a 1-0 d", "b 1-0 c")
    swiss = Cup.started("swiss", 4, rounds=2).play_favourites().pair(2)
    for event, options in ((cup, {"final_legs": 2}), (swiss, {"rounds": 1})):
        Match.objects.filter(pk=event.matches(status="ready")[0]["id"]).update(status="playing")
        with pytest.raises(Conflict, match="has begun"):
            mend(event, **options)


def test_games_in_play_outlast_a_new_third_place_and_refuse_a_new_draw():
    night = WizardsNight.started("single-elimination", *"abcd", mode="online")
    night.act("a")
    plays = list(Play.objects.values_list("pk", flat=True))
    assert len(mend(night, third_place=True).matches()) == 4
    assert list(Play.objects.values_list("pk", flat=True)) == plays
    with pytest.raises(Conflict, match="has begun"):
        mend(night, groups=2, third_place=None)


def test_a_stage_that_gains_a_match_keeps_its_voided_results_and_its_times():
    cup = Cup.started("groups-knockout", "A:abc B:def", advance=2)
    cup.play("a 1-0 b", "a 1-0 c", "b 1-0 c", "d 1-0 e", "d 1-0 f", "e 1-0 f", "a 1-0 e")
    move(cup.match("d", "b"), 300)
    cup.play("b 5-0 a", confirm=True)
    mend(cup, third_place=True).play("a 1-0 b")
    assert (cup.match("a", "e")["status"], start_of(cup.match("d", "b"))) == ("done", 300)


@pytest.mark.parametrize(
    ("format_name", "options"), [("single-elimination", {}), ("round-robin", {"groups": 2})]
)
def test_clubs_are_kept_apart_again_after_any_new_seeding(format_name, options):
    field = [NewEntrant(name, club=name[0]) for name in ("a1", "a2", "b1", "b2")]
    cup = Cup.started(format_name, field, **options)
    for order in (["a1", "b1", "b2", "a2"], ["a1", "b1", "a2", "b2"], ["b2", "b1", "a2", "a1"]):
        pairs = cup.reseed(order).pairs(status="ready")
        assert [sorted(name[0] for name in pair) for pair in pairs] == [["a", "b"]] * 2


def test_a_latecomer_takes_the_worst_seeds_bye_and_the_plate_grows():
    plate = stage("Plate", "single-elimination", ("Main", 5, 8))
    cup = Cup.started("stages", "abcdef", stages=[stage("Main", "single-elimination"), plate])
    add_entrant(cup.id, NewEntrant("g"), by=COMMAND_LINE)
    assert cup.match("b", "g")["status"] == "ready"
    assert cup.play_favourites().placings[4:] == [(5, "e"), (6, "f"), (7, "g")]


def test_a_bye_whose_holder_has_played_on_is_taken_only_with_a_confirmation():
    cup = Cup.started("single-elimination", 7).play("4 1-0 5", "1 1-0 4")
    with pytest.raises(VoidsResults):
        add_entrant(cup.id, NewEntrant("8"), by=COMMAND_LINE)
    add_entrant(cup.id, NewEntrant("8"), by=COMMAND_LINE, confirm=True)
    assert cup.play("1 1-0 8").match("1", "4")["status"] == "done"
    with pytest.raises(Conflict, match="Substitute"):
        add_entrant(cup.id, NewEntrant("9"), by=COMMAND_LINE)


def test_a_shuffle_is_the_one_that_its_preview_showed():
    cup = Cup.started("single-elimination", 8, seed="1").play_favourites()
    with pytest.raises(VoidsResults) as preview:
        shuffle_seeds(cup.id, by=COMMAND_LINE)
    shuffle_seeds(cup.id, by=COMMAND_LINE, confirm=list(preview.value.voids))
    assert [one["name"] for one in cup.board["entrants"]] != list("12345678")


def test_neither_a_stranger_nor_a_seat_has_any_role():
    cup = Cup.started("round-robin", "ab")
    for actor in (Actor("someone"), Actor.in_seat(cup.event.participants.first())):
        with pytest.raises(Forbidden):
            finish_now(cup.id, by=actor)
        with pytest.raises(Forbidden):
            actor.require_creating()
