import pytest
from django.utils import timezone

from common.errors import Conflict
from tests.support.cup import Cup, names_in
from tests.support.game_night import Circuit
from tests.support.timetable import at, move, pin, plan, slots
from tournaments.board.one_match import read_match
from tournaments.models import LogEntry
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.scheduling.progress import call_next, clear_progress, note_progress
from tournaments.services.scheduling.timetable import postpone_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def set_clock(monkeypatch):
    """In minutes after ten, for the log's entries too."""

    def set_clock(minutes):
        monkeypatch.setattr(timezone, "now", lambda: at(minutes))
        monkeypatch.setitem(LogEntry._meta.get_field("at").__dict__, "_get_default", lambda: at(minutes))

    return set_clock


def call(cup, table):
    """Who is called, or why nobody is."""
    try:
        return "".join(sorted(names_in(read_match(call_next(cup.id, table, by=COMMAND_LINE)))))
    except Conflict as refusal:
        return refusal.code


def progress(cup, pair, *scores):
    note_progress(cup.match(*pair)["id"], scores, by=COMMAND_LINE)


def scores_of(match):
    return match["status"], [side["score"] for side in match["sides"]]


def test_a_running_score_counts_in_no_table_and_gives_way_to_the_result():
    cup = Cup.started("round-robin", "ab")
    progress(cup, "ab", 2, 1)
    assert (scores_of(cup.match("a", "b")), cup.match("a", "b")["winner"]) == (("playing", [2, 1]), None)
    assert cup.table("played", "for", "points") == [(0, 0, 0)] * 2
    cup.play("a 3-3 b").clear("a", "b")
    assert scores_of(cup.match("a", "b")) == ("ready", [None, None])


def test_a_match_plays_on_when_it_is_settled_again_with_the_same_sides():
    cup = Cup.started("single-elimination", "abcdefgh")
    progress(cup, "ah", 1, 0)
    before = cup.match("a", "h")
    assert cup.reseed("abcdegfh").match("a", "h") == before
    cup = Cup.started("groups-knockout", "A:ab B:cd").play("a 1-0 b", "c 1-0 d")
    progress(cup, "ad", 1, 0)
    assert scores_of(cup.play("a 2-0 b").match("a", "d")) == ("playing", [1, 0])


def test_a_running_score_goes_with_its_sides():
    cup = Cup.started("single-elimination", "abcd").play("a 1-0 d", "b 1-0 c")
    progress(cup, "ab", 1, 0)
    assert scores_of(cup.play("d 1-0 a").match("d", "b")) == ("ready", [None, None])
    progress(cup, "db", 1, 0)
    assert scores_of(cup.finish().match("d", "b")) == ("cancelled", [None, None])


def test_a_called_match_is_on_its_table_now_until_it_has_a_result(set_clock):
    cup = Cup.started("single-elimination", "abcdefgh")
    assert call(cup, 1) == "no_timetable"
    seen = plan(cup, 2).match("d", "e")
    set_clock(47)
    assert [call(cup, 2), call(cup, 2), call(cup, 1)] == ["de", "table_busy", "ah"]
    called = cup.match("d", "e")
    assert (slots([called]), called["status"], called["version"]) == ([(47, 2)], "playing", seen["version"])
    assert slots([plan(cup, 2, start=50).match("d", "e")]) == [(47, 2)]
    assert call(cup.play("d 1-0 e"), 2) == "cf"  # due with b v g, but planned for this table
    clear_progress(cup.match("c", "f")["id"], by=COMMAND_LINE)
    assert call(cup, 2) == "cf"


def test_nobody_is_called_while_playing_or_resting(set_clock):
    cup = plan(Cup.started("round-robin", "abc"), 2, rest=10)
    set_clock(0)
    home, away = call(cup, 1)
    assert call(cup, 2) == "nothing_to_call"
    set_clock(50)
    cup.play(f"{home} 1-0 {away}")
    set_clock(59)
    cup.play(f"{home} 2-0 {away}")  # a correction, which is no reason to rest again
    assert call(cup, 2) == "nothing_to_call"
    set_clock(60)
    assert call(cup, 2) in {"ab", "ac", "bc"} - {home + away}


def test_a_call_respects_pins_and_postponements():
    cup = plan(pin(Cup.started("single-elimination", "abcdefgh"), a=2, c=2), 2)
    postpone_match(cup.match("d", "e")["id"], by=COMMAND_LINE)
    assert call(cup, 1) == "bg"
    assert [call(cup.play("b 1-0 g"), 1), call(cup, 2)] == ["nothing_to_call", "ah"]


def test_of_two_matches_due_together_the_one_with_more_waiting_on_it_is_called():
    cup = plan(Cup.started("single-elimination", "abcde"), 2)
    move(cup.match("b", "c"), table=1)
    move(cup.match("d", "e"), table=2)
    assert call(cup, 1) == "de"  # a semi-final and the final follow it, but only the final follows b v c


def test_a_games_rounds_are_called_in_order_and_to_their_own_tables():
    night = plan(Circuit.started(*"ABCD", game="golden-cup"), 2)
    [pair] = night.pairs(round=1, table=2, group="")
    assert call(night, 2) == "".join(sorted(pair))
    night.result(1, **dict.fromkeys(pair, 0))
    assert call(night, 2) == "nothing_to_call"
