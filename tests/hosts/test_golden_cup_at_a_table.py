from collections import Counter

import pytest
from django.urls import reverse

from common.errors import BadInput, Conflict
from tests.support.game_night import Circuit
from tests.support.requests import send
from tournaments.engine.scores import Line
from tournaments.hosts.catalogue import host_of
from tournaments.models import MatchTile
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import VoidsResults
from tournaments.services.events.finishing import reopen

pytestmark = pytest.mark.django_db

FOUR = ("Ann", "Ben", "Cat", "Dan")
LINEUP = {"scout": "bronze", "tokens": [-1, 2, 4], "slots": [{"dice": 1, "base": True}] * 4}


def cup(*people, **options):
    return Circuit.started(*people, game="golden-cup", **options)


def ledger(night, name):
    return [(line["change"], line["total"]) for line in night.details(name)["ledger"]]


def simulate(api, match, lineup):
    return send(api, "POST", f"matches/{match['id']}/simulate/", {"lineup": lineup})


@pytest.mark.parametrize("players", range(1, 7))
def test_starting_deals_stored_tiles_that_give_the_pairings(players):
    night = cup(*"ABCDEF"[:players])
    entrants, seats = night.board["entrants"], players + players % 2
    assert [entrant["kind"] for entrant in entrants] == ["human"] * players + ["automa"] * (players % 2)
    assert sorted(MatchTile.objects.values_list("number", flat=True)) == list(range(1, seats + 1))
    assert len(night.table("name")) == max(players, 2)
    assert len(night.matches(group="")) == 3 * seats
    for entrant in entrants:
        for stop in entrant["tile"]["rounds"]:
            [pair] = night.pairs(group="", round=stop["round"], table=stop["table"])
            assert [pair[stop["side"] - 1], pair[2 - stop["side"]]] == [entrant["name"], stop["opponent"]]
    assert night.seat("A")["tile"] == entrants[0]["tile"]


@pytest.mark.parametrize(("mode", "is_offered"), [("table", False), ("online", True)])
def test_the_desk_offers_secrets_only_where_cupboard_deals_the_cards(desk, owner, mode, is_offered):
    night = cup(*FOUR, mode=mode, owner=owner)
    page = desk.get(reverse("admin:desk", args=[night.id])).text
    assert (reverse("admin:reveal", args=[night.id]) in page) is is_offered


def test_the_organiser_says_who_holds_which_tile():
    night = Circuit.draft("Ann", "Ben", "Cat", game="golden-cup").note(Ann={"tile": 4}, Ben={"tile": 1})
    for tile, reason in [
        (4, "Ann and Cat can't both hold tile 4"),
        (5, "tiles 1 to 4"),
        ("2", "tiles 1 to 4"),
    ]:
        with pytest.raises(BadInput, match=reason):
            night.note(Cat={"tile": tile})
    night.note(Cat={"tile": 2}).start()
    assert night.pairs(group="", round=1) == [["Ben", "Ann"], ["Cat", "Automa"]]
    with pytest.raises(Conflict, match="tiles are dealt"):
        night.note(Cat={"tile": 3})


@pytest.mark.rules("GC-8", "GC-57", "GC-58", "GC-61", "GC-E6")
def test_fame_is_a_ledger_that_remembers_the_scout_and_stops_at_0():
    night = cup("Ann", "Ben")
    night.result(1, Ann=2, Ben=0).result(2, Ann=Line(3, details={"scout": "silver"}), Ben=1)
    night.result(3, Ann=1, Ben=Line(1, details={"fame": -9})).result(
        4, Ann=Line(1, details={"fame": 2}), Ben=0
    )
    assert ledger(night, "Ann") == [(5, 5), (5, 10), (6, 16), (2, 18), (2, 20), (5, 25)]
    assert ledger(night, "Ben") == [(5, 5), (0, 5), (0, 5), (-5, 0), (2, 2), (0, 2)]
    assert night.points() == {"Ann": 25, "Ben": 2}
    assert night.board["stages"][0]["groups"][0]["points_estimated"] is True


