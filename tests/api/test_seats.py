import pytest
from django.test import Client
from django.urls import reverse

from tests.support.game_night import GameNight
from tests.support.requests import put_result, send
from tournaments.models import Play, Role
from tournaments.services.accounts import issue_token, organiser_named
from tournaments.store.plays import read_play

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="class")
def night(class_db):
    """It is Ann's turn."""
    owner = organiser_named("owner")
    night = GameNight.started(
        "Ann", "Bot 1", "Ben", owner=owner, mode="online", board="olympics", seed="2"
    ).work()
    return night.act("Ben").act("Ben") if night.seat("Ben")["actions"] else night


def seat_route(night, name, rest=""):
    return f"seats/{night.person(name).key}/{rest}"


def move(client, night, name, action, version=None):
    body = {"version": night.seat(name)["version"] if version is None else version, "action": action}
    return send(client, "POST", seat_route(night, name, "actions/"), body)


class TestAGameUnderWay:
    def test_only_an_organiser_gets_the_links_one_for_each_person(self, night, api, client, stranger):
        links = api.get("/api/v1/events/cup/seats/").json()
        assert [(link["name"], link["url"]) for link in links] == [
            (name, f"http://testserver/seats/{night.person(name).key}/") for name in ("Ann", "Ben")
        ]
        night.event.memberships.create(user=stranger, role=Role.SCOREKEEPER)
        scorekeeper = Client(headers={"Authorization": f"Bearer {issue_token(stranger)}"})
        assert [who.get("/api/v1/events/cup/seats/").status_code for who in (client, scorekeeper)] == [
            401,
            403,
        ]

    @pytest.mark.parametrize(
        ("host", "warned"),
        [
            ("localhost:8000", True),
            ("127.0.0.1", True),
            ("[::1]:80", True),
            ("0.0.0.0", True),
            ("hall.example", False),
        ],
    )
    def test_a_link_to_loopback_carries_a_warning(self, night, api, desk, settings, host, warned):
        settings.ALLOWED_HOSTS = ["*"]
        assert (
            bool(api.get("/api/v1/events/cup/seats/", headers={"Host": host}).json()[0]["warning"]) is warned
        )
        page = desk.get(reverse("admin:seats", args=[night.id]), headers={"Host": host}).text
        assert (page.count("this computer only"), page.count("<svg viewBox")) == (3 * warned, 2)

    def test_a_key_is_enough_to_play_and_the_same_move_is_not_played_twice(self, night, client):
        answer = client.get(f"/api/v1/{seat_route(night, 'Ann')}")
        seat = answer.json()
        assert (seat["prompt"], night.seat("Ben")["prompt"]) == ("Your turn.", "Waiting for Ann.")
        assert "no-store" in answer["Cache-Control"]
        after = move(client, night, "Ann", seat["actions"][0]).json()
        assert (after["version"], len(after["view"]["hand"])) == (seat["version"] + 1, 4)
        again = move(client, night, "Ann", seat["actions"][0], seat["version"])
        assert (again.status_code, again.json()["code"]) == (409, "stale")

    def test_a_seats_version_moves_only_when_its_actions_change(self, night):
        seen = {name: night.seat(name) for name in ("Ann", "Ben")}
        for _number, _name in zip(range(12), night.moves("Ann", "Ben"), strict=False):
            for name, before in seen.items():
                seen[name] = now = night.seat(name)
                assert (now["version"] != before["version"]) == (now["actions"] != before["actions"])

    def test_an_illegal_move_is_refused_with_the_reason(self, night, client):
        card, stored = night.seat("Ann")["view"]["hand"][0], Play.objects.get().state
        for name, action, status, reason in [
            ("Ben", {"card": card, "field": "A1"}, 409, "It isn't your turn. Waiting for Ann."),
            ("Ann", {"card": [9, 9], "field": "A1"}, 400, "You don't hold that card."),
            ("Ann", {"card": card, "field": "F1"}, 400, "no such field"),
            ("Ann", {"card": card, "field": "5a"}, 400, "a team’s field in a group"),
            ("Ann", {"decide": 5}, 400, "takes a card and a field"),
            ("Ann", "pass", 400, "Expected a dictionary"),
        ]:
            answer = move(client, night, name, action)
            assert (answer.status_code, reason in answer.json()["detail"]) == (status, True)
        assert Play.objects.get().state == stored

    def test_a_revoked_link_stops_working_and_the_new_one_has_the_same_hand(self, night, api, client):
        old, before = night.person("Ann"), night.seat("Ann")
        new = send(api, "POST", f"events/cup/seats/{old.pk}/revoke/").json()
        for path in (
            f"/seats/{old.key}/",
            f"/api/v1/seats/{old.key}/",
            f"/api/v1/seats/{old.key}/stream/",
            "/seats/%00/",
        ):
            assert client.get(path).status_code == 404
        assert send(client, "POST", f"seats/{old.key}/actions/", {}).status_code == 404
        assert client.get(f"/api/v1/seats/{new['key']}/").json()["view"] == before["view"]

    def test_a_seat_is_handed_to_a_bot(self, night, api):
        assert (
            send(api, "PATCH", f"events/cup/seats/{night.person('Ann').pk}/", {"kind": "bot"}).status_code
            == 200
        )
        assert night.work().seat("Ben")["prompt"] == "Your turn."
        assert (
            send(api, "PATCH", f"events/cup/seats/{night.person('Bot 1').pk}/", {"kind": "human"}).status_code
            == 404
        )

    def test_the_organiser_can_look_at_the_secrets_and_the_history_says_so(self, night, desk):
        shown = desk.post(reverse("admin:reveal", args=[night.id])).context["secrets"]
        own = [team["name"] for team in night.seat("Ann")["view"]["teams"]]
        assert (len(shown), [team for team, name in shown if name == "Ann"]) == (16, own)
        entry = night.event.history.first()
        assert (entry.action, entry.actor, night.owners) == ("revealed", "owner", {})


