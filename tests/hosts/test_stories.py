"""What a seat, a screen and a sheet of paper say about a game."""

from operator import itemgetter

import pytest
from django.http import QueryDict
from django.urls import reverse

from games.golden_cup.match import Drawn
from games.world_cup.game import GAME as WORLD_CUP
from tests.support.cup import Cup
from tests.support.game_night import ITALIA_90, Campaign, Circuit, GameNight, WizardsNight, by_hand
from tests.support.markup import texts
from tests.support.playing import sit_down
from tournaments.board.seats import board_reader
from tournaments.engine.scores import Line
from tournaments.hosts.challengers.story import ChallengersStory
from tournaments.hosts.cuphead.story import CupheadStory
from tournaments.hosts.glossary import Glossary, Meaning
from tournaments.hosts.replay import Replay
from tournaments.hosts.world_cup.story import WorldCupStory
from tournaments.hosts.world_cup.tags import tags_for
from tournaments.models import Participant, Result
from tournaments.pages.seat_forms import SeatForms
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.seats import hand_over
from tournaments.services.jobs.simulation_requests import request_simulation

pytestmark = pytest.mark.django_db

MANAGERS = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def seat(client):
    return lambda night, name, part: texts(client.get(night.person(name).get_absolute_url()), part)


def go_on_until(night, has_happened):
    """Everyone buys nothing, and is ready at once."""
    return night.hurry(has_happened, pick=itemgetter(-1))


def has_a_result(sitting):
    return sitting.game.results(sitting.state)


@pytest.mark.sweep
def test_a_drawn_final_and_its_shoot_out_are_announced_to_players_and_onlookers(seat, monkeypatch):
    monkeypatch.setattr("games.golden_cup.championship.play_match", lambda *_: [Drawn()])
    night = Circuit.started("Ann", "Ben", "Cat", "Dan", game="golden-cup", mode="online", seed="1")
    go_on_until(night, lambda sitting: sitting.state.finalists)
    finalist, other = (side["name"] for side in night.final["sides"])
    onlooker = min({"Ann", "Ben", "Cat", "Dan"} - {finalist, other})
    assert seat(night, finalist, ".seat-head")[0].startswith(f"The final against {other}")
    assert seat(night, finalist, ".verdict")[-1].startswith("You are in the final")
    assert seat(night, onlooker, ".verdict")[-1].startswith("You missed the final")
    assert f"You are out. {finalist} and {other} play the final." in seat(night, onlooker, ".prompt")[0]

    go_on_until(night, lambda sitting: sitting.game.told(sitting.state, sitting.names.index(onlooker)))
    for name in (finalist, onlooker):
        assert seat(night, name, ".seat-head")[0].startswith("Penalty shoot-out")
        assert seat(night, name, ".verdict")[-1].startswith("Level at 0–0: penalties!")

    go_on_until(night, lambda sitting: sitting.is_over)
    (_first, winner), (_second, loser), *_others = night.placings
    most, fewer = sorted((side["penalties"] for side in night.final["sides"]), reverse=True)
    ending, *_moments, kicks = seat(night, loser, ".verdict")
    assert kicks == f"You lost {fewer}–{most} on penalties to {winner}"
    assert ending.startswith(f"{winner} wins You came 2nd of 4. The final: {winner} won {most}–{fewer} on")


def test_a_loser_at_a_table_is_told_the_result_and_where_they_stand(seat):
    night = Circuit.started("Ann", "Ben", game="golden-cup").result(1, Ann=1, Ben=3)
    assert seat(night, "Ann", ".verdict") == [
        "You lost 1–3 to Ben No Fame this round. You have 5 Fame, and are 2nd of 2."
    ]
    assert seat(night, "Ben", ".verdict")[0].startswith(
        "You won 3–1 against Ann +5 Fame: Won 3–1, Bronze Scout"
    )


def test_a_challengers_winner_is_told_their_own_trophy_and_nobody_else_is(seat):
    night = Circuit.started("Ann", "Ben", "Cat", "Dan", game="challengers")
    winner, loser = night.pairs(round=1)[0]
    night.result(1, **{winner: Line(1, details={"trophy": 17, "fans": 2}), loser: 0})
    assert (
        "a trophy worth 17 fans. Your draft and cards brought 2 fans. You have 19"
        in seat(night, winner, ".verdict")[0]
    )
    assert seat(night, loser, ".verdict")[0].startswith(f"You lost to {winner} You have 0 fans.")


