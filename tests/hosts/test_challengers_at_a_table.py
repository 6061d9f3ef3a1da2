import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from common.errors import BadInput, Conflict
from tests.support.cup import names_in
from tests.support.game_night import Circuit
from tests.support.requests import resubmit, send
from tournaments.engine.scores import Line
from tournaments.models import Decision, Event, Job
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.finishing import reopen
from tournaments.services.jobs.running import run_job

pytestmark = pytest.mark.django_db

FOUR = ("Ann", "Ben", "Cat", "Dan")


def cup(*people, **options):
    """The plans are held in order, so four players meet A–D B–C, A–B C–D, A–C B–D, and so on."""
    night = Circuit.draft(*people, game="challengers", **options)
    return night.note(**{name: {"tile": tile} for tile, name in enumerate(people, 1)}).start()


def win(night, number, winner, loser, **details):
    return night.result(number, **{winner: Line(1, details=details), loser: 0})


def play_rounds(night, winners):
    """`winners` says who wins in each round. Otherwise the first side does."""

    def lines_of(match):
        names = names_in(match)
        winner = min(names, key=lambda name: name not in winners.get(match["round"], ()))
        return [Line(int(name == winner)) for name in names]

    return night.enter_every(lines_of, group="")


def starter(night, **wanted):
    [match] = night.matches(**wanted)
    return next((side["name"] for side in match["sides"] if side["entrant"] == match["starter"]), None)


def simulate(api, match, *deck):
    return send(api, "POST", f"matches/{match['id']}/simulate/", {"lineup": {"deck": deck}})


@pytest.mark.parametrize("players", [1, 2, 5, 8, 9, 16])
def test_everyone_gets_a_plan_with_beach_side_and_draft(players):
    night = Circuit.started(*(f"P{number}" for number in range(players)), game="challengers")
    entrants = night.board["entrants"]
    assert [entrant["name"] for entrant in entrants[players:]] == ["Robot"] * (players % 2)
    assert len(night.matches(group="")) == 7 * len(entrants) // 2
    for entrant in entrants:
        stops = entrant["tile"]["rounds"]
        assert len({stop["opponent"] for stop in stops}) == min(7, len(entrants) - 1)
        assert stops[1]["draft"] == [
            {"level": "A", "picks": 2, "fans": 2},
            {"level": "B", "picks": 1, "fans": 0},
        ]


@pytest.mark.rules("CH-33", "CH-34", "CH-R6")
def test_a_match_says_who_starts_once_both_have_played_their_earlier_ones(client):
    night = cup("Ann", "Ben", "Cat")
    assert [starter(night, number=number) is None for number in (1, 2, 3, 4)] == [False, False, True, True]
    win(win(night, 1, "Robot", "Ann"), 1, "Ben", "Cat")
    assert starter(night, round=2, table=1) == "Ben"
    assertContains(client.get("/events/cup/"), " starts\n", count=2)  # round 2's, since round 1 is over
    win(win(night, 2, "Ann", "Ben"), 2, "Robot", "Cat")
    assert [starter(night, round=3, table=table) for table in (1, 2)] == ["Ann", "Ben"]
    assert {starter(cup("Ann", "Ben", seed=str(seed)), number=1) for seed in range(8)} == {"Ann", "Ben"}


