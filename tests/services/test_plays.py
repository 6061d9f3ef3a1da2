import hashlib
from datetime import timedelta

import pytest
from django.utils import timezone

from common.errors import Conflict
from games.core.sitting import Sitting
from games.world_cup.game import GAME
from tests.support import quick_draw
from tests.support.cup import Cup, story
from tests.support.game_night import GameNight
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Event, Job, Participant, Play
from tournaments.services.actors import COMMAND_LINE, WORKER
from tournaments.services.change import changing
from tournaments.services.entrants.seats import hand_over
from tournaments.services.events.editing import delete_event
from tournaments.services.events.finishing import reopen
from tournaments.services.games.plays import make_move, prepare_automatic_moves
from tournaments.services.jobs.running import run_job
from tournaments.store.plays import read_play

pytestmark = pytest.mark.django_db


def online(*people, **options):
    return GameNight.started(*people, mode="online", **{"board": "olympics", **options})


def hand(night, name, kind):
    hand_over(night.id, night.person(name).pk, Participant.Kind(kind), by=COMMAND_LINE)
    return night


@pytest.fixture
def duel(monkeypatch):
    quick_draw.register(monkeypatch)
    sides = [NewEntrant("a"), NewEntrant("b")]
    return lambda *people: GameNight.started(*people, game="quick-draw", teams=sides, mode="online")


def half_a_minute_passes():
    past = timezone.now() - timedelta(seconds=1)
    Play.objects.update(deadline=past)
    Job.objects.update(due_at=past)


def scores(night):
    return [side["score"] for side in night.work().matches()[0]["sides"]]


def test_a_move_is_not_made_stale_by_another_seats_simultaneous_move(duel):
    night = duel("Ann", "Ben")
    seen = night.seat("Ben")
    assert seen["waiting_for"] == ["Ann", "Ben"]
    night.act("Ann", 2).work()
    assert (night.seat("Ben")["version"], night.seat("Ben")["view"]) == (seen["version"], {"number": None})
    make_move(night.person("Ben").key, seen["actions"][0], seen_version=seen["version"])
    assert scores(night) == [3, 1]


def test_a_deadline_is_a_timed_job_that_waits_for_its_time(duel):
    night = duel("Ann", "Bot")
    timed = Job.objects.get(due_at__gt=timezone.now() + timedelta(seconds=25))
    run_job(timed.pk)
    assert (scores(night), timed.sent_at) == ([None, None], None)
    assert night.seat("Ann")["deadline"] == timed.due_at.isoformat()
    half_a_minute_passes()
    with pytest.raises(Conflict, match="Time is up"):
        night.act("Ann")
    assert scores(night) == [0, 3]


def test_bots_alone_never_wait_for_the_clock(duel):
    assert scores(duel("Bot 1", "Bot 2")) == [3, 3]


def test_the_clock_stops_while_the_event_is_closed(duel):
    night = duel("Ann", "Ben").finish()
    half_a_minute_passes()
    night.work()
    reopen(night.id, by=COMMAND_LINE)
    assert scores(night.act("Ann").act("Ben", 1)) == [1, 2]


@pytest.mark.sweep
def test_the_stored_results_are_the_games_and_its_moves_rebuild_it():
    night = online("Bot 1", "Bot 2", "Bot 3", board="world-cup", longer_version=True).work()
    play = read_play(night.event)
    names = [team["name"] for team in night.board["entrants"]]
    assert [
        [(names[side.entrant], side.score) for side in result.sides]
        for result in GAME.results(play.sitting.state)
    ] == [[(side["name"], side["score"]) for side in match["sides"]] for match in night.matches()]
    options = GAME.options_type(**play.row.options)
    again = Sitting.begin(GAME, options, GAME.house_pack, play.sitting.names, night.board["random_seed"])
    for move in play.row.moves.all()[1:]:
        assert again.move(move.seat, move.action) == move.account
    assert again.state == play.sitting.state
    assert play.row.moves.last().view == night.board["game"]["play"]["view"]


@pytest.mark.sweep
def test_neither_a_repeated_job_nor_one_that_was_overtaken_changes_the_game():
    plain, disturbed = (online("Bot 1", "Bot 2", seed="1") for _ in range(2))
    plain.work()
    while job := Job.objects.filter(status="pending").first():
        slower_worker = prepare_automatic_moves(disturbed.id, [job.arguments["play"]])
        run_job(job.pk)
        run_job(job.pk)
        with changing(disturbed.id, by=WORKER) as change:
            slower_worker(change)
    assert story(disturbed.board) == story(plain.board)


def test_a_bot_takes_a_leavers_seat_and_gives_it_back():
    night = hand(online("Ann", "Ben"), "Ann", "bot").work()
    assert (night.seat("Ann")["actions"], night.seat("Ben")["prompt"]) == ([], "Your turn.")
    with pytest.raises(Conflict, match="A bot is playing for you"):
        make_move(night.person("Ann").key, {}, seen_version=night.seat("Ann")["version"])
    night.act("Ben").act("Ben")
    thinking = prepare_automatic_moves(night.id, [Play.objects.get().pk])
    hand(night, "Ann", "human")
    with changing(night.id, by=WORKER) as change:
        thinking(change)
    assert night.work().seat("Ann")["prompt"] == "Your turn."
    assert hand(hand(night, "Ann", "bot"), "Ben", "bot").work().board["status"] == "finished"
    assert night.board["simulated"] is False


def test_the_seed_is_replaced_on_reopening_and_the_hands_stay():
    night = online("Ann", "Bot").work()
    promised, hand_before = night.board["random_seed_hash"], night.seat("Ann")["view"]["hand"]
    assert night.board["random_seed"] is None
    assert hashlib.sha256(night.finish().event.random_seed.encode()).hexdigest() == promised
    assert night.seat("Ann")["actions"] == []
    reopen(night.id, by=COMMAND_LINE)
    board = night.board
    assert board["random_seed"] is None
    assert board["random_seed_hash"] != promised
    assert night.seat("Ann")["view"]["hand"] == hand_before
    assert Play.objects.get().moves.last().seed_number == 0
    night.act("Ann")
    assert Play.objects.get().moves.last().seed_number == 1


def test_a_correction_that_reopens_an_ordinary_event_starts_a_new_seed_too():
    cup = Cup.started("single-elimination", "ab", seed="mine").play("a 1-0 b").play("b 1-0 a")
    assert (cup.board["random_seed"], cup.board["earlier_seeds"]) == ("mine", [])
    cup.clear("a", "b")
    assert (cup.event.random_seed != "mine", cup.board["earlier_seeds"]) == (True, ["mine"])


def test_a_game_can_be_deleted_in_mid_play():
    night = online("Ann", "Bot").work().act("Ann").act("Ann")
    job = Job.objects.filter(status="pending").get()
    delete_event(night.id, by=COMMAND_LINE)
    run_job(job.pk)
    assert (Event.objects.count(), Participant.objects.count()) == (0, 0)
