"""A sport's files through the database: into a new event, into a running one, and out again."""

import csv
import io

import pytest

from common.errors import BadInput
from tests.support.chains import stage
from tests.support.cup import Cup
from tests.support.every_event import play_on
from tests.support.files import load, source
from tests.support.shared import shared
from tournaments.engine.sports import SPORTS
from tournaments.exchange.adding import add_results
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.spreadsheets import PARTS, as_csv, as_xlsx
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE

pytestmark = pytest.mark.django_db
exhaustive = pytest.mark.exhaustive


def published(name):
    return shared(f"files/{name}.csv").read_bytes()


def add(cup, content):
    added = add_results(Event.objects.get(pk=cup.id), source(content), Reading(), by=COMMAND_LINE)
    return len(added.entered), added.unchanged


def facts(cup):
    def told(match):
        parts = ("name", "score", "penalties", "forfeit", "retired", "details")
        sides = [[side.get(part) for part in parts] for side in match["sides"]]
        return repr([sides, *(match.get(one) for one in ("status", "games", "extra_time", "drawn_games"))])

    rows = [row for stage in cup.board["stages"] for group in stage["groups"] for row in group["standings"]]
    tables = [[row.get(one) for one in ("name", "points", "stats", "figures")] for row in rows]
    return cup.board["status"], sorted(map(told, cup.matches())), sorted(tables, key=lambda row: row[0])


@exhaustive
@pytest.mark.parametrize(
    ("name", "format_name", "sport", "points"),
    [
        ("hockey-overtime", "", "ice-hockey", {"Crows": 5, "Bees": 2, "Ants": 2}),
        ("volleyball-german", "", "volleyball", {"Ameisen": 4, "Bienen": 4, "Dohlen": 1}),
        ("chess-notation", "", "chess", {"Ants": 2.5, "Doves": 2, "Crows": 1, "Bees": 0.5}),
        (
            "cards-with-drawn-games",
            "swiss",
            "cards",
            {"Ants": 3, "Eels": 3, "Crows": 1, "Doves": 1, "Bees": 0},
        ),
    ],
)
def test_a_published_file_gives_its_table_and_its_export_loads_again(name, format_name, sport, points):
    cup = load(published(name), format_name, sport=sport)
    assert cup.points() == points
    assert add(cup, published(name))[0] == 0
    for content in (as_csv(cup.board, "results"), as_xlsx(cup.board, list(PARTS))):
        assert facts(load(content, format_name, sport=sport)) == facts(cup)


@exhaustive
def test_a_tennis_draw_with_a_walkover_ends_by_a_retirement():
    cup = load(published("tennis-winner-first"), "single-elimination", sport="tennis")
    final, walkover = cup.match("Ants", "Bees"), cup.match("Bees", "Crows")
    assert cup.placings[:2] == [(1, "Ants"), (2, "Bees")]
    assert {side["name"]: (side["score"], side["retired"]) for side in final["sides"]} == {
        "Ants": (1, False),
        "Bees": (1, True),
    }
    assert [side["name"] for side in walkover["sides"] if side["forfeit"]] == ["Crows"]
    assert facts(load(as_csv(cup.board, "results"), "single-elimination", sport="tennis")) == facts(cup)


@exhaustive
@pytest.mark.parametrize("sport", ["chess", "cards", None])
def test_a_loaded_forfeit_is_no_side_played_and_a_free_point(sport):
    cup = load(published("forfeit-has-no-side"), "swiss", sport=sport).pair(2)
    assert ("Ants", "Bees") in map(tuple, cup.pairs(round=2))
    cup = load(published("forfeit-then-bye"), "swiss", sport=sport).pair(3)
    assert [pair[0] for pair in cup.pairs(round=3, status="bye")] == ["Crows"]


@exhaustive
def test_two_leaders_who_have_had_white_twice_do_not_meet():
    cup = load(published("chess-third-white"), "swiss", sport="chess", rounds=5).pair(3)
    assert {"Ants", "Bees"} <= {black for _white, black in cup.pairs(round=3)}


