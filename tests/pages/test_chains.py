"""What the public reads of an event with several stages."""

import re

import pytest

from tests.pages.chains import CARRIED, GOLD_AND_SILVER, PLATE, QUALIFIERS, TWO_GROUPS, TWO_TABLES
from tests.support.chains import stage
from tests.support.cup import Cup
from tests.support.reading import found_on, text_of
from tests.support.timetable import plan
from tournaments.board.order_of_play import OrderOfPlay
from tournaments.board.sitting_out import sitting_out
from tournaments.board.wording import is_undecided
from tournaments.management.terminal import event_as_text
from tournaments.pages import sections

pytestmark = pytest.mark.django_db


@pytest.fixture
def read(client):
    return lambda rest="", **query: client.get(f"/events/cup/{rest}", query)


def jumps(page):
    """The bar's links, each of which must lead somewhere."""
    bar = re.search(r'<nav class="jump".*?</nav>', page.text, re.DOTALL)[0]
    ids = re.findall(r' id="([^"]+)"', page.text)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', bar)) <= set(ids)
    return text_of(bar).split()


def after_the_groups(stages):
    return (
        Cup.started("stages", TWO_GROUPS, stages=stages).play_favourites(group="A").play_favourites(group="B")
    )


def test_a_stage_says_whom_it_takes_and_what_it_waits_for(read):
    Cup.started("stages", TWO_GROUPS, stages=GOLD_AND_SILVER).play_favourites(group="A")
    page = read()
    assert jumps(page) == ["Groups", "Gold", "Silver"]
    waiting = "Takes places 3 to 4 of each group in Groups. Waiting for those places to be decided in Groups."
    assert f"Silver {waiting}" in text_of(page.text)
    assert re.findall(r"(\d) To (\w+)", text_of(page.text)) == [
        ("1", "Gold"),
        ("4", "Gold"),
        ("5", "Silver"),
        ("8", "Silver"),
    ]
    assert "No next match yet." in found_on(read(q="8"))


def test_cups_side_by_side_come_first_and_are_told_apart_everywhere(read, client):
    cup = after_the_groups(GOLD_AND_SILVER)
    assert jumps(read()) == ["Gold", "Silver", "Groups"]
    assert "Next match Silver · Semi-final Against 7" in found_on(read(q="5"))
    number = cup.match("5", "7")["number"]
    seat = client.get(cup.event.participants.get(name="5").get_absolute_url())
    for page in (seat, read("display/"), read("embed/"), read("print/"), read(f"matches/{number}/overlay/")):
        assert "Silver · Semi-final" in page.text
    assert "== Silver ==\nTakes places 3 to 4 of each group in Groups." in event_as_text(
        cup.event, as_json=False
    )
    cup.play("5 1-0 7")
    assert "No more matches to play." in found_on(read(q="7"))
    cup.play_favourites()
    assert jumps(read())[:3] == ["Gold", "Silver", "Groups"]
    assert "Champion 1 Winner of Silver 5" in text_of(read().text)


def test_a_calendar_names_the_stage(read):
    plan(Cup.started("stages", 8, stages=PLATE), tables=2)
    assert r"Cup\, Plate\, Final" in read("calendar.ics").text


@pytest.mark.parametrize(
    ("played", "undecided"), [(("1 1-0 3", "2 1-0 4", "1 1-0 2"), False), (("5 1-0 7",), True)]
)
def test_an_event_that_ends_early_has_a_champion_if_its_top_cup_has(played, undecided):
    cup = after_the_groups(GOLD_AND_SILVER).play(*played, group=None).finish()
    assert is_undecided(cup.board) is undecided


def test_a_first_round_loser_may_yet_play_in_the_plate(read):
    cup = Cup.started("stages", 8, stages=PLATE).play("1 1-0 8")
    assert "Waiting for the draw of Plate." in found_on(read(q="8"))
    cup.play("2 1-0 7", "3 1-0 6", "4 1-0 5")
    assert "Next match Plate · Semi-final" in found_on(read(q="8"))


def test_a_second_group_stage_has_its_own_table_folds_and_pages(read, client, monkeypatch):
    monkeypatch.setattr(sections, "_FIXTURES_PER_PAGE", 2)
    cup = after_the_groups(CARRIED)
    page = read(q="1")
    assert jumps(page) == ["Second", "First"]
    assert "bring that result with them" in page.text
    assert "Second · Place" in found_on(page)
    assert 'id="round2-1" open' in page.text
    assert "page2=2#fixtures2" in page.text
    assert 'id="round2-2"' not in page.text
    assert 'id="round2-2"' in read(page2=2).text
    for name, caption in (("1", "Second"), ("8", "First · Group A")):
        seat = client.get(cup.event.participants.get(name=name).get_absolute_url())
        assert f"Where you stand {caption} #" in text_of(seat.text)


def test_qualifiers_are_drawn_by_pool_and_the_seeds_are_told_when_they_join(read):
    Cup.started("stages", 11, stages=QUALIFIERS).play("4 1-0 11")
    text = text_of(read().text)
    assert "Qualifiers · Group A" in text
    assert "Qualifiers · Group B" in text
    assert "Open Takes seeds 1 to 3; place 1 of each group in Qualifiers." in text
    assert "Joins in Open" in found_on(read(q="2"))
    assert "No more matches to play." in found_on(read(q="11"))


def test_tables_side_by_side_take_turns_and_each_has_its_own_rest(read):
    cup = Cup.started("stages", 6, stages=TWO_TABLES).play("1 1-0 6", "2 1-0 5", "3 1-0 4")
    order = OrderOfPlay(cup.board)
    assert order.rounds == [(1, 1), (2, 1)]
    assert [order.round_of(match) for match in order.ready[:4]] == [(1, 1), (2, 1), (1, 2), (2, 2)]
    assert [row["stage"] for row in sitting_out(order)] == [1, 2]
    assert read("print/", part="pairings", round="3-1").text.count("Resting") == 1


def test_every_cut_has_its_table_and_stage_names_stay_text(read):
    stages = [
        stage("<i>", "round-robin", groups=3),
        stage("<u>", "single-elimination", ("<i>", 1, 1), ("<i>", 2, 2, 1)),
        stage("Bowl", "single-elimination", ("<i>", 3, 3, 2)),
    ]
    Cup.started("stages", 9, stages=stages).play_favourites(group="A")
    for page in (read(q="1"), read("embed/")):
        assert "Best of those placed 2nd" in page.text
        assert "Best thirds" in page.text
        assert not re.search("<[iu]>", page.text)
