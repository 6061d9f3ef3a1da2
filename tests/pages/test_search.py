import re

import pytest

from tests.support.cup import Cup
from tests.support.game_night import Campaign, Circuit, GameNight
from tests.support.reading import found_on, lit_rows
from tests.support.timetable import move, plan
from tournaments.engine.new_entrants import NewEntrant
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event

pytestmark = pytest.mark.django_db


@pytest.fixture
def search(client):
    return lambda text: client.get("/events/cup/", {"q": text})


def named(*names):
    return [NewEntrant(name) for name in names]


def cards(page, kind):
    """The numbers of the bracket's matches that are lit in this way."""
    return sorted(map(int, re.findall(rf'class="match {kind}[^"]*" id="match-(\d+)"', page.content.decode())))


def test_it_shows_the_next_opponent_table_and_time(search):
    cup = plan(Cup.started("single-elimination", "abcd"), tables=3).play("a 1-0 d")
    move(cup.matches(label="Final")[0], 120, table=3)
    expected = "Next match Final Against Winner of match 2 b or c Where Table 3 When 6 May 2090, 12:00"
    assert expected in found_on(search("a"))


def test_the_soonest_match_is_next_whatever_its_round(search):
    cup = plan(Cup.started("round-robin", "abcd"), tables=2)
    (last,) = (match for match in cup.matches(round=3) if "a" in [side["name"] for side in match["sides"]])
    move(last, -60)
    assert "Next match Round 3" in found_on(search("a"))


def test_the_path_is_lit_as_far_as_played_and_dashed_beyond(search):
    cup = Cup.started("single-elimination", 8).play("2 1-0 7", "3 1-0 6")
    quarter, semi, final = cup.match("2", "7"), cup.match("2", "3"), cup.matches(label="Final")[0]
    page = search("2")
    assert (cards(page, "own"), cards(page, "ahead")) == (
        [quarter["number"], semi["number"]],
        [final["number"]],
    )
    lines = re.findall(r'<path class="(\w+)" d="([^"]*)"', page.text)
    assert [(kind, path.count("M")) for kind, path in lines] == [("travelled", 1), ("ahead", 1)]
    assert (cards(search("7"), "own"), cards(search("7"), "ahead")) == ([quarter["number"]], [])


def test_a_loser_is_followed_into_the_losers_bracket_and_as_far_as_the_first_final(search):
    Cup.started("double-elimination", 4).play("1 1-0 4", "2 1-0 3")
    journey = search("4").context["journey"]
    assert journey.next_match["bracket"] == "losers"
    assert [match["bracket"] for match in journey.if_winning] == ["losers", "final"]


@pytest.mark.parametrize("typed", ["ZOË  strauß", "zoe\u0308 STRAUSS", " \u200bzoë", "\uff33trauss"])
def test_names_match_whatever_their_case_spacing_or_form(search, typed):
    Cup.started("round-robin", named("Zoë Strauß", "Bo"))
    assert lit_rows(search(typed)) == ["Zoë Strauß"]


def test_a_name_typed_without_its_accents_is_offered_unless_another_fits(search):
    Cup.started("round-robin", named("Zoë", "José", "Jose"))
    assert "Did you mean: Zoë" in found_on(search("zoe"))
    assert lit_rows(search("zoe")) == []
    assert lit_rows(search("jose")) == ["Jose"]


def test_several_names_are_offered_and_a_whole_name_wins(search):
    Cup.started("round-robin", named("Joanna", "Mary Anne", "Ann", "Bo"))
    assert found_on(search("an")) == "Which one? Ann Mary Anne Joanna"
    page = search("ann")
    assert lit_rows(page) == ["Ann"]
    assert [choice.entrant["name"] for choice in page.context["search"].choices] == ["Mary Anne", "Joanna"]


def test_a_long_choice_is_cut_short(search):
    Cup.draft("swiss", named(*(f"Player {number}" for number in range(20))))
    assert "8 more names fit" in found_on(search("player"))


@pytest.mark.parametrize("typed", ["<script>", "\x00", "x" * 5000])
def test_a_name_that_nobody_has_is_said_so_and_stays_text(search, typed):
    Cup.started("round-robin", "ab")
    assert "Nobody here is called" in found_on(search(typed))
    assert b"<script>" not in search(typed).content


def test_a_blank_search_is_none(search):
    Cup.started("round-robin", "ab")
    assert found_on(search(" \u200b ")) is None


def test_it_says_why_there_is_no_next_match(search):
    cup = Cup.draft("swiss", "abcd", rounds=2, top_cut=2)
    assert "The draw hasn’t been made yet" in found_on(search("a"))
    start_event(cup.id, by=COMMAND_LINE)
    cup.play_favourites()
    assert "Waiting for the next round." in found_on(search("a"))
    cup.pair(2).play("a 1-0 b")
    assert "No next match yet" in found_on(search("b"))
    cup.play("c 1-0 d")
    cup.withdraw("d")
    assert "Left the event" in found_on(search("d"))


def test_the_beaten_have_no_more_matches_and_at_the_end_a_place(search):
    cup = Cup.started("single-elimination", 4).play("1 1-0 4")
    assert "No more matches to play" in found_on(search("4"))
    cup.play_favourites()
    assert "Finished in place 3 of 4" in found_on(search("4"))


@pytest.mark.parametrize(("game", "table"), [("golden-cup", "Field"), ("challengers", "Beach")])
def test_a_game_with_tiles_names_the_table_in_its_own_word(search, game, table):
    Circuit.draft("Ann", "Bo", "Cy", "Di", game=game).start()
    assert re.search(rf"Next match Round 1 Against \w+ Where {table} \d", found_on(search("ann")))
    assert lit_rows(search("ann")) == ["Ann"]


def test_a_party_is_found_by_a_member(search):
    Campaign.draft("Owls: Ann, Bo", "Bats: Cy").start()
    assert lit_rows(search("bo")) == ["Owls"]


def test_a_search_gives_away_no_secret_manager(search):
    start_event(GameNight.draft("Quentin", "Xavier", mode="online").id, by=COMMAND_LINE)
    assert found_on(search("quentin")) == "Quentin is a manager, with no team revealed yet."
    assert "Next match" in found_on(search("brazil"))