def test_a_seat_works_in_a_private_event_and_before_the_start(client):
    night = GameNight.draft("Ann", "Ben", mode="online", visibility="private")
    assert (
        client.get(f"/api/v1/{seat_route(night, 'Ann')}").json()["prompt"] == "The game hasn't started yet."
    )
    assert move(client, night, "Ann", {}).json()["code"] == "not_started"
    listening = {"Accept": "text/event-stream"}
    assert (
        client.get(f"/api/v1/{seat_route(night, 'Ann', 'stream/')}", headers=listening).text
        == 'data: {"version": 1}\n\n'
    )
    assert client.get("/api/v1/events/cup/stream/", headers=listening).status_code == 404


def test_refereed_results_cannot_be_edited(api, owner):
    night = GameNight.started("Bot 1", "Bot 2", owner=owner, mode="online", board="olympics").work()
    final = night.matches()[-1]
    for answer in (
        put_result(api, final, 9, 0),
        send(api, "DELETE", f"matches/{final['id']}/result/?version={final['version']}"),
        send(api, "POST", f"matches/{final['id']}/simulate/"),
        send(api, "POST", f"events/cup/history/{night.event.history.first().pk}/undo/"),
        send(api, "PUT", f"events/cup/entrants/{final['winner']}/facts/", {"manager": "bank"}),
    ):
        assert (answer.status_code, answer.json()["code"]) == (409, "refereed")


def everything_shown(night, client, desk, name):
    """Without the desk's form tokens, which differ every time."""
    key = night.person(name).key
    public = ["/events/cup/", "/events/cup/moves/?step=999", "/api/v1/events/cup/board/", f"/seats/{key}/"]
    pages = ["desk", "results", "reveal", "tournaments_event_history", "seats"]
    texts = [client.get(path).text for path in [*public, f"/api/v1/seats/{key}/"]]
    texts += [desk.get(reverse(f"admin:{page}", args=[night.id])).text for page in pages]
    night.event.history.filter(action="revealed").delete()  # which looking at the links has added
    return [[line for line in text.splitlines() if "csrf" not in line] for text in texts]


@pytest.mark.parametrize("moves", [0, pytest.param(50, marks=pytest.mark.exhaustive)])
def test_nothing_that_is_shown_depends_on_a_secret_owner(owner, client, desk, moves):
    night = GameNight.started("Ann", "Bot 1", "Bot 2", owner=owner, mode="online", teams_each=6, seed="1")
    for _pause in zip(range(moves + 1), night.moves("Ann"), strict=False):
        pass
    assert len(night.owners) == (8 if moves else 0)
    before = everything_shown(night, client, desk, "Ann")
    play = read_play(night.event)
    state = play.sitting.state
    secret = [t for t, name in enumerate(state.teams) if name not in night.owners and state.owners[t] != 0]
    moved = [state.owners[team] for team in secret]
    for team, other in zip(secret, moved[1:] + moved[:1], strict=True):
        state.owners[team] = other
    state.hands[1], state.hands[2] = state.hands[2], state.hands[1]
    Play.objects.update(state=play.sitting.game.save(state))
    type(night.event).objects.update(changed_at=night.event.changed_at.replace(year=2000))  # a fresh board
    assert everything_shown(night, client, desk, "Ann") == before
