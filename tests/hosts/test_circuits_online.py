import html
import re

import pytest

from common.errors import Conflict
from games.core.sitting import Sitting
from tests.support.game_night import Circuit
from tests.support.marks import exhaustive
from tournaments.models import Participant
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.seats import hand_over
from tournaments.services.events.bank_events import simulate_event
from tournaments.store.plays import read_play
from tournaments.templatetags.play import whole

pytestmark = pytest.mark.django_db

both_games = pytest.mark.parametrize("game", ["golden-cup", "challengers"])


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("golden-cup", 1, {}),
        ("challengers", 3, {}),
        ("challengers", 1, {"difficulty": 5}),
        *exhaustive(("golden-cup", 2, {}), ("golden-cup", 5, {})),
        *exhaustive(("challengers", 2, {}), ("challengers", 9, {})),
    ],
)
@pytest.mark.sweep
def test_the_board_agrees_with_the_game(game, players, options):
    night = Circuit(simulate_event(game, players, options, "1"))
    sitting = read_play(night.event).sitting
    state, ranks = sitting.state, {name: rank for rank, name in night.placings}
    assert night.board["status"] == "finished"
    assert night.points() == {state.players[index].name: state.counts(index)[0] for index in state.ranked}
    assert [ranks[name] for name in sitting.names] == sitting.game.ranks(state)
    assert len([match for match in night.matches(status="done") if match["account"]]) == len(state.results)


@pytest.mark.rules("GC-R29", "CH-R26")
@both_games
@pytest.mark.usefixtures("hasty_circuits")
@pytest.mark.sweep
def test_a_bot_plays_on_for_a_leaver_who_is_unranked(game):
    night = Circuit.started("Ann", "Bot 1", "Ben", "Bot 2", game=game, mode="online")
    seen = night.seat("Ben")
    night.act("Ann").withdraw("Ann").work()
    assert (night.seat("Ben")["version"], night.seat("Ben")["waiting_for"]) == (seen["version"], ["Ben"])
    with pytest.raises(Conflict, match="Reinstate them"):
        hand_over(night.id, night.person("Ann").pk, Participant.Kind.HUMAN, by=COMMAND_LINE)
    assert "Ann" not in night.points()
    assert "Ann" in night.reinstate("Ann").points()
    night.withdraw("Ann").withdraw("Ben").work()
    assert sorted(name for _rank, name in night.placings) == ["Bot 1", "Bot 2"]
    assert not any(side["forfeit"] for match in night.matches() for side in match["sides"])
    play = read_play(night.event)
    rules = play.sitting.game
    options = rules.options_type(**play.row.options)
    again = Sitting.begin(rules, options, rules.house_pack, play.sitting.names, night.event.random_seed)
    for move in play.row.moves.all()[1:]:
        again.move(move.seat, move.action)
    assert again.state == play.sitting.state


@both_games
@pytest.mark.usefixtures("hasty_circuits")
def test_the_game_ends_even_if_everyone_leaves(game):
    night = Circuit.started("Ann", "Ben", game=game, mode="online").withdraw("Ann").withdraw("Ben").work()
    assert (night.board["status"], night.placings) == ("finished", [])


@pytest.mark.parametrize("game", ["challengers", *exhaustive("golden-cup")])
@pytest.mark.sweep
def test_every_step_of_a_game_has_a_page_with_exactly_its_moves(client, game):
    options = {"trainers": True} if game == "challengers" else {}
    night = Circuit.started("Ann", game=game, mode="online", seed="1", **options)
    url = night.person("Ann").get_absolute_url()
    for _name in night.moves("Ann"):
        seat = night.seat("Ann")
        buttons = re.findall(r'name="part" value="([^"]*)"', client.get(url).text)
        offered = filter(None, [*seat["actions"], seat["take_back"]])
        assert sorted(map(html.unescape, buttons)) == sorted(map(whole, offered))
    assert night.placings[0][1] in client.get("/events/cup/").text.partition('class="champion"')[2][:200]
    assert "Last match" in client.get("/events/cup/moves/?step=999").text


def test_hands_and_supporters_stay_off_the_board_and_out_of_other_seats(client):
    night = Circuit.started("Ann", "Ben", game="golden-cup", mode="online").act("Ann")
    own = night.seat("Ann")["view"]["you"]
    paths = ["/api/v1/events/cup/board/", "/events/cup/", night.person("Ben").get_absolute_url()]
    shown = "".join(client.get(path).text for path in paths)
    assert [card["name"] in shown for card in (*own["hand"], *own["supporters"])] == [False] * 4


@pytest.mark.rules("CH-50", "CH-R24")
def test_an_online_trophy_is_seen_by_its_owner_alone():
    night = Circuit.started("Ann", "Bot 1", "Bot 2", "Bot 3", game="challengers", mode="online", seed="1")
    night.hurry(lambda sitting: sitting.state.players[0].round == 3)
    board = night.board
    assert board["stages"][0]["groups"][0]["points_hidden"] is True
    assert not any(
        "trophy" in side.get("details", {}) for match in night.matches() for side in match["sides"]
    )
    assert night.points() == {
        row["name"]: row["fan_tokens"] for row in board["game"]["play"]["view"]["players"]
    }
    for row in night.seat("Ann")["view"]["players"]:
        assert all((trophy["fans"] is not None) == (row["name"] == "Ann") for trophy in row["trophies"])
    starters = [match["account"][0]["side"] for match in night.matches(status="done")]
    assert starters == [
        [s["entrant"] for s in m["sides"]].index(m["starter"]) for m in night.matches(status="done")
    ]
