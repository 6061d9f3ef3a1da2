import pytest

from games.golden_cup.game import GAME
from tests.support.game_night import Circuit
from tournaments.board.plays import read_play
from tournaments.services.bank_events import simulate_event

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("players", [1, 2, 3, 6])
def test_the_board_agrees_with_the_game(players):
    night = Circuit(simulate_event("golden-cup", players, {"difficulty": "legend"}, "1"))
    state = read_play(night.event).sitting.state
    assert night.board["status"] == "finished"
    assert night.points() == {
        state.players[index].name: state.players[index].fame.total for index in state.ranked
    }
    assert [
        rank for rank, name in sorted(night.placings, key=lambda row: row[1]) if name != "Automa"
    ] == GAME.ranks(state)
    assert all(match["account"] for match in night.matches(status="done"))


@pytest.mark.rules("GC-R29")
def test_a_bot_plays_on_for_a_leaver_and_nobody_gets_a_walkover():
    night = Circuit.started("Ann", "Bot", "Ben", game="golden-cup", mode="online")
    seen = night.seat("Ben")
    night.act("Ann").withdraw("Ann").work()
    assert (night.seat("Ben")["version"], night.seat("Ben")["waiting_for"]) == (seen["version"], ["Ben"])
    assert night.matches(status="done") == []
    night.reinstate("Ann")
    assert set(night.moves("Ann", "Ben")) == {"Ann", "Ben"}
    assert not any(side["forfeit"] for match in night.matches() for side in match["sides"])


def test_every_step_of_a_game_has_a_page_with_exactly_its_moves(client):
    night = Circuit.started("Ann", "Bot 1", "Bot 2", game="golden-cup", mode="online", seed="1")
    url = night.person("Ann").get_absolute_url()
    for _name in night.moves("Ann"):
        assert client.get(url).text.count('<button class="move"') == len(night.seat("Ann")["actions"])
    for page in (url, "/events/cup/"):
        assert night.placings[0][1] in client.get(page).text.partition('class="champion"')[2][:200]
    assert "Last match" in client.get("/events/cup/moves/?step=999").text


def test_hands_and_supporters_stay_off_the_board_and_out_of_other_seats(client):
    night = Circuit.started("Ann", "Ben", game="golden-cup", mode="online").act("Ann")
    own = night.seat("Ann")["view"]["you"]
    paths = ["/api/v1/events/cup/board/", "/events/cup/", night.person("Ben").get_absolute_url()]
    shown = "".join(client.get(path).text for path in paths)
    assert [card["name"] in shown for card in (*own["hand"], *own["supporters"])] == [False] * 4
