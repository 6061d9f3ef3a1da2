"""An entrant's `seed` in a request."""

import pytest

from common.errors import BadInput
from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.requests import send
from tournaments.engine.seeds import in_seed_order


def seeded(board):
    return "".join(one["name"] for one in sorted(board["entrants"], key=lambda one: one["seed"]))


@pytest.mark.parametrize(
    ("seeds", "order"),
    [
        ([None, None, None, None], "abcd"),
        ([3, 1, 4, 2], "bdac"),
        ([None, None, 1, None], "cabd"),
        ([4, None, None, 2], "bdca"),
        ([30, 10, 99, 20], "bdac"),
    ],
)
def test_each_gets_their_seed_and_the_others_fill_in(seeds, order):
    assert "".join(in_seed_order(list(zip("abcd", seeds, strict=True)), "entrants")) == order


@pytest.mark.parametrize("seeds", [[1, 1, 2, 3], [2, None, 2, None], [5, None, None, None]])
def test_seeds_that_cannot_all_be_had_are_refused(seeds):
    with pytest.raises(BadInput, match=f"seed {seeds[0]}"):
        in_seed_order(list(zip("abcd", seeds, strict=True)), "entrants")


def test_the_draw_follows_the_seeds(api):
    entrants = [{"name": name, "seed": seed} for name, seed in zip("abcd", [3, 1, 4, 2], strict=True)]
    send(api, "POST", "events/", {"name": "Cup", "format": "single-elimination", "entrants": entrants})
    semi_finals = send(api, "POST", "events/cup/start/").json()["stages"][0]["matches"][:2]
    assert [[side["name"] for side in match["sides"]] for match in semi_finals] == [["b", "c"], ["d", "a"]]


@pytest.mark.parametrize("made", [Cup.draft, Cup.started])
def test_a_newcomer_takes_their_seed_or_is_not_added(api, owner, made):
    cup = made("swiss", "abcd", owner=owner)
    assert send(api, "POST", "events/cup/entrants/", {"name": "z", "seed": 6}).status_code == 400
    assert send(api, "POST", "events/cup/entrants/", {"name": "z", "seed": 2}).json()["seed"] == 2
    assert seeded(cup.board) == "azbcd"


def test_a_changed_seed_asks_before_it_voids_a_result(api, owner):
    cup = Cup.started("single-elimination", "abcd", owner=owner).play("a 1-0 d")
    route, change = f"events/cup/entrants/{cup.entrant('d')}/", {"name": "z", "seed": 2}
    assert send(api, "PATCH", route, change).json()["code"] == "voids_results"
    assert seeded(cup.board) == "abcd"
    assert send(api, "PATCH", route, change | {"confirm": True}).json()["seed"] == 2
    assert seeded(cup.board) == "azbc"


def test_a_divisions_players_take_their_seeds(api):
    club = Club(api)
    club.do(
        "POST",
        "seasons/1/divisions/",
        {"name": "First", "players": [{"name": "a"}, {"name": "b", "seed": 1}]},
    )
    division = club.division("First")
    club.do("POST", f"divisions/{division['id']}/players/", {"name": "z", "seed": 2})
    assert seeded(send(api, "GET", f"events/{division['events'][0]['slug']}/board/").json()) == "bza"
    series = {"name": "Series", "kind": "series", "players": [{"name": "a", "seed": 1}]}
    assert club.ask("POST", "seasons/1/divisions/", series).status_code == 400