@pytest.mark.rules("GC-66", "GC-68", "GC-72", "GC-R26")
def test_counted_totals_override_the_estimate_and_set_the_final_once_all_are_in(api, owner):
    night = cup(*FOUR, owner=owner)

    def put(**totals):
        rows = [{"entrant": night.entrant(name), "points": points} for name, points in totals.items()]
        return send(api, "PUT", "events/cup/totals/", {"totals": rows})

    assert put(Ann=1).json()["code"] == "round_open"
    night.draw_every_round()
    assert put(Ann=20, Ben=31, Cat=31).status_code == 200
    assert night.final["status"] == "waiting"
    assert put(Dan=-1).json()["errors"] == {"totals": ["Dan: give a whole number from 0 to 999."]}
    assert put(Dan=30).json()["stages"][0]["groups"][0]["points_estimated"] is False
    assert (night.pairs(label="Final"), night.blocking_ties()) == ([["Ben", "Cat"]], [])
    with pytest.raises(BadInput, match="needs a winner"):
        night.result(None, Ben=1, Cat=1)
    night.result(None, Ben=Line(1, 0, details={"fame": 9}), Cat=Line(1, 1))
    assert night.placings == [(1, "Cat"), (2, "Ben"), (3, "Dan"), (4, "Ann")]
    assert night.points() == {"Ben": 31, "Cat": 31, "Dan": 30, "Ann": 20}
    assert put(Dan=40).json()["voids"] == [night.final["id"]]


@pytest.mark.rules("GC-67", "GC-R25")
def test_champion_counts_are_asked_for_only_in_a_tie_that_needs_them():
    night = cup(*FOUR).draw_every_round()
    assert night.counts_asked() == [f"{name}: Fame" for name in FOUR]
    night.totals(Ann=30, Ben=20, Cat=20, Dan=20)
    assert {label.split(":")[0] for label in night.counts_asked()} == {"Ben", "Cat", "Dan"}
    night.note(Ben={"champions": 4, "gold": 2, "silver": 2}, Cat={"champions": 5, "gold": 1, "silver": 1})
    night.note(Dan={"gold": 1, "silver": 2})
    assert night.blocking_ties() == [["Ben", "Cat", "Dan"]]
    night.note(Dan={"champions": 5})
    assert night.table("name", "decided_by")[1:] == [
        ("Dan", "silver"),
        ("Cat", "silver"),
        ("Ben", "champions"),
    ]
    night.note(Dan={"silver": 1})
    assert night.blocking_ties() == [["Cat", "Dan"]]
    night.decide(["Cat", "Dan"], "Higher die roll")
    assert night.pairs(label="Final") == [["Ann", "Cat"]]


@pytest.mark.rules("GC-69", "GC-R24")
def test_with_two_players_a_lead_of_6_wins_with_no_final():
    night = cup("Ann", "Ben").draw_every_round().totals(Ann=20, Ben=26)
    assert (night.final["status"], night.placings) == ("cancelled", [(1, "Ben"), (2, "Ann")])
    night.totals(Ann=21).result(None, Ann=1, Ben=0)
    assert night.placings == [(1, "Ann"), (2, "Ben")]
    with pytest.raises(VoidsResults):
        night.totals(Ann=20)
    assert cup("Ann", "Ben", "Cat").draw_every_round().totals(Ann=40, Ben=9, Cat=8).final["status"] == "ready"


@pytest.mark.rules("GC-115", "GC-R22")
def test_the_automa_is_unranked_among_three():
    night = cup("Ann", "Ben", "Cat").draw_every_round()
    with pytest.raises(BadInput, match="Only those in the table"):
        night.totals(Automa=50)
    with pytest.raises(Conflict, match="stand-in"):
        night.withdraw("Automa")
    night.totals(Ann=3, Ben=2, Cat=1).result(None, Ann=1, Ben=0)
    assert night.placings == [(1, "Ann"), (2, "Ben"), (3, "Cat")]


@pytest.mark.rules("GC-117", "GC-118", "GC-119", "GC-122", "GC-123", "GC-R23")
@pytest.mark.parametrize(
    ("difficulty", "sizes", "fame"),
    [
        ("amateur", [3, 1, 1, 1, 1, 1], 20),
        ("pro", [3, 1, 1, 1, 2, 1], 21),
        ("legend", [3, 1, 2, 1, 2, 1], 22),
    ],
)
def test_the_solo_automa_gains_fame_by_its_level(difficulty, sizes, fame):
    night = cup("Ann", difficulty=difficulty).result(1, Ann=0, Automa=2).draw_every_round()
    assert list(map(len, night.details("Automa")["track"])) == sizes
    assert night.totals(Ann=fame - 5).pairs(label="Final") == [["Automa", "Ann"]]
    assert night.totals(Ann=fame - 6).placings == [(1, "Automa"), (2, "Ann")]


