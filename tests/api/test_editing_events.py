"""Making, changing and deleting events and leagues, with their date, place, description and colour."""

import pytest

from tests.access.world import client_with_token
from tests.support.requests import send
from tournaments.models import Event
from tournaments.services.accounts import organiser_named

pytestmark = pytest.mark.django_db

ANNOUNCED = {
    "location": "The Crown",
    "description": "**Hi**\n" * 400,
    "colour": "#ffcc00",
    "language": "en-gb",
}
NOTHING = {"starts_at": None, "location": "", "description": "", "colour": "", "language": ""}
CUP = {"name": "Cup", "format": "round-robin", "entrants": [{"name": "a", "rating": 9}, {"name": "b"}]}


def do(client, method, route, body=None, expect=200):
    answer = send(client, method, route, body)
    assert answer.status_code == expect, answer.content
    return answer.json() if answer.content else None


def part(document, wanted):
    return {name: document[name] for name in wanted}


@pytest.fixture(scope="class")
def api(class_db):
    return client_with_token(organiser_named("owner"))


class TestAnEvent:
    @pytest.fixture(scope="class")
    @classmethod
    def board(cls, api):
        when = {"time_zone": "Europe/Berlin", "starts_at": "2040-07-01T19:30"}
        options = {"options": {"sport": "rugby", "legs": 2}}
        return do(api, "POST", "events/", CUP | ANNOUNCED | when | options, 201)

    def test_it_is_announced_as_it_is_made(self, board):
        assert part(board, NOTHING) == ANNOUNCED | {"starts_at": "2040-07-01T17:30:00Z"}

    def test_its_board_may_be_sent_back_and_changes_nothing(self, api, board):
        assert do(api, "PATCH", "events/cup/", board) == board

    def test_a_null_or_an_empty_text_clears(self, api, board):
        cleared = {"starts_at": "", "location": None, "description": " ", "colour": "", "language": None}
        after = do(api, "PATCH", "events/cup/", cleared | {"name": None})
        assert part(after, [*NOTHING, "name"]) == NOTHING | {"name": "Cup"}

    @pytest.mark.parametrize(("keep", "in_utc"), [(False, "17:30"), (True, "19:30")])
    def test_a_new_zone_keeps_the_moment_or_the_clock_time(self, api, board, keep, in_utc):
        after = do(api, "PATCH", "events/cup/", {"time_zone": "UTC", "keep_clock_times": keep})
        assert after["starts_at"] == f"2040-07-01T{in_utc}:00Z"

    def test_one_bad_part_stores_none(self, api, board):
        for field, bad in [
            ("colour", {"colour": "red;}"}),
            ("language", {"language": "nl"}),
            ("description", {"description": "x" * 20_001}),
            ("starts_at", {"starts_at": "2040-03-25T02:30"}),  # the clocks go forward
            ("options", {"options": {"legs": -1}}),
            ("format", {"format": "none"}),
        ]:
            assert list(do(api, "PATCH", "events/cup/", {"name": "New"} | bad, 400)["errors"]) == [field]
        assert Event.objects.values_list("name", "version").get() == ("Cup", board["version"])

    def test_a_draft_takes_another_format_and_keeps_its_entrants_and_sport(self, api, board):
        after = do(api, "PATCH", "events/cup/", {"format": "single-elimination"})
        assert (after["options"], after["entrants"]) == ({"sport": "rugby"}, board["entrants"])

    def test_a_draft_takes_other_entrants_until_it_starts(self, api, board):
        entrants = {"entrants": [{"name": "c"}, {"name": "b"}]}
        after = do(api, "PATCH", "events/cup/", entrants)["entrants"]
        assert ([one["name"] for one in after], after[1]["id"]) == (["c", "b"], board["entrants"][1]["id"])
        do(api, "POST", "events/cup/start/")
        assert list(do(api, "PATCH", "events/cup/", {"entrants": CUP["entrants"]}, 400)["errors"]) == [
            "entrants"
        ]

    def test_a_body_that_is_no_object_is_refused(self, api, board):
        do(api, "PATCH", "events/cup/", ["name"], 400)

    def test_one_that_is_named_as_another_route_is_reached_too(self, api):
        slug = do(api, "POST", "events/", CUP | {"name": "Load"}, 201)["slug"]
        assert do(api, "PATCH", f"events/{slug}/", {"location": "Here"})["location"] == "Here"

    def test_it_is_deleted(self, api, board):
        do(api, "DELETE", "events/cup/", expect=204)
        do(api, "GET", "events/cup/board/", expect=404)


class TestALeaguesEvent:
    @pytest.fixture(scope="class")
    @classmethod
    def board(cls, api):
        do(api, "POST", "leagues/", {"name": "Club"} | ANNOUNCED, 201)
        league = do(api, "POST", "leagues/club/seasons/1/divisions/", {"name": "A", "kind": "series"}, 201)
        division = league["seasons"][0]["divisions"][0]["id"]
        return do(api, "POST", f"leagues/club/divisions/{division}/events/", CUP | {"location": "Away"}, 201)

    def test_it_inherits_what_it_lacks(self, board):
        assert part(board, ANNOUNCED) == ANNOUNCED | {"location": "Away"}
        assert board["inherited"] == ["description", "colour", "language"]

    def test_it_follows_the_league_even_after_its_board_is_sent_back(self, api, board):
        do(api, "PATCH", "events/cup/", board)
        do(api, "PATCH", "leagues/club/", {"colour": "#00f", "location": "Elsewhere", "language": None})
        after = do(api, "GET", "events/cup/board/")
        assert [after[name] for name in ("colour", "location", "language")] == ["#0000ff", "Away", ""]
        assert after["version"] == board["version"] + 1

    def test_it_stands_alone_once_the_league_is_deleted(self, api, board):
        do(api, "GET", "events/cup/board/")
        do(api, "DELETE", "leagues/club/", expect=204)
        assert part(do(api, "GET", "events/cup/board/"), NOTHING) == NOTHING | {"location": "Away"}


@pytest.mark.sweep
@pytest.mark.parametrize(
    "setup",
    [
        {
            "format": "world-cup-game",
            "managers": [{"name": "a"}, {"name": "b"}, {"name": "c"}],
            "entrants": [],
        },
        {"format": "cuphead", "entrants": [{"name": "Owls", "members": [{"name": "a"}, {"name": "b"}]}]},
        {"format": "swiss", "entrants": []},
        {"options": {"game": "wizards-cup"}},
    ],
)
def test_any_draft_keeps_the_rest_of_its_setup(api, setup):
    board = do(api, "POST", "events/", CUP | setup, 201)
    assert do(api, "PATCH", "events/cup/", board) == board
    after = do(api, "PATCH", "events/cup/", {"random_seed": "mine"})
    kept = ("format", "options", "entrants", "managers", "game")
    assert (after["random_seed_chosen"], part(after, kept)) == (True, part(board, kept))
