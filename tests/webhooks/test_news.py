"""Which messages each change stores."""

import json
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.cup import Cup, field_of
from tests.support.every_event import IN_MID_PLAY, USUAL, play_on
from tests.support.game_night import Circuit
from tests.support.marks import exhaustive_unless
from tests.support.webhooks import Listener
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.timetable.day import Day
from tournaments.models import Delivery
from tournaments.services import change
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import add_entrant
from tournaments.services.errors import VoidsResults
from tournaments.services.events.drawing import preview_draw, start_event
from tournaments.services.events.editing import edit_event
from tournaments.services.events.setup import Details, Setup
from tournaments.services.results.reports import report_result
from tournaments.services.results.undo import undo
from tournaments.services.scheduling.progress import call_next, note_progress
from tournaments.services.scheduling.timetable import make_timetable
from tournaments.services.webhooks import messages, payloads

pytestmark = pytest.mark.django_db


def test_a_knockout_from_its_draft_to_a_corrected_champion():
    listener = Listener(cup := Cup.draft("single-elimination", "abc"))
    add_entrant(cup.id, NewEntrant("d"), by=COMMAND_LINE)
    preview_draw(cup.id, by=COMMAND_LINE)
    assert listener.told() == ["entrant.added d"]
    start_event(cup.id, by=COMMAND_LINE)
    assert listener.told() == ["event.started", "match.ready a d", "match.ready b c"]
    cup.play_together("a 1-0 d", "b 1-0 c")
    assert listener.told() == ["match.finished a d", "match.finished b c", "match.ready a b"]
    cup.play("a 2-0 b")
    result, end = listener.news()
    assert (result["data"]["event"], result["data"]["match"]) == (cup.slug, cup.match("a", "b"))
    assert (end["data"]["champions"], end["data"]["placings"]) == (["a"], cup.board["placings"])
    assert end["data"]["winners"] == ["a"]
    cup.play("b 1-0 a")
    result, end = listener.news()
    assert (result["data"]["corrected"], end["data"]["champions"]) == (True, ["b"])
    with pytest.raises(VoidsResults):
        cup.play("d 1-0 a")
    assert listener.told() == []
    cup.play("d 1-0 a", confirm=True)
    assert listener.told() == ["event.reopened", "match.voided d b", "match.finished a d", "match.ready d b"]


@pytest.mark.sweep
def test_an_undo_a_players_report_and_a_walkover_are_told_like_any_result():
    listener = Listener(cup := Cup.started("single-elimination", "abcd").play("a 1-0 d", "b 1-0 c"))
    undo(cup.id, cup.event.history.filter(action="recorded").first().pk, by=COMMAND_LINE)
    assert listener.told() == ["match.voided b c", "match.ready b c", "match.changed a ?"]
    match = cup.head("b", "c")
    for name, scores in (("b", (0, 1)), ("c", (1, 0))):
        key = cup.event.participants.get(name=name).key
        report_result(key, match["id"], Scoreline.of(*scores), seen_version=match["version"])
    assert listener.told() == ["match.finished b c", "match.ready a c"]
    cup.withdraw("a")
    assert listener.told() == ["entrant.left a", "match.finished a c", "event.finished c"]


def test_swiss_rounds_and_calls():
    listener = Listener(cup := Cup.draft("swiss", "abc", rounds=2))
    start_event(cup.id, by=COMMAND_LINE)
    _started, paired, ready = listener.news()
    assert (paired["type"], paired["data"]["round"]) == ("round.paired", 1)
    assert (paired["data"]["matches"], ready["type"]) == (cup.matches(), "match.ready")
    make_timetable(cup.id, Day(1, datetime(2020, 1, 1, tzinfo=UTC), 30, 0), by=COMMAND_LINE)
    note_progress(call_next(cup.id, 1, by=COMMAND_LINE), [1, 0], by=COMMAND_LINE)
    assert [(body["type"], body["data"]["match"]["status"]) for body in listener.news()] == [
        ("match.changed", "ready"),
        ("match.called", "playing"),
        ("match.changed", "playing"),
    ]


@pytest.mark.sweep
def test_pairing_the_next_round_doesnt_tell_the_last_ones_walkover_again():
    cup = Cup.started("swiss", "abcdef", rounds=3).withdraw("f").play_favourites()
    listener = Listener(cup)
    cup.pair(2)
    types = [body["type"] for body in listener.news()]
    assert types == ["round.paired", "match.ready", "match.ready", "match.changed"]