def test_challengers_gives_the_place_that_anyone_can_see(seat):
    night = Circuit.started("Ann", "Ben", "Cat", "Dan", game="challengers")
    winner, loser = night.pairs(round=1)[0]
    night.result(1, **{winner: Line(1, details={"trophy": 17}), loser: Line(0, details={"fans": 2})})
    assert "2 fans · 0 trophies · 1st of 4 on public fans" in seat(night, loser, ".seat-head")[0]
    assert "On public fans you are 1st of 4" in seat(night, loser, ".verdict")[0]


@pytest.mark.parametrize(
    ("rounds", "shown"),
    [
        (["ab Ac"], ["Ac", "ab"]),
        (["Aa bc", "bd"], ["Aa", "bd"]),
        (["Aa bc de fg hi"], ["Aa", "hi", "fg"]),
        (["Aa Bb Cc Dd", "ab"], ["Cc", "Dd", "ab"]),
    ],
)
def test_a_screen_shows_peoples_matches_before_the_bots(monkeypatch, rounds, shown):
    """A capital is a person."""
    monkeypatch.setattr(ChallengersStory, "moment_of", lambda _board, match: match["account"])
    matches = [
        {"label": number, "account": pair, "sides": [{"entrant": one} for one in pair]}
        for number, pairs in enumerate(rounds)
        for pair in pairs.split()
    ]
    entrants = [{"id": one, "kind": "human" if one.isupper() else "bot"} for one in "".join(rounds)]
    assert ChallengersStory.on_screen({"entrants": entrants, "stages": [{"matches": matches}]}) == shown


def test_finishing_buying_is_said_to_be_final_since_it_lets_other_matches_be_played(seat):
    night = Circuit.started("Ann", "Bot 1", "Bot 2", "Bot 3", game="golden-cup", mode="online", seed="1")
    night.work().act("Ann").work()
    assert "Finishing is final." in seat(night, "Ann", ".prompt")[0]
    assert night.matches(status="done") == []
    assert len(night.act("Ann", -1).work().matches(status="done")) == 1


@pytest.mark.usefixtures("hasty_wizards")
def test_a_power_that_would_discard_the_waiting_card_names_it(seat):
    night = WizardsNight.started("single-elimination", "Ann", "Bot", mode="online", seed="1")
    while not (you := (shown := night.work().seat("Ann"))["view"]["you"])["question"]:
        labels = [action["label"] for action in shown["actions"]]
        wanted = ("Choose Moss Pruner", "Put Moss Pruner", "Confirm", "Choose", "Put")
        night.act("Ann", next(at for one in wanted for at, text in enumerate(labels) if text.startswith(one)))
    [waiting] = you["unplaced"]
    assert f"Your Waiting card is {waiting['name']} (" in seat(night, "Ann", ".prompt")[0]
    assert "Immediate" in seat(night, "Ann", ".duellist")[0]
    assert seat(night, "Ann", ".rivals .playing-card") == []


def test_the_world_cups_head_follows_the_card_that_is_asked_for(seat):
    night = GameNight.started("Ann", "Bot", mode="online", seed="1").work()
    assert seat(night, "Ann", ".seat-head")[0].startswith("Groups")
    assert seat(night.act("Ann"), "Ann", ".seat-head")[0].startswith("Knockout card")


def test_a_managers_own_semi_final_is_the_one_left_in_view():
    sitting = sit_down(WORLD_CUP, 4)
    while move := sitting.automatic_move(range(4)):
        sitting.move(*move)
    for own in (0, 1):
        view = WORLD_CUP.view(sitting.state, None)
        team = view["rounds"][-2][own]["halves"][0]["team"]
        team["yours"] = True
        semi_finals = WorldCupStory({"mode": "online", "view": view}, None).moments()[-2]
        assert semi_finals.replay.frames[-1].sides[0]["game"]["fields"][0]["team"] == team


