"""Golden Cup and Challengers!, split into pods."""

import re
from itertools import combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from common.errors import BadInput, Conflict
from tests.support.cafe import CHALLENGERS, GOLDEN_CUP, Cafe, number_of
from tests.support.cup import Cup, names_in
from tests.support.files import load
from tests.support.marks import exhaustive
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Line
from tournaments.exchange.event_export.writing import export_event
from tournaments.hosts.catalogue import host_for
from tournaments.models import Job, Play
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import VoidsResults
from tournaments.services.events.finishing import reopen
from tournaments.services.games import plays

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("game", "players", "options", "expected", "boxes"),
    [
        (GOLDEN_CUP, 6, {}, [([6], 0)], 1),
        (CHALLENGERS, 16, {}, [([16], 0)], 2),
        (GOLDEN_CUP, 7, {}, [([4, 3], 2), ([4], 0)], 2),
        (GOLDEN_CUP, 14, {}, [([5, 5, 4], 2), ([6], 0)], 3),
        (CHALLENGERS, 28, {}, [([7] * 4, 2), ([8], 0)], 4),
        (CHALLENGERS, 256, {}, [([8] * 32, 1), ([8] * 4, 2), ([8], 0)], 32),
        (GOLDEN_CUP, 24, {"advance": 3}, [([6] * 4, 3), ([6, 6], 3), ([6], 0)], 4),
        (GOLDEN_CUP, 5, {"pod_size": 2}, [([3, 2], 1), ([2], 0)], 2),
        (GOLDEN_CUP, 5, {"pod_size": 5}, [([5], 0)], 1),
    ],
)
def test_a_field_is_split_into_even_pods(game, players, options, expected, boxes):
    host = host_for(game, options)
    assert [(list(level.sizes.values()), level.advance) for level in host.levels(players)] == expected
    assert host.boxes_needed(players) == boxes


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (257, {}, "1 to 256 players, not 257"),
        (14, {"boxes": 2}, "14 players need 3 boxes, and you have 2"),
        (14, {"pod_size": 7}, "at most 6 players"),
        (8, {"advance": 4}, "at most 3 can go on"),
        (256, {"advance": 5}, "too many rounds of pods"),
    ],
)
def test_a_split_that_cannot_be_played_is_refused(players, options, reason):
    with pytest.raises(BadInput, match=reason):
        Cafe.of(GOLDEN_CUP, players, **options)


@pytest.mark.sweep
def test_pods_at_a_table_go_at_their_own_pace_into_a_final_game():
    cafe = Cafe.of(GOLDEN_CUP, 7)
    assert (cafe.field("A"), cafe.field("B")) == (["P1", "P4", "P5", "P7"], ["P2", "P3", "P6", "Automa B"])
    assert [{match["table"] for match in cafe.matches(group=name)} for name in "AB"] == [{1, 2}, {3, 4}]
    cafe.play_out("B")
    assert (cafe.names(cafe.pods["B"]["going_on"]), cafe.pods["A"]["going_on"]) == (["P2", "P3"], None)
    cafe.play_out("A", P7=300)
    assert sorted(cafe.field("")) == ["P1", "P2", "P3", "P7"]
    assert [row["points"] for row in cafe.board["stages"][2]["groups"][0]["standings"]] == [5] * 4
    cafe.play_out("")
    assert cafe.placings == [(1, "P1"), (2, "P2"), (3, "P3"), (4, "P7"), (5, "P4"), (5, "P6"), (7, "P5")]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        (GOLDEN_CUP, 14, {}),
        (CHALLENGERS, 28, {}),
        (GOLDEN_CUP, 21, {"advance": 3}),
        (CHALLENGERS, 9, {"pod_size": 2}),
        (CHALLENGERS, 9, {"pod_size": 3, "advance": 1}),
    ],
)
def test_a_whole_cafe_plays_to_a_champion_at_a_table(game, players, options, client, desk, owner):
    cafe, played = Cafe.of(game, players, owner=owner, **options), set()
    while waiting := [name for name in cafe.pods if name not in played]:
        tables = [{match["table"] for match in cafe.matches(group=name)} for name in waiting]
        assert all(one.isdisjoint(other) for one, other in combinations(tables, 2))
        for name in waiting:
            cafe.favourites_win(group=name)
            _see_every_page(cafe, client, desk)
            if robots := [e for e in cafe.pods[name]["entrants"] if "total_awaited" in e["details"]]:
                assert len(cafe.field(name)) == 2, robots
            cafe.count(name)
            if cafe.heads(status="ready", pool=name or None, group=None):
                cafe.favourites_win(pool=name or None, group=None)
        played.update(waiting)
        assert load(export_event(cafe.id).decode()).placings == cafe.placings
    _see_every_page(cafe, client, desk)
    assert (cafe.board["status"], cafe.placings[0]) == ("finished", (1, "P1"))
    assert sorted(number_of(name) for _rank, name in cafe.placings) == list(range(1, players + 1))


