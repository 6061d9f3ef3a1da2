import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from common.errors import BadInput, Conflict
from games.cuphead.game import GAME
from games.cuphead.racing import race
from tests.support.game_night import Campaign
from tests.support.marks import exhaustive
from tests.support.requests import resubmit, send
from tournaments.models import Event, Job, Play
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.finishing import reopen
from tournaments.services.games.plays import make_move
from tournaments.services.results.recording import clear_result

pytestmark = pytest.mark.django_db

OWLS = "Owls: Ann, Ben"
WEAPON, CHARM = GAME.house_pack.bosses[0].shop


def write(night, party, **sheet):
    return night.note(**{party: {"sheet_1": sheet}})


def press(night, name, label):
    labels = [action["label"] for action in night.turn(name)[1]]
    return night.act(
        name, next(index for index, listed in enumerate(labels) if listed.startswith(label))
    ).work()


def rolling(*parties, **options):
    night = Campaign.started(*parties, mode="online", **options).work()
    while not night.seat("Ann")["deadline"]:
        press(night, "Ann", "Ready")
    return night


def time_passes():
    past = timezone.now() - timedelta(seconds=1)
    Play.objects.exclude(deadline=None).update(deadline=past)
    Job.objects.update(due_at=past)


@pytest.mark.rules("CU-E9", "CU-E10", "CU-E11", "CU-E12", "CU-E13")
@pytest.mark.parametrize(
    ("size", "timer", "counts", "score", "grade"),
    [
        (1, 10, (3, 1, 0, 0), 55, "A+"),
        (1, 20, (1, 0, 0, 1), 0, "D-"),
        (1, 20, (1, 0, 0, 2), -10, "F"),
        (2, 15, (4, 3, 2, 1), 65, "C"),
        (3, 20, (3, 0, 0, 4), -10, "F"),
        (4, 10, (12, 12, 5, 0), 225, "A+"),
    ],
)
def test_the_api_turns_a_battle_into_its_score_and_grade(api, size, timer, counts, score, grade):
    party = {"name": "Owls", "members": [{"name": f"P{number}"} for number in range(size)]}
    send(
        api,
        "POST",
        "events/",
        {"name": "Cup", "format": "cuphead", "options": {"timer": timer}, "entrants": [party]},
    )
    [match] = send(api, "POST", "events/cup/start/").json()["stages"][0]["matches"]
    details = dict(zip(("boss", "health", "parries", "wallops", "time_tokens"), (1, *counts), strict=True))
    route = f"matches/{match['id']}/result/"
    saved = send(api, "PUT", route, {"version": 1, "sides": [{"score": score, "details": details}]}).json()
    [side] = saved["sides"]
    assert (side["score"], side["details"]["grade"], saved["winner"]) == (score, grade, side["entrant"])
    assert send(api, "PUT", route, {"version": 1, "sides": [side]}).json() == saved
    board = api.get("/api/v1/events/cup/board/").json()
    assert [match["status"] for match in board["stages"][0]["matches"]] == ["done", "ready"]
    assert (board["entrants"][0]["details"]["grades"][0], len(board["entrants"][0]["members"])) == (
        grade,
        size,
    )


@pytest.mark.rules("CU-R23")
@pytest.mark.parametrize(("health", "score"), [(0, 0), (0, None), (3, 0)])
def test_a_lost_battle_has_no_winner_grade_or_coins(health, score):
    night = Campaign.started(OWLS).fight("Owls", 1, health, score)
    lost, following = night.battles("Owls")
    assert (lost["status"], lost["winner"], following["status"]) == ("done", None, "ready")
    assert night.sheets("Owls", "coins", "unlocked") == [(0, 1), (0, 1)]
    assert night.table("played", "lost", "points") == [(1, 1, 0)]


@pytest.fixture(scope="class")
def owls(class_db):
    return Campaign.started(OWLS)