@pytest.mark.rules("CH-50", "CH-52")
def test_nothing_public_depends_on_a_trophys_fans_until_round_7_is_over(client, desk, api, owner):
    night = cup(*FOUR, owner=owner)

    def shown(ann, ben):
        win(win(night, 1, "Ann", "Dan", trophy=ann, fans=1), 1, "Ben", "Cat", trophy=ben, fans=1)
        board = night.board
        for match in board["stages"][0]["matches"]:
            del match["version"]
        tables = client.get("/events/cup/").text.partition("<h1>")[2]
        seat = client.get(night.person("Cat").get_absolute_url()).text.partition("<h1")[2]
        return board | {"version": 0}, tables, seat, night.seat("Cat")["view"]

    assert shown(3, 2) == shown(2, 97)
    assert night.table("rank", "points")[:2] == [(1, 1), (1, 1)]
    assert night.seat("Ben")["view"]["ledger"][-1]["change"] == 97
    match = night.matches(number=2)[0]
    again = send(api, "PUT", f"matches/{match['id']}/result/", {"version": 0, "sides": match["sides"]})
    assert again.json() == match
    assert (
        desk.get(reverse("admin:match", args=[night.id, match["id"]])).context["form"]["trophy"].value()
        is None
    )
    assert ("Ben", "round 1: 97 fans") in desk.post(reverse("admin:reveal", args=[night.id])).context[
        "secrets"
    ]
    play_rounds(night, {})
    assert night.board["stages"][0]["groups"][0]["points_hidden"] is False
    assert (night.table("name", "points")[0], night.final["status"]) == (("Ben", 98), "waiting")


@pytest.mark.rules("CH-53", "CH-54", "CH-57")
def test_level_totals_go_to_more_trophies_and_then_to_the_latest():
    # Ann wins 7, Ben rounds 1, 3 and 4, Cat rounds 2, 5 and 7, and Dan round 6.
    others = {1: "Ben", 2: "Cat", 3: "Ben", 4: "Ben", 5: "Cat", 6: "Dan", 7: "Cat"}
    night = play_rounds(cup(*FOUR), {number: ("Ann", name) for number, name in others.items()})
    assert night.counts_asked() == [f"{name}: Fans" for name in FOUR]
    night.totals(Ann=40, Ben=20, Cat=20, Dan=20)
    assert night.table("name", "decided_by")[1:] == [
        ("Cat", "latest-trophy"),
        ("Ben", "latest-trophy"),
        ("Dan", "trophies"),
    ]
    assert win(night, None, "Cat", "Ann").placings == [(1, "Cat"), (2, "Ann"), (3, "Ben"), (4, "Dan")]


@pytest.mark.rules("CH-R17")
def test_a_tie_beyond_the_chain_is_settled_by_a_recorded_draw():
    # Ann and Ben each win four rounds, the last of them round 7.
    winners = {
        1: "Ann Ben",
        2: "Ann Cat",
        3: "Cat Ben",
        4: "Dan Cat",
        5: "Ben Cat",
        6: "Ann Dan",
        7: "Ann Ben",
    }
    night = play_rounds(cup(*FOUR), {number: names.split() for number, names in winners.items()})
    night.totals(Ann=20, Ben=20, Cat=30, Dan=1).work()
    assert (Decision.objects.get().kind, night.final["status"]) == ("lots", "ready")


@pytest.mark.rules("CH-59", "CH-60", "CH-86", "CH-R19")
@pytest.mark.parametrize("people", [("Ann", "Ben"), ("Ben",)])
def test_a_lead_of_11_wins_at_once_and_a_correction_takes_that_back(people):
    night, leader = cup(*people), "Ann" if people[1:] else "Robot"
    win(win(night, 1, leader, "Ben", trophy=3), 2, leader, "Ben", trophy=3, fans=2)
    win(night, 3, leader, "Ben", trophy=3)
    assert (night.points()[leader], night.placings) == (11, [(1, leader), (2, "Ben")])
    assert [match["status"] for match in night.matches()[3:]] == ["cancelled"] * 5
    assert night.counts_asked() == []
    win(night, 1, leader, "Ben", trophy=2)
    assert [match["status"] for match in night.matches()[3:]] == ["ready"] * 4 + ["waiting"]
    assert (night.board["status"], night.board["finished_early"]) == ("running", False)


@pytest.mark.rules("CH-58", "CH-R18")
def test_two_players_have_no_final_and_no_lead_is_called_on_a_guess():
    night = win(cup("Ann", "Ben"), 1, "Ben", "Ann")
    play_rounds(win(night, 2, "Ann", "Ben", trophy=20), {3: "Ben", 4: "Ben", 5: "Ben"})
    assert night.board["status"] == "running"
    night.totals(Ann=20, Ben=20)
    assert (night.final["status"], night.placings) == ("cancelled", [(1, "Ben"), (2, "Ann")])