def _see_every_page(cafe, client, desk):
    people = [cafe.person(name) for name in ("P1", "P4")]
    pages = [reverse(name, args=[cafe.slug]) for name in ("event", "display", "embed")]
    for address in [*pages, pages[0] + "?q=P1", *(person.get_absolute_url() for person in people)]:
        assert re.search(r"\bP[14]\b", client.get(address).text.partition("<main")[2]), address
    assert client.get(reverse("print", args=[cafe.slug])).status_code == 200
    for match in cafe.heads(status="ready")[:1]:
        assert desk.get(reverse("admin:match", args=[cafe.id, match["id"]])).status_code == 200
    assert desk.get(reverse("admin:desk", args=[cafe.id])).status_code == 200


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("game", "players", "options"),
    [(GOLDEN_CUP, 14, {}), (CHALLENGERS, 28, {}), (CHALLENGERS, 6, {"pod_size": 2}), (GOLDEN_CUP, 8, {})],
)
def test_a_whole_cafe_plays_to_a_champion_online(game, players, options, client, desk, owner):
    cafe = Cafe.of(game, players, mode="online", owner=owner, **options)
    keys, first = dict(cafe.event.participants.values_list("name", "key")), list(cafe.pods)
    for name in first:
        _see_every_page(cafe, client, desk)
        cafe.play_online(name)
    through = {name for group in first for name in cafe.names(cafe.pods[group]["going_on"])}
    assert through == {name for name in cafe.field("") if name[0] == "P"}
    assert {name for name in keys if cafe.seat(name)["actions"]} == through
    assert all(client.get(reverse("seat", args=[key])).status_code == 200 for key in keys.values())
    final = cafe.matches(pool="A")[0]["number"]
    assert client.get(reverse("match_moves", args=[cafe.slug, final])).status_code == 200
    assert load(export_event(cafe.id).decode()).board["game"]["play"] == cafe.board["game"]["play"]
    cafe.play_online("")
    _see_every_page(cafe, client, desk)
    assert cafe.board["status"] == "finished"
    assert {name for _rank, name in cafe.placings[: len(through)]} == through
    assert sorted(name for _rank, name in cafe.placings) == sorted(keys)


@pytest.mark.exhaustive
def test_workers_play_the_bots_of_all_pods_side_by_side():
    cafe = Cafe.of(CHALLENGERS, 7, bots=True, mode="online", pod_size=4)
    jobs = cafe.event.jobs.filter(kind=Job.Kind.PLAY)
    assert {job.arguments["play"] for job in jobs} == set(cafe.event.plays.values_list("id", flat=True))
    assert (len(cafe.work().placings), cafe.event.plays.filter(status=Play.Status.OVER).count()) == (7, 3)


@pytest.mark.parametrize("pods", exhaustive(8))
def test_a_move_reads_no_other_pod(pods):
    def queries_for_a_move(cafe):
        person, actions = cafe.turn("P1")
        with CaptureQueriesContext(connection) as captured:
            plays.make_move(person.key, actions[0], seen_version=person.version)
            cafe.seat("P1")
        return len(captured)

    few, many = (Cafe.of(GOLDEN_CUP, 4 * count, mode="online", pod_size=4) for count in (2, pods))
    assert queries_for_a_move(many) == queries_for_a_move(few)