class TestAnImpossibleBattle:
    @pytest.mark.parametrize(
        ("details", "reason"),
        [
            ({"boss": 2, "health": 4}, "Boss 2 is locked"),
            ({"boss": 9, "health": 4}, "less than or equal to 8"),
            ({"boss": None, "health": 4}, "boss: Field required"),
            ({"boss": 1, "health": 1}, "at least 2"),
            ({"boss": 1, "health": 13}, "more than 6"),
            ({"boss": 1, "health": 4, "parries": 7}, "more than 3"),
            ({"boss": 1, "health": 4, "wallops": -1}, "greater than or equal to 0"),
            ({"boss": 1, "health": 4, "timer": 12}, "10, 15 or 20"),
            ({"boss": 1, "health": 4, "players": [3]}, "from 1 to 2"),
        ],
    )
    def test_it_is_refused(self, owls, details, reason):
        with pytest.raises(BadInput, match=reason):
            owls.fight("Owls", **details)


def test_parties_rank_by_bosses_and_then_grades_whatever_their_scores():
    night = Campaign.started("Four: a, b, c, d", "Solo", OWLS, "Idle", "Late")
    night.fight("Four", 1, 12).fight("Solo", 1, 3, parries=2)  # 120 is B- for four, and 40 is B+ for one
    night.fight("Owls", 1, 2).fight("Owls", 2, 2)
    assert night.table("name", "points", "decided_by")[:3] == [
        ("Owls", 2, None),
        ("Solo", 1, "best-grades"),
        ("Four", 1, "best-grades"),
    ]
    assert (night.board["status"], night.placings) == ("running", [])
    assert [rank for rank, _name in night.finish().placings] == [1, 2, 3, 4, 4]
    reopen(night.id, by=COMMAND_LINE)
    assert len(night.matches(status="ready")) == 5


@pytest.mark.rules("CU-70", "CU-96", "CU-R22")
def test_sheets_follow_who_fought_repeat_wins_and_corrections():
    night = Campaign.started(OWLS).fight("Owls", 1, 3, players=[1])  # 30 is B- for one
    with pytest.raises(BadInput, match="locked"):
        night.fight("Owls", 2, 6)
    night.fight("Owls", 1, 6)  # 60 is C for two
    assert night.sheets("Owls", "coins", "unlocked") == [(5, 2), (4, 2)]
    assert [grades[0] for grades in night.sheets("Owls", "grades")] == ["B-", "C"]
    night.fight("Owls", 2, 6).fight("Owls", 1, 0, score=0, number=1)
    assert night.sheets("Owls", "coins", "unlocked") == [(8, 3), (4, 1)]
    assert night.fight("Owls", 2, 5, number=2).battles("Owls")[2]["sides"][0]["score"] == 50


@pytest.mark.rules("CU-78", "CU-79", "CU-95")
def test_the_shop_sells_what_a_boss_revealed_for_a_players_own_coins():
    night = Campaign.started(OWLS)
    with pytest.raises(BadInput, match="once Boss 1 is defeated"):
        write(night, "Owls", bought=[WEAPON.name])
    write(night.fight("Owls", 1, 6), "Owls", bought=[WEAPON.name], equipped=[WEAPON.name], notes="<b>Duck")
    assert night.sheets("Owls", "coins", "equipped") == [(4 - WEAPON.price, [WEAPON.name]), (4, [])]
    for change, reason in [
        ({"bought": [WEAPON.name, CHARM.name]}, "Not enough coins"),
        ({"equipped": [CHARM.name]}, "isn't on this sheet"),
        ({"character": "Nobody"}, "The characters are"),
        ({"colour": "red"}, "colour"),
    ]:
        with pytest.raises(BadInput, match=reason):
            write(night, "Owls", **change)
    assert write(night, "Owls", bought=[]).sheets("Owls", "coins", "equipped", "notes")[0] == (
        4,
        [],
        "<b>Duck",
    )
    assert write(night, "Owls", coins=1).fight("Owls", 2, 6, coins=7).sheets("Owls", "coins") == [8, 11]


def test_a_player_records_a_battle_and_shops_from_their_seat(client):
    night = Campaign.started(OWLS)
    page, [match] = night.person("Ben").get_absolute_url(), night.matches()
    battle = {"result": match["id"], "version": 1, "boss": 1, "timer": 15, "health": 5, "players": [1, 2]}
    assertContains(client.post(page, battle | {"health": 1}), "at least 2", status_code=400)
    assertContains(client.post(page, battle, follow=True), "beat Boss 1 with 60 points, grade C")
    teammates = client.post(night.person("Ann").get_absolute_url(), battle)
    assertContains(teammates, "has been played", status_code=409)
    sheet = {"facts": 2, "coins": 4, "initial-coins": 4, "bought": CHARM.name, "charm": CHARM.name}
    client.post(page, sheet | {"character": "Mugman"})
    assert night.sheets("Owls", "character", "coins", "equipped") == [
        (None, 4, []),
        ("Mugman", 4 - CHARM.price, [CHARM.name]),
    ]