@pytest.mark.rules("GC-R29")
def test_a_leaver_is_unranked_and_their_opponents_win_by_walkover():
    night = Circuit.draft(*FOUR, game="golden-cup").note(
        **{name: {"tile": n} for n, name in enumerate(FOUR, 1)}
    )
    night.start().result(1, Ann=Line(0, details={"scout": "gold"}), Dan=0).withdraw("Dan")
    assert night.points() == {"Ann": 5 + 2 + 5, "Ben": 5 + 3 + 3, "Cat": 5 + 3 + 3}
    assert night.reinstate("Dan").points()["Dan"] == 7
    night.withdraw("Dan").draw_every_round().totals(Ann=9, Ben=8, Cat=7).result(None, Ann=0, Ben=1)
    assert night.placings == [(1, "Ben"), (2, "Ann"), (3, "Cat")]


@pytest.fixture(scope="class")
def solo(class_db):
    return cup("Ann", owner=organiser_named("owner"))


class TestASoloGame:
    @pytest.mark.rules("GC-52", "GC-112", "GC-R21")
    def test_a_worker_plays_the_bag_and_records_the_fame_lost_to_base_champions(self, api, solo):
        slots = [{"base": True, "sure": True}] * 4
        lineup = {
            "scout": "gold",
            "tokens": [1, 2, 3, 4],
            "slots": slots,
            "automa_tokens": [1],
            "opposing_attack": -1,
        }
        assert simulate(api, solo.matches()[0], lineup).status_code == 202
        [match] = solo.work().matches(simulated=True)
        # All nine tokens are drawn, each of Ann's scores, and the Automa's is blocked.
        assert {side["name"]: side["score"] for side in match["sides"]} == {"Ann": 4, "Automa": 0}
        assert sorted(step["piece"] for step in match["account"]) == [*"11234", *"––––"]
        assert ledger(solo, "Ann") == [(5, 5), (-4, 1), (9, 10)]
        sides = [{"score": side["score"], "details": side.get("details")} for side in match["sides"]]
        assert (
            send(api, "PUT", f"matches/{match['id']}/result/", {"version": 0, "sides": sides}).json() == match
        )

    @pytest.mark.parametrize(
        "change",
        [
            {"tokens": [5]},
            {"tokens": [0]},
            {"tokens": [4] * 15},
            {"slots": [{}] * 3},
            {"slots": [{"dice": 0}] * 4},
            {"scout": "tin"},
        ],
    )
    def test_a_bad_lineup_is_refused(self, api, solo, change):
        match = solo.matches()[0]
        assert "lineup" in simulate(api, match, LINEUP | change).json()["errors"]
        assert simulate(api, match, None).status_code == 400


def test_the_worker_uses_the_automas_dealt_team_for_the_round_and_settles_a_final(api, owner):
    night = cup("Ann", owner=owner, difficulty="legend")
    match = night.matches(round=3, group="")[0]
    simulate(api, match, {**LINEUP, "tokens": [-4]})  # 1 + 6 + 4 Breaks fill the round's eleven spaces
    account = night.work().matches(id=match["id"])[0]["account"]
    side = night.pairs(id=match["id"])[0].index("Automa")
    drawn = sorted(int(step["piece"].replace("−", "-")) for step in account if step["side"] == side)
    assert drawn == sorted(token for joining in night.details("Automa")["track"][:3] for token in joining)
    night.draw_every_round().totals(Ann=night.points()["Automa"])
    simulate(api, night.final, {**LINEUP, "tokens": [-4], "automa_tokens": [-1]})
    home, away = night.work().final["sides"]
    assert (home["score"], away["score"], abs(home["penalties"] - away["penalties"])) == (0, 0, 1)


def test_a_seat_may_have_only_its_own_match_against_the_automa_played(client):
    night = Circuit.draft("Ann", "Ben", "Cat", game="golden-cup")
    night.note(Ann={"tile": 1}, Ben={"tile": 2}, Cat={"tile": 3}).start()
    with_automa, between_people = night.matches(round=1, group="")

    def ask(name, match):
        route = f"seats/{night.person(name).key}/matches/{match['id']}/simulate/"
        return send(client, "POST", route, {"lineup": LINEUP}).status_code

    assert [ask("Ben", with_automa), ask("Ben", between_people), ask("Ann", with_automa)] == [404, 409, 202]
    assert night.work().pairs(simulated=True) == [["Ann", "Automa"]]