def test_a_champion_is_told_so_while_others_play_on_and_a_level_game_names_its_winner(seat, owner, desk):
    night = WizardsNight.started("single-elimination", *"abcd", third_place=True, owner=owner)
    night.play("a 2-0 d", "b 2-0 c")
    final = night.match("a", "b")
    night.enter(final["number"], *(Line(2, details={"total_value": total}) for total in (31, 27)))
    assert "You are the champion!" in seat(night, "b", ".prompt")[0]
    assert seat(night, "a", ".verdict") == [
        "You lost 2–2 to b The team with the lower total Value wins at 2–2: 27 against 31. You are knocked "
        "out."
    ]
    assert (
        "a v b, 2–2 (won by b)" in desk.get(reverse("admin:tournaments_event_history", args=[night.id])).text
    )
    assert seat(night.finish(), "b", ".verdict")[0].startswith("You win!")


def test_a_match_that_a_worker_played_at_a_table_is_played_on_the_seat_the_screen_and_its_own_page(
    client, seat
):
    night = Circuit.started("Ann", game="golden-cup")
    lineup = {"tokens": [-1, 2, 4], "slots": [{"dice": 1, "base": True}] * 4}
    request_simulation(night.matches()[0]["id"], lineup, by=COMMAND_LINE)
    told = " ".join(step["text"] for step in night.work().matches()[0]["account"])
    for address in (
        night.person("Ann").get_absolute_url(),
        "/events/cup/display/",
        "/events/cup/matches/1/replay/",
    ):
        page = client.get(address)
        assert texts(page, ".caption")[0].replace(" ", "") == told.replace(" ", "")
        assert len(texts(page, ".spaces")) == 1
    assert client.get("/events/cup/matches/2/replay/").status_code == 404

    result = Result.objects.get()  # as the first release stored it
    result.account = [{key: step[key] for key in ("side", "piece", "text")} for step in result.account]
    result.save()
    assert len(seat(night.finish(), "Ann", ".pieces")) == 1


def test_cards_that_a_worker_drew_for_the_bank_are_turned_over(client, seat):
    night = GameNight.started(*MANAGERS, teams=by_hand())
    request_simulation(night.matches()[0]["id"], by=COMMAND_LINE)
    cards = [
        f"{goals}/{pens}"
        for side in night.work().matches()[0]["sides"]
        for goals, pens in side["details"]["drawn"]
    ]
    for shown in (seat(night, "Ann", ".card"), texts(client.get("/events/cup/display/"), ".card")):
        assert [card.replace(" ", "") for card in shown] == [""] * 12 + cards


def after_one_game_of_the_round_of_16():
    night = GameNight.started(*MANAGERS, teams=by_hand())
    night.enter_every(
        lambda group: [
            Line(details={"cards": total}) for total in [(6, 0), (4, 0), (2, group["number"]), (0, 0)]
        ]
    )
    night.order(7, 1, 2).finish()
    return night.own(
        **{team: name for name, teams in zip(MANAGERS, ITALIA_90.values(), strict=True) for team in teams}
    )


def test_finishing_after_one_game_of_the_round_of_16_crowns_nobody(client, seat):
    night = after_one_game_of_the_round_of_16()
    assert [rank for rank, _team in night.placings][:17] == [1] * 15 + [16, 17]
    assert {row["best"] for row in night.summary["managers"]} == {"final_sixteen"}
    assert (
        texts(client.get("/events/cup/"), ".champion")
        == texts(client.get("/events/cup/display/"), ".crowned")
        == []
    )
    assert seat(night, "Ann", ".verdict")[0].startswith("It ended with no champion")


def test_nor_does_any_knockout_whose_final_was_not_played(client, owner, desk):
    cup = Cup.started("single-elimination", "abcd", owner=owner).play("a 1-0 d").finish()
    assert texts(client.get("/events/cup/display/"), ".crowned") == []
    assert "Champion" not in client.get("/events/cup/").text
    assert "there is no champion" in desk.get(reverse("admin:desk", args=[cup.id])).text


def test_the_world_cups_screen_and_paper_show_the_managers(client):
    after_one_game_of_the_round_of_16()
    for address, part in (("/events/cup/display/", "#managers-1"), ("/events/cup/print/", "#managers")):
        [shown] = texts(client.get(address), part)
        assert "Ann Italy, Czechoslovakia, Austria, USA" in shown