@exhaustive
def test_a_chess_swiss_loads_again_with_its_half_point_byes_and_rounds_to_come():
    rows = ["round,white,black,result", "1,a,b,1-0", "1,c,d,½-½", "1,e,bye,½", "1,f,bye,0"]
    cup = load(rows, "swiss", sport="chess", rounds=4)
    again = load(as_csv(cup.board, "results"), "swiss", sport="chess")
    assert (facts(again), again.points()["e"], again.board["stages"][0]["rounds"]) == (facts(cup), 0.5, 4)
    assert sorted(one["kind"] for one in again.board["sit_outs"]) == ["absence", "half-bye"]


@exhaustive
def test_a_badminton_player_who_retires_and_leaves_has_their_results_struck():
    rows = ["winner,loser,score,away_withdrawn", "a,b,21-3 21-3,", "b,c,21-3 21-3,", "c,a,5-1 ret,yes"]
    assert load(rows, sport="badminton").points()["b"] == 1
    assert load(rows, sport="badminton").points()["c"] == 0


@exhaustive
def test_an_alternate_who_played_less_is_ranked_below_one_with_as_many_wins():
    rows = ["a,b,6-1 6-1", "c,d,3-6 1-0 RET", "a,c,6-1 6-1", "e,b,6-0 6-0", "a,e,6-1 6-1", "c,b,7-6 7-6"]
    cup = load(["winner,loser,score", *rows], sport="tennis")
    assert (cup.board["status"], [name for (name,) in cup.table("name")]) == ("finished", list("acebd"))


def test_sets_added_to_a_running_event_give_the_score_and_come_out_in_its_table():
    cup, rows = Cup.started("round-robin", "ab", sport="tennis"), ["winner,loser,score", "b,a,6-4 2-1 RET"]
    assert (add(cup, rows), add(cup, rows)) == ((1, 0), (0, 1))
    assert {side["name"]: side["score"] for side in cup.match("a", "b")["sides"]} == {"a": 0, "b": 1}
    top = next(csv.DictReader(io.StringIO(as_csv(cup.board, "tables").decode("utf-8-sig"))))
    assert [top[one] for one in ("name", "points_for", "points_against")] == ["b", "12", "5"]
    assert float(top["point_share"]) == pytest.approx(12 / 17, abs=1e-6)


@exhaustive
def test_other_tries_are_a_correction_and_none_are_no_difference():
    header = "home,away,score,home_tries,away_tries"
    cup = load([header, "a,b,21-7,3,1"], sport="rugby")
    assert add(cup, [header, "a,b,21-7,,"]) == (0, 1)
    assert facts(load(as_csv(cup.board, "results"), sport="rugby")) == facts(cup)
    with pytest.raises(BadInput, match=r"the event has 21–7 \(tries 3–1\)"):
        add(cup, [header, "a,b,21-7,0,1"])


@exhaustive
@pytest.mark.parametrize(
    ("sport", "first", "second"),
    [
        ("tennis", "1,,,,6-3 1-0", "0,,yes,,"),
        ("chess", "0.5,2,,,", "0.5,1,,,"),
        ("cards", "1,,,1,", "0,,,1,"),
    ],
)
def test_a_sports_final_after_pods_loads_again(sport, first, second):
    stages = [
        stage("Pods", "pods", rounds=1),
        stage("Final", "single-elimination", ("Pods", 1, 2), sport=sport),
    ]
    rows = ["stage,table,name,score,penalties,retired,drawn_games,games"]
    rows += [f"Pods,1,{name},{9 - at},,,," for at, name in enumerate("abcd")]
    cup = load([*rows, f"Final,1,a,{first}", f"Final,1,b,{second}"], "stages", stages=stages)
    assert cup.placings[0] == (1, "a")
    assert facts(load(as_csv(cup.board, "results"), "stages", stages=stages)) == facts(cup)


@exhaustive
@pytest.mark.parametrize("sport", SPORTS)
def test_every_sports_simulated_results_load_again(sport):
    cup = Cup.started("groups-knockout", "abcd", sport=sport, groups=1, seed="7")
    play_on(cup.id, 8)
    assert len(cup.matches(status="done")) >= 6
    assert facts(load(as_csv(cup.board, "results"), "groups-knockout", sport=sport, groups=1)) == facts(cup)