@pytest.mark.rules("CH-85", "CH-86")
def test_a_solo_game_waits_for_the_robots_fans_too():
    night = play_rounds(cup("Ann"), {1: "Ann", **dict.fromkeys(range(2, 8), "Robot")}).totals(Ann=2)
    assert (night.board["status"], night.counts_asked()) == ("running", ["Robot: Fans"])
    assert night.totals(Robot=33).placings == [(1, "Robot"), (2, "Ann")]


def test_two_players_can_replay_a_cleared_match_after_their_totals_are_in():
    night = play_rounds(cup("Ann", "Ben"), {}).totals(Ann=15, Ben=21)
    night.clear("Ann", "Ben", round=3)
    assert (night.board["status"], night.matches(round=3, group="")[0]["status"]) == ("running", "ready")
    assert win(night, 3, "Ben", "Ann").placings == [(1, "Ben"), (2, "Ann")]


def test_two_players_go_on_after_an_early_finish_and_its_count():
    night = win(cup("Ann", "Ben"), 1, "Ann", "Ben").finish().totals(Ann=2, Ben=0)
    reopen(night.id, by=COMMAND_LINE)
    assert (night.board["status"], len(night.matches(status="ready"))) == ("running", 6)


def test_no_count_overturns_a_winning_lead():
    night = win(cup("Ann", "Ben"), 1, "Ann", "Ben", trophy=3, fans=8)
    with pytest.raises(Conflict, match="after the last round"):
        night.totals(Ann=1, Ben=30)


def test_a_lead_that_the_table_played_on_from_ends_nothing():
    night = win(win(cup("Ann", "Ben"), 1, "Ann", "Ben"), 2, "Ben", "Ann", trophy=3)
    win(night, 1, "Ann", "Ben", trophy=2, fans=9)
    assert (night.board["status"], night.points()) == ("running", {"Ann": 11, "Ben": 3})


def test_a_walkover_stays_one_when_its_trophy_is_entered(desk, owner):
    night = cup(*FOUR, owner=owner).withdraw("Dan")
    resubmit(desk, reverse("admin:match", args=[night.id, night.matches()[0]["id"]]), winner=0, trophy=3)
    assert [side["forfeit"] for side in night.matches()[0]["sides"]] == [False, True]
    assert night.seat("Ann")["view"]["ledger"][0]["change"] == 3


@pytest.mark.rules("CH-R23")
def test_the_final_awards_no_trophy():
    night = play_rounds(cup(*FOUR), {}).totals(Ann=4, Ben=3, Cat=2, Dan=1)
    assert "details" not in win(night, None, "Ann", "Ben", trophy=5).final["sides"][0]


@pytest.mark.rules("CH-R26")
def test_a_leavers_opponents_take_the_trophies():
    night = cup(*FOUR).withdraw("Dan")
    assert [night.details(name)["trophy_rounds"] for name in ("Ann", "Ben", "Cat")] == [
        [1, 4, 7],
        [3, 6],
        [2, 5],
    ]
    assert "Dan" not in night.points()


@pytest.fixture(scope="class")
def pair(class_db):
    return cup("Ann", "Ben")


class TestAnImpossibleResult:
    @pytest.mark.parametrize(
        ("sides", "reason"),
        [
            ({"Ann": 0, "Ben": 0}, "scores 1 and 0"),
            ({"Ann": 2, "Ben": 1}, "scores 1 and 0"),
            ({"Ann": 1, "Ben": Line(0, details={"trophy": 3})}, "goes to the winner"),
            ({"Ann": Line(1, details={"fans": -1}), "Ben": 0}, "greater than or equal to 0"),
        ],
    )
    def test_it_is_refused(self, pair, sides, reason):
        with pytest.raises(BadInput, match=reason):
            pair.result(1, **sides)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"difficulty": 4}, "for solo play"),
        ({"solo_cards": True}, "for solo play"),
        ({"difficulty": 6}, "less than"),
        ({"sets": ["Harbour"]}, "five different sets"),
        ({"sets": ["Moon"]}, "no set called"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, reason):
    with pytest.raises(BadInput, match=reason):
        cup("Ann", "Ben", "Cat", **options)