def test_the_world_cups_turned_cards_name_no_manager_who_is_still_secret(client):
    night = GameNight.started("Ann", "Bot", mode="online", seed="1")
    night.hurry(has_a_result)
    secret = {team["name"] for team in night.board["entrants"] if not team["manager"]}
    fields = texts(client.get("/events/cup/display/"), ".who")
    assert len(secret) == 16
    assert [
        field for field in fields if field.startswith(tuple(secret)) and ("·" in field or "★" in field)
    ] == []
    assert sum("·" in field for field in fields) == 8


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        ("Ann, Bot 2, Jo Smith", "Ann, Bot2, JS"),
        ("Alexander, Alexis, Bo", "A·an, A·is, Bo"),
        ("Jo Smith, Jo Stone, Dan, Daniel", "J·mi, J·to, Dan, D·ie"),
    ],
)
def test_managers_with_like_names_have_different_letters_on_their_cards(names, tags):
    assert ", ".join(tags_for(tuple(names.split(", "))).values()) == tags


def test_a_glossary_marks_the_first_mention_of_the_longest_whole_word():
    glossary = Glossary([Meaning("Scout", ""), Meaning("Scout Owl", ""), Meaning("Coins", "", also=["coin"])])
    pieces = glossary.split("Scout Owl: Scouting, Scout, 1 coin, Coins")
    assert [piece for piece in pieces if piece[1] is not None] == [
        ("Scout Owl", 1),
        ("Scout", 0),
        ("coin", 2),
    ]


def test_a_replay_shows_each_value_from_its_step_until_the_next():
    steps = [
        {"side": 0, "sides": [changed, {}]} for changed in ({"goals": 0}, {}, {"goals": 1}, {}, {"goals": 2})
    ]
    assert Replay("", "ab", steps).sides[0]["goals"] == [(0, 0, 2), (1, 2, 4), (2, 4, None)]
    assert Replay("", "ab", steps, start=3).sides[0]["goals"] == [(1, 0, 1), (2, 1, None)]


def test_a_name_stays_text_where_terms_are_marked(client):
    night = Circuit.started("<i>Fame</i>", "Ben", game="golden-cup", mode="online", seed="1")
    go_on_until(night, has_a_result)
    page = client.get(night.person("Ben").get_absolute_url())
    assert "<i>" not in page.text
    assert "Your score." in " ".join(texts(page, ".sheet-over"))


def test_a_later_walkover_does_not_hide_the_match_that_was_just_played(seat):
    night = Circuit.started("Ann", "Ben", "Cat", "Dan", game="golden-cup", seed="1")
    home, away = night.pairs(round=1)[0]
    night.withdraw(night.pairs(round=1)[1][0]).result(1, **{home: 0, away: 3})
    assert seat(night, home, ".verdict")[0].startswith(f"You lost 0–3 to {away}")


@pytest.mark.usefixtures("hasty_circuits")
@pytest.mark.sweep
def test_an_ending_gives_no_false_reason(seat):
    alone = (
        Circuit.started("Ann", "Ben", "Cat", game="challengers", mode="online")
        .withdraw("Ben")
        .withdraw("Cat")
    )
    hand_over(alone.id, alone.person("Ann").pk, Participant.Kind.BOT, by=COMMAND_LINE)
    ending, *moments = seat(alone.work(), "Ann", ".verdict")
    assert ending.endswith("Nobody was left to play a final against.")
    assert "secret" not in " ".join([*moments, *seat(alone, "Ben", ".verdict")])

    halted = WizardsNight.started("single-elimination", *"abcd").play("a 2-0 d").finish()
    assert "champion" not in " ".join(seat(halted, "a", ".verdict") + seat(halted, "a", ".prompt"))
    assert seat(halted, "b", ".verdict")[0].endswith("with places as they stood.")
    unplayed = WizardsNight.started("round-robin", *"abc").finish()
    assert seat(unplayed, "a", ".verdict")[0].startswith("It ended with no winner")


def test_a_knockout_in_cuphead_is_told_with_its_sum_and_its_reward():
    night = Campaign.started("Ann").fight("Ann", 1, 3, parries=2, wallops=1, time_tokens=1)
    around = SeatForms(None, ann := night.person("Ann"), QueryDict(), board_reader(ann))
    verdict = CupheadStory(night.seat("Ann"), around).verdict_on(night.battles("Ann")[0])
    assert (verdict.mood, verdict.text[-7:]) == ("won", "grade B")
    assert verdict.lines[0].startswith("35 points: 10 × 3 Health, 5 × 2 Parry tokens, 5 × 1 Wallop")
    assert verdict.lines[-2] == f"The next Boss is {night.summary['bosses'][1]}."