@pytest.mark.exhaustive
class TestMishaps:
    def test_a_corrected_count_reaches_the_final_game(self):
        cafe = Cafe.of(GOLDEN_CUP, 7).play_out("A", "B").favourites_win(group="", round=1)
        with pytest.raises(VoidsResults):
            cafe.count("A", P5=298)
        cafe.count("A", P5=298, confirm=True).favourites_win(pool="A")
        assert sorted(cafe.field("")) == ["P1", "P2", "P3", "P5"]
        assert ["P5" in names_in(match) for match in cafe.matches(group="", status="done")] == [False]

    def test_the_next_goes_on_in_place_of_a_leaver_until_the_final_game_is_set(self):
        cafe = Cafe.of(GOLDEN_CUP, 7).play_out("A").withdraw("P1").play_out("B").withdraw("P3")
        assert sorted(cafe.field("")) == ["P2", "P3", "P4", "P5"]
        assert {match["status"] for match in cafe.matches(group="") if "P3" in names_in(match)} == {"done"}
        cafe.favourites_win(group="").totals(P2=9, P4=8, P5=7).favourites_win(group=None)
        assert [name for _rank, name in cafe.placings] == ["P2", "P4", "P5", "P3", "P1", "P6", "P7"]

    def test_a_pod_that_has_too_few_left_sends_on_a_leaver_who_forfeits(self):
        cafe = Cafe.of(GOLDEN_CUP, 7).withdraw("P3").withdraw("P6").favourites_win(group="B").play_out("A")
        assert sorted(cafe.field("")) == ["P1", "P2", "P3", "P4"]
        cafe.favourites_win(group="").totals(P1=9, P2=8, P4=7).favourites_win(group=None)
        assert (cafe.board["status"], len(cafe.placings)) == ("finished", 7)

    def test_a_lead_ends_one_pod_of_two_and_no_other(self):
        cafe = Cafe.of(CHALLENGERS, 4, pod_size=2)
        first = cafe.matches(group="A", round=1)[0]
        won = [Line(1, details={"trophy": 11}) if name == "P4" else Line(0) for name in names_in(first)]
        cafe.enter_in(first, *won)
        statuses = [{match["status"] for match in cafe.matches(group=name)} for name in "AB"]
        assert statuses == [{"done", "cancelled"}, {"ready"}]
        assert cafe.names(cafe.pods["A"]["going_on"]) == ["P4"]
        cafe.clear("P1", "P4", round=1, group="A")
        assert {match["status"] for match in cafe.matches(group="A")} == {"ready"}

    def test_each_pod_keeps_its_trophies_secret_until_its_own_rounds_are_over(self):
        cafe = Cafe.of(CHALLENGERS, 8, pod_size=4)
        lines = Line(1, details={"trophy": 5}), Line(0)
        cafe.enter_every(lambda _match: lines, group="A").enter_every(
            lambda _match: lines, group="B", round=1
        )
        shown = [cafe.matches(group=name)[0]["sides"][0].get("details") for name in "AB"]
        assert shown == [{"trophy": 5}, None]

    def test_an_event_that_is_finished_early_places_everyone_and_goes_on(self):
        cafe = Cafe.of(GOLDEN_CUP, 7).play_out("A").finish()
        assert len(cafe.placings) == 7
        reopen(cafe.id, by=COMMAND_LINE)
        assert cafe.play_out("B", "").placings[0] == (1, "P1")

    def test_online_a_leaver_is_passed_over_and_cannot_return_to_a_game_that_is_dealt(self):
        cafe = Cafe.of(GOLDEN_CUP, 7, mode="online").play_online("A")
        [winner, _second] = cafe.names(cafe.pods["A"]["going_on"])
        cafe.withdraw(winner).play_online("B")
        assert winner not in cafe.field("")
        with pytest.raises(Conflict, match="already dealt"):
            cafe.reinstate(winner)
        assert len(cafe.withdraw(cafe.field("")[0]).play_online("").placings) == 7

    def test_the_desk_asks_for_each_pods_count_once_its_rounds_are_over(self, desk, owner):
        cafe = Cafe.of(GOLDEN_CUP, 7, owner=owner).favourites_win(group="B")
        assert cafe.counts_asked() == [f"Pod B · {name}: Fame" for name in ("P2", "P3", "P6")]
        typed = {f"0-{cafe.entrant(name)}-total": number_of(name) for name in ("P2", "P3", "P6")}
        assert desk.post(reverse("admin:facts", args=[cafe.id]), typed).status_code == 302
        assert cafe.pairs(pool="B") == [["P6", "P3"]]