def test_parties_come_and_go_while_the_event_is_open(api, owner):
    night = Campaign.started(OWLS, owner=owner).fight("Owls", 1, 6).withdraw("Owls")
    assert (night.matches(status="ready"), night.table("played", "points")) == ([], [(1, 1)])
    send(api, "POST", "events/cup/entrants/", {"name": "Larks", "members": [{"name": "Ann"}]})
    assert night.reinstate("Owls").pairs(status="ready") == [["Owls"], ["Larks"]]
    assert [seat["name"] for seat in api.get("/api/v1/events/cup/seats/").json()] == ["Ann", "Ben", "Ann"]


@pytest.mark.parametrize(
    ("parties", "options", "reason"),
    [
        (["Five: a, b, c, d, e"], {}, "1 to 4 members"),
        (["Twins: Ann, ann"], {}, "same name"),
        (["Owls: Ann, Cy (bot)"], {}, "Bots play online"),
        ([OWLS], {"timer": 12}, "10, 15 or 20"),
    ],
)
def test_a_party_that_cannot_play_is_refused(parties, options, reason):
    with pytest.raises(BadInput, match=reason):
        Campaign.draft(*parties, **options)


def test_a_battle_needs_its_boss_unlocked_by_an_earlier_one():
    night = Campaign.started(OWLS).fight("Owls", 1, 0, score=0).fight("Owls", 1, 6)
    with pytest.raises(BadInput, match="locked"):
        night.fight("Owls", 2, 6, number=0)


def test_members_can_be_renamed_but_a_party_has_no_substitute(api, owner):
    night = Campaign.started(OWLS, "Cy", owner=owner).fight("Owls", 1, 6)
    owls, solo = (f"events/cup/entrants/{night.entrant(name)}/" for name in ("Owls", "Cy"))
    send(api, "PATCH", owls, {"members": [{"name": "Anne"}, {"name": "Ben"}]})
    send(api, "PATCH", solo, {"name": "Cyd"})
    assert (night.sheets("Owls", "name", "coins")[0], night.sheets("Cyd", "name")) == (("Anne", 4), ["Cyd"])
    assert send(api, "PATCH", owls, {"members": [{"name": "Anne"}]}).status_code == 400
    assert send(api, "POST", f"{solo}substitute/", {"name": "Zed"}).status_code == 409


def test_no_other_games_entrants_have_members(api):
    entrants = [{"name": "a", "members": [{"name": "b"}]}, {"name": "c"}]
    answer = send(api, "POST", "events/", {"name": "Cup", "format": "golden-cup", "entrants": entrants})
    assertContains(answer, "list no members", status_code=400)


def test_the_desk_keeps_parties_and_their_links_through_an_edit(desk):
    typed = {
        "name": "Cup",
        "format": "cuphead",
        "cuphead-mode": "online",
        "entrants": '"A: B": Ann, "Cy, Jr (bot)"\nDan',
    }
    resubmit(desk, reverse("admin:tournaments_event_add"), **typed)
    night = Campaign(Event.objects.get())
    key = night.person("Ann").key
    resubmit(desk, reverse("admin:tournaments_event_change", args=[night.id]), name="Mug")
    assert [(party["name"], party["members"]) for party in night.board["entrants"]] == [
        ("A: B", [{"name": "Ann", "kind": "human"}, {"name": "Cy, Jr", "kind": "bot"}]),
        ("Dan", [{"name": "Dan", "kind": "human"}]),
    ]
    assert (night.board["name"], night.person("Ann").key) == ("Mug", key)