def test_a_drafts_settings_tell_who_came_and_went():
    listener = Listener(cup := Cup.draft("round-robin", "abc"))
    edit_event(cup.id, Details("Cup"), Setup("round-robin", field_of("bcde")), by=COMMAND_LINE)
    assert listener.told() == ["entrant.left a", "entrant.added d", "entrant.added e"]


def test_a_big_change_is_cut_off_and_says_so(monkeypatch):
    monkeypatch.setattr(messages, "MOST_OF_A_TYPE", 3)
    monkeypatch.setattr(payloads, "_MATCHES_IN_A_PART", 2)
    listener = Listener(cup := Cup.draft("swiss", 10))
    start_event(cup.id, by=COMMAND_LINE)
    _started, first, second, *ready, overflow = (body["data"] for body in listener.news())
    assert [(one["part"], one["parts"], len(one["matches"])) for one in (first, second)] == [
        (1, 2, 2),
        (2, 2, 1),
    ]
    assert (len(ready), overflow["left_out"]) == (3, {"round.paired": 2, "match.ready": 2})


@pytest.mark.sweep
def test_a_result_reads_only_what_it_touches_and_tells_what_the_whole_event_would(monkeypatch):
    def told(unused, stand_in):
        cup = Cup.started("single-elimination", "abcdef")
        make_timetable(cup.id, Day(1, datetime(2040, 1, 1, tzinfo=UTC), 30, 0), by=COMMAND_LINE)
        listener = Listener(cup)
        with monkeypatch.context() as patch:
            patch.setattr(messages, unused, stand_in)
            cup.play("d 1-0 e", "a 1-0 d").play("e 1-0 d", confirm=True)
        return listener.told()

    from_the_whole = told("NotedMatches", messages.WholeEvent)
    assert "match.voided a e" in from_the_whole
    assert told("WholeEvent", None) == from_the_whole


def test_with_no_webhook_a_result_asks_nothing_about_them_and_a_failure_stores_neither(monkeypatch):
    cup = Cup.started("round-robin", "abc")
    with CaptureQueriesContext(connection) as queries:
        cup.play("a 1-0 b")
    assert [
        query["sql"].count("tournaments_event") > 0 for query in queries if "webhook" in query["sql"]
    ] == [True]
    Listener(cup)
    tell = change.tell_webhooks
    monkeypatch.setattr(change, "tell_webhooks", lambda *arguments: (tell(*arguments), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        cup.play("a 1-0 c")
    assert (cup.head("a", "c")["status"], Delivery.objects.count()) == ("ready", 0)


@pytest.mark.sweep
@pytest.mark.parametrize("options", [{}, {"pod_size": 4}], ids=["one game", "pods"])
def test_a_games_secret_details_stay_out(options):
    listener = Listener(cup := Circuit.started(*"abcdefgh", game="challengers", **options))
    match = cup.heads(status="ready")[0]
    cup.enter_in(match, Line(1, details={"trophy": 2}), Line(0))
    [told] = (body for body in listener.news() if body["type"] == "match.finished")
    stored = cup.event.matches.get(pk=match["id"]).result.lines.first().details
    assert stored == {"trophy": 2}
    assert "trophy" not in json.dumps(told)
    assert [told["data"]["match"]] == cup.matches(id=match["id"])


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name", [pytest.param(one, marks=exhaustive_unless(one in USUAL)) for one in IN_MID_PLAY]
)
def test_a_receiver_can_follow_any_event_and_learns_no_key(name):
    """It starts from the board, takes in the messages, and must have each match's state as the board does."""

    def states(matches):
        known = [match for match in matches if match["status"] in ("ready", "playing", "done")]
        return {
            m["id"]: (m["status"], m["winner"], [(s["name"], s["score"]) for s in m["sides"]]) for m in known
        }

    cup = IN_MID_PLAY[name]()
    listener, chat = Listener(cup), Listener(cup, "discord")
    followed = {match["id"]: match for match in cup.matches()}
    start_event(cup.id, by=COMMAND_LINE)
    for step in (lambda: play_on(cup.id, 3), cup.finish):
        step()
        for body in listener.news():
            if match := body["data"].get("match"):
                followed[match["id"]] = {"status": "removed"} | match
        assert states(followed.values()) == states(cup.matches())
    everything = "".join(Delivery.objects.values_list("body", flat=True))
    keys = cup.event.participants.exclude(key=None).values_list("key", flat=True)
    assert not [secret for secret in (*keys, cup.event.random_seed) if secret in everything]
    assert name == "finished" or "Finished" in chat.posts()[-1]
