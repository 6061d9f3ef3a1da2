import pytest

from tests.support.cup import Cup
from tests.support.game_night import Campaign, Circuit
from tests.support.markup import texts
from tests.support.timetable import plan
from tournaments.engine.new_entrants import NewEntrant
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.scheduling.progress import note_progress

pytestmark = pytest.mark.django_db

PRINT = "/events/cup/print/"


def test_pairings_are_alphabetical_with_table_opponent_and_bye(client):
    names = ["Zoe", "Team 10", "émile", "Team 9", "Fay"]
    cup = plan(Cup.started("single-elimination", [NewEntrant(name) for name in names]), tables=1)
    assert cup.match("Team 9", "Fay")["number"] == 2
    assert texts(client.get(PRINT, {"part": "pairings", "round": "1-1"}), "tr")[1:] == [
        "émile – Bye",
        f"Fay 1 Team 9 {(time := '6 May 2090, 10:00')} #2",
        f"Team 9 1 Fay {time} #2",
        "Team 10 – Bye",
        "Zoe – Bye",
    ]


def test_the_current_pairings_list_everyone_once_at_their_latest_match(client):
    Cup.started("single-elimination", "abcdefgh").play("a 1-0 h", "d 1-0 e")
    rows = [row.split()[:2] for row in texts(client.get(PRINT, {"part": "pairings"}), "tr")[1:]]
    assert ["".join(row) for row in rows] == ["ad", "bg", "cf", "da", "ed", "fc", "gb", "ha"]


def test_slips_are_for_the_chosen_rounds_unplayed_matches(client):
    cup = Cup.started("round-robin", 6)
    cup.play("{} 1-0 {}".format(*cup.pairs(round=1)[0]))
    pages = [client.get(PRINT, {"part": "slips", "round": chosen}) for chosen in ("", "1-4", "all")]
    assert [len(texts(page, ".slip")) for page in pages] == [2, 3, 14]
    assert len(texts(pages[2], ".paper")) == 2


def test_a_slip_asks_for_what_its_format_or_game_needs(client):
    cup = Cup.started("single-elimination", 2)
    assert texts(client.get(PRINT), ".slip-box") == ["Score", "If level", "Initials"]
    cup.event.delete()
    Campaign.started("Ann")
    [blanks] = texts(client.get(PRINT), ".slip-blanks")
    assert all(word in blanks for word in ("Boss", "Health", "Parry", "Wallop", "Time tokens"))


def test_a_big_bracket_says_on_which_sheet_it_goes_on(client):
    Cup.started("single-elimination", 64)
    page = client.get(PRINT, {"part": "bracket"})
    assert len(texts(page, ".paper")) == 3
    assert texts(page, ".tree-onward") == ["Winner to #63, sheet 3"] * 2


def test_a_running_score_is_not_printed_as_if_it_were_the_result(client):
    cup = Cup.started("single-elimination", "abcd").play("b 2-0 c")
    note_progress(cup.match("a", "d")["id"], [3, 1], by=COMMAND_LINE)
    assert texts(client.get(PRINT), ".tree-side")[:4] == ["a", "d", "b 2", "c 0"]


def test_tiles_are_printed_and_nobodys_private_link_is(desk, owner):
    night = Circuit.started("Ben", "Ann", game="golden-cup", owner=owner)
    page = desk.get(PRINT)
    ann, ben = texts(page, ".paper-tile")
    assert (ann.count("Ben"), ben.count("Ann")) == (6, 6)
    assert night.person("Ann").key not in page.text
    assert page.text.count("QR code") == 1  # the event's, on the pairings


@pytest.mark.parametrize("query", [{"part": "tiles"}, {"round": "1-9"}, {"round": "<b>"}])
def test_a_choice_that_the_event_lacks_is_explained(client, query):
    Cup.started("round-robin", 4)
    answer = client.get(PRINT, query)
    assert (answer.status_code, "This event has no" in answer.text, "<b>" in answer.text) == (
        400,
        True,
        False,
    )