@pytest.mark.parametrize(
    ("entrants", "reason"),
    [
        ([{"name": "automa"}], "Leave it out"),
        ([{"name": "R", "kind": "bot"}], "Bots play online"),
        ([{"name": "R", "kind": "bank"}], "not a kind"),
    ],
)
def test_a_field_that_the_game_cannot_take_is_refused(api, entrants, reason):
    answer = send(api, "POST", "events/", {"name": "Cup", "format": "golden-cup", "entrants": entrants})
    assert reason in answer.json()["errors"]["entrants"][0]


def test_seats_follow_the_entrants(api, owner):
    night = Circuit.draft(*"ABCDE", game="golden-cup", owner=owner, boxes=1)
    key = night.person("A").key
    assert [send(api, "POST", "events/cup/entrants/", {"name": name}).status_code for name in "FG"] == [
        201,
        400,
    ]
    night.withdraw("B").start()
    send(api, "PATCH", f"events/cup/entrants/{night.entrant('A')}/", {"name": "Ann"})
    replaced = night.person("C").key
    send(api, "POST", f"events/cup/entrants/{night.entrant('C')}/substitute/", {"name": "Cat"})
    links = {link["name"]: link["key"] for link in api.get("/api/v1/events/cup/seats/").json()}
    assert (list(links), links["Ann"]) == (["Ann", "Cat", "D", "E", "F"], key)
    assert replaced not in links.values()


def test_counts_taken_at_an_early_finish_lapse_when_the_event_is_reopened():
    night = cup("Ann", "Ben").result(1, Ann=1, Ben=0).finish().totals(Ann=30, Ben=9)
    assert (night.points(), night.summary["won_outright"]) == ({"Ann": 30, "Ben": 9}, False)
    reopen(night.id, by=COMMAND_LINE)
    assert night.draw_every_round().counts_asked() == ["Ann: Fame", "Ben: Fame"]


def test_only_a_leaver_who_is_in_the_final_keeps_a_place():
    night = cup(*FOUR).draw_every_round().totals(Ann=20, Ben=15, Cat=15, Dan=1).withdraw("Ann")
    assert night.pairs(label="Final") == [["Ben", "Cat"]]
    assert night.withdraw("Dan").totals(Cat=0).pairs(label="Final") == [["Ben", "Cat"]]
    assert night.withdraw("Ben").placings == [(1, "Cat"), (2, "Ben")]


def test_details_that_are_not_mentioned_stay_while_the_scores_do():
    night = cup("Ann", "Ben").result(1, Ann=Line(1, details={"scout": "gold", "fame": 2}), Ben=0)
    version = night.board["version"]
    assert night.result(1, Ann=1, Ben=0).board["version"] == version
    assert night.result(1, Ann=Line(1, details={"fame": None}), Ben=0).points()["Ann"] == 5 + 5 + 1


def test_a_correction_to_the_automas_tokens_holds_for_its_next_opponent(api, owner):
    night = cup("Ann", "Ben", "Cy", owner=owner)
    first, second = [
        match for match in night.matches(group="") if "Automa" in night.pairs(id=match["id"])[0]
    ][:2]
    assert set(night.pairs(id=first["id"])[0]) != set(night.pairs(id=second["id"])[0])
    opened_before = host_of(night.event).lineup_form(night.board, second)
    simulate(api, first, {**LINEUP, "automa_tokens": [1, 1]})  # one fewer than was dealt, and none has a 1
    expected = sorted([1, 1, *night.work().details("Automa")["track"][1]])

    form = host_of(night.event).lineup_form(night.board, second)
    counts = {
        int(field.name.removeprefix("automa")): field.value() for row in form.automa_tokens for field in row
    }
    assert sorted(Counter(counts).elements()) == expected

    sent = {name: field.value() for field in opened_before for name in (field.name, field.html_initial_name)}
    stale = host_of(night.event).lineup_form(night.board, second, data=sent | {"token1": 1})
    assert stale.is_valid()
    simulate(api, second, stale.lineup())
    [lineup] = (
        s["details"]["lineup"] for s in night.work().matches(id=second["id"])[0]["sides"] if "details" in s
    )
    assert lineup["automa_tokens"] == expected