@pytest.fixture(scope="class")
def solo(class_db):
    return cup("Ann", owner=organiser_named("owner"))


class TestASoloGame:
    def test_a_worker_plays_a_typed_deck_against_the_robot(self, api, solo):
        first, second, third = solo.matches()[:3]
        assert sorted(solo.details("Robot")["deck"]) == [
            "Alpha",
            "Beta",
            "C.H.A.M.P.",
            *["Cyborg"] * 4,
            "Good Bot",
        ]
        assert simulate(api, first, *[{"name": "Wall", "power": 50}] * 2).status_code == 202
        simulate(api, second, {"name": "Puff", "power": 0})
        assert [match["winner"] for match in solo.work().matches(simulated=True)] == [
            solo.entrant("Ann"),
            solo.entrant("Robot"),
        ]
        told = " ".join(step["text"] for step in solo.matches(id=first["id"])[0]["account"])
        assert (told.count("Robot reveals"), told.endswith("Ann wins.")) == (8, True)
        assertContains(simulate(api, third, {"name": "Nobody"}), "Give its power", status_code=400)
        assert simulate(api, third).status_code == 400

    @pytest.mark.rules("CH-34")
    @pytest.mark.parametrize("first_job", [None, 0, 2], ids=["a command", "the oldest job", "the newest job"])
    def test_rounds_asked_for_at_once_are_played_in_turn(self, first_job, api, solo):
        for match, power in zip(solo.matches()[:3], (50, 0, 50), strict=True):
            simulate(api, match, *[{"name": "Wall", "power": power}] * 2)
        if first_job is not None:
            run_job(Job.objects.order_by("id")[first_job].pk)
        openings = [match["account"][0]["text"] for match in solo.work().matches(simulated=True)]
        assert [opening.split()[0] for opening in openings[1:]] == ["Ann", "Robot"]

    def test_a_name_alone_is_the_packs_card_with_its_effect(self, api, solo):
        simulate(api, solo.matches()[0], {"name": "headliner"})  # it takes 2 fans when revealed
        simulate(api, solo.matches()[1], {"name": "Headliner", "power": 6})
        sides = [match["sides"][0]["details"] for match in solo.work().matches(simulated=True)]
        assert [(side["fans"], side["house_cards"]) for side in sides] == [(2, True), (0, True)]


def test_the_desk_chooses_sets_taps_winners_and_starts_a_deck_from_the_last(desk, client):
    sets = ["Harbour", "Sandcastle", "Funfair", "Rock Pool", "Smugglers’ Cove"]
    typed = {"name": "Cup", "format": "challengers", "entrants": "Ann", "challengers-sets": sets}
    resubmit(desk, reverse("admin:tournaments_event_add"), **typed)
    night = Circuit(Event.objects.get()).start()
    assert night.board["options"]["sets"] == sets
    first, second = (reverse("admin:simulate", args=[night.id, match["id"]]) for match in night.matches()[:2])
    for note in ("A typed card has no effect.", "house cards stand in"):
        assertContains(desk.get(first), note)
    resubmit(desk, first, copies1=0, name5="Wall", power5=50, copies5=2)
    night.work()
    form = desk.get(second).context["form"]
    assert [[field.value() for field in row] for row in form.rows[2:4]] == [
        ["Lifeguard", None, 1],
        ["Wall", 50, 2],
    ]
    match = night.matches()[0]
    side = night.pairs()[0].index("Ann")
    resubmit(desk, reverse("admin:match", args=[night.id, match["id"]]), winner=side, trophy=3)
    assert (night.points()["Ann"], night.matches()[0]["account"]) == (3, match["account"])
    assertContains(client.get(night.person("Ann").get_absolute_url()), "house cards stood in")
    resubmit(
        desk, reverse("admin:tournaments_savedpack_change", args=["challengers"]), **{"trophies-6-3": 11}
    )
    assert night.event.memberships.get().user.packs.get().content["trophies"][6] == [9, 9, 10, 11]