def _chain(game, players, owner=None, kind="human", **options):
    """A league, then the game for its best, then a knockout of the game's best three."""
    stages = [
        {"name": "League", "format": "round-robin"},
        {
            "name": "Cup",
            "format": game,
            "options": options,
            "from": [{"stage": "League", "first": 1, "last": players - 1}],
        },
        {"name": "Last", "format": "single-elimination", "from": [{"stage": "Cup", "first": 1, "last": 3}]},
    ]
    field = [NewEntrant(f"P{number}", kind) for number in range(1, players + 1)]
    return Cafe(Cup.started("stages", field, owner=owner, seed="cafe", stages=stages).event)


@pytest.mark.exhaustive
class TestAsAStage:
    @pytest.mark.parametrize(("game", "players"), [(GOLDEN_CUP, 6), (GOLDEN_CUP, 8), (CHALLENGERS, 4)])
    def test_at_a_table(self, game, players, client, desk, owner):
        cafe = _chain(game, players, owner)
        _see_every_page(cafe, client, desk)
        cafe.favourites_win()
        assert f"P{players}" not in {name for group in cafe.pods for name in cafe.field(group)}
        _see_every_page(cafe, client, desk)
        cafe.play_out(*"AB" * (players > 7), "")
        assert sorted(filter(None, (name for pair in cafe.pairs(status="ready") for name in pair))) == [
            "P2",
            "P3",
        ]
        _see_every_page(cafe, client, desk)
        assert load(export_event(cafe.id).decode()).pairs(status="ready") == cafe.pairs(status="ready")
        cafe.favourites_win().favourites_win()
        _see_every_page(cafe, client, desk)
        assert [name for _rank, name in cafe.placings] == [f"P{n}" for n in range(1, players + 1)]

    def test_online_the_other_stages_still_take_results(self, client, desk, owner):
        cafe = _chain(GOLDEN_CUP, 5, owner, mode="online")
        assert cafe.seat("P1")["mode"] == "table"
        cafe.favourites_win()
        assert [bool(cafe.seat(name)["actions"]) for name in ("P4", "P5")] == [True, False]
        _see_every_page(cafe, client, desk)
        with pytest.raises(Conflict, match="referees"):
            cafe.favourites_win()
        with pytest.raises(Conflict, match="already dealt"):
            cafe.clear("P1", "P5", confirm=True)
        cafe.withdraw("P4").play_online("")
        _see_every_page(cafe, client, desk)
        assert [name for _rank, name in cafe.favourites_win().favourites_win().placings] == [
            f"P{n}" for n in range(1, 6)
        ]

    def test_bots_play_it_all(self):
        assert len(_chain(GOLDEN_CUP, 4, kind="bot", mode="online").work().placings) == 4

    def test_a_leaver_makes_up_the_number(self):
        cafe = _chain(GOLDEN_CUP, 5).withdraw("P4").withdraw("P5").favourites_win()
        assert sorted(cafe.field("")) == ["P1", "P2", "P3", "P4"]
        assert cafe.favourites_win().totals(P1=9, P2=8, P3=7).pairs(status="ready") == [["P1", "P2"]]

    def test_a_chain_has_only_one_game(self):
        second = {"name": "B", "format": CHALLENGERS, "from": [{"stage": "A", "first": 1, "last": 2}]}
        with pytest.raises(BadInput, match="“B”: An event has only one tabletop game"):
            Cup.draft("stages", 4, stages=[{"name": "A", "format": GOLDEN_CUP}, second])