@pytest.mark.rules("CU-R19")
def test_the_server_keeps_the_clock_and_then_allows_only_assigning():
    night = press(rolling("Owls: Ann, Cy (bot)", timer=15), "Ann", "Roll")
    seen = night.seat("Ann")
    assert 5 < seen["seconds_left"] <= 15
    roll, *others = sorted(seen["actions"], key=lambda action: not action["label"].startswith("Roll"))
    time_passes()
    with pytest.raises(Conflict, match="Time is up"):
        make_move(night.person("Ann").key, roll, seen_version=seen["version"])
    make_move(
        night.person("Ann").key, others[0], seen_version=seen["version"]
    )  # before any worker has looked
    after = night.seat("Ann")
    assert after["seconds_left"] <= 5
    assert not any(action["label"].startswith("Roll") for action in after["actions"])
    time_passes()
    assert night.work().seat("Ann")["deadline"] is None


def test_a_seat_trades_a_cancelled_battle_for_the_leaderboard(client):
    night = rolling("Ann").finish()
    page = client.get(night.person("Ann").get_absolute_url())
    assertContains(page, "Leaderboard")
    assertNotContains(page, 'id="roll"')


def test_a_lost_battle_online_leads_to_the_next_on_the_same_link():
    night = Campaign.started("Ann", mode="online")
    first = night.seat("Ann")["match"]
    while (seat := night.seat("Ann"))["match"] == first:  # she never rolls
        if seat["deadline"]:
            time_passes()
            night.work()
        else:
            press(night, "Ann", "Ready")
    assert [(match["status"], match["winner"]) for match in night.matches()] == [
        ("done", None),
        ("ready", None),
    ]
    with pytest.raises(Conflict, match="only the notes"):
        write(night, "Ann", coins=9)
    assert write(night, "Ann", notes="Roll faster").sheets("Ann", "notes") == ["Roll faster"]


@pytest.mark.parametrize(("players", "last_effort"), [(1, 1), *exhaustive((1, 8), (3, 8))])
def test_simulate_plays_until_the_last_boss_or_three_losses_and_closes(
    players, last_effort, capsys, monkeypatch
):
    def race_up_to_that_boss(view, actions):
        return race(view, actions) if view["boss"]["number"] <= last_effort else None

    monkeypatch.setattr("games.cuphead.bot.race", race_up_to_that_boss)
    call_command("simulate", "cuphead", "--players", str(players), "--seed", "1", "--json")
    board = json.loads(capsys.readouterr().out)
    battles = [
        (m["sides"][0]["details"]["boss"], m["winner"] is not None) for m in board["stages"][0]["matches"]
    ]
    story = "".join("W" if won else "L" for _boss, won in battles)
    assert (board["status"], len(board["entrants"][0]["members"])) == ("finished", players)
    assert [boss for boss, won in battles if won] == list(range(1, story.count("W") + 1))
    assert "LLL" not in story[:-1]
    assert battles[-1] == (8, True) or story.endswith("LLL")
    assert all(sheet["owned"] for sheet in board["entrants"][0]["details"]["sheets"])


def test_a_new_battle_goes_after_the_latest_and_not_in_a_cleared_ones_place(client, desk, owner):
    night = Campaign.started("Ann", owner=owner).fight("Ann", 1, 0, score=0).fight("Ann", 1, 3)
    first = night.battles("Ann")[0]
    clear_result(first["id"], seen_version=first["version"], by=COMMAND_LINE)
    link = night.person("Ann").get_absolute_url()
    for boss in (2, 3):
        match = client.get(link).context["forms"].result.match
        assert [
            form.match["id"]
            for form in desk.get(reverse("admin:desk", args=[night.id])).context["result_forms"]
        ] == [match["id"]]
        typed = {"boss": boss, "timer": 20, "health": 3, "players": 1}
        client.post(link, {"result": match["id"], "version": match["version"], **typed})
    bosses = [match["sides"][0].get("details", {}).get("boss") for match in night.battles("Ann")]
    assert bosses == [None, 1, 2, 3, None]
    assert "Knockout" in desk.get(reverse("admin:match", args=[night.id, first["id"]])).text
    assert night.fight("Ann", 1, 2, number=0).battles("Ann")[0]["status"] == "done"


def test_a_battle_read_from_the_board_cannot_come_back_with_only_its_score_changed():
    night = Campaign.started("Ann").fight("Ann", 1, 3)
    [side] = night.battles("Ann")[0]["sides"]
    with pytest.raises(BadInput, match="follows from the details"):
        night.fight("Ann", score=side["score"] + 1, number=0, **side["details"])
