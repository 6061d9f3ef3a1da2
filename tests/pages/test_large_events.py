import html
import re
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.cup import Cup
from tests.support.marks import exhaustive
from tests.support.markup import texts
from tests.support.reading import lit_rows
from tournaments.pages import sections

pytestmark = pytest.mark.django_db


def brackets_of(page):
    return [bracket for stage in page.context["sections"].stages for bracket in stage.brackets]


def drawings_of(page):
    return [
        drawing
        for bracket in brackets_of(page)
        for drawing in (*(section.drawing for section in bracket.sections), bracket.closing)
    ]


@pytest.mark.parametrize("size", [64, 65, *exhaustive(100, 256)])
@pytest.mark.parametrize("format_name", ["single-elimination", "double-elimination"])
def test_sections_hold_every_match_once_and_none_is_too_tall(client, format_name, size):
    Cup.started(format_name, size)
    page = client.get("/events/cup/")
    drawn = [[card for column in one.columns for card in column.cards] for one in drawings_of(page)]
    to_play = [
        card.match for cards in drawn for card in cards if not any(s["bye"] for s in card.match["sides"])
    ]
    assert len(to_play) == (size - 1 if format_name == "single-elimination" else 2 * size - 1)
    assert max(Counter(match["id"] for match in to_play).values()) == 1
    assert max(len(column.cards) for one in drawings_of(page) for column in one.columns) <= 32


def test_256_entrants_are_eight_sections_and_a_search_opens_one(client):
    Cup.started("single-elimination", 256, third_place=True)
    page = client.get("/events/cup/", {"q": "2"})
    (bracket,) = brackets_of(page)
    assert [len(section.drawing.columns[0].cards) for section in bracket.sections] == [16] * 8
    assert [len(column.cards) for column in bracket.closing.columns] == [4, 2, 2]
    # The second seed heads the bottom half.
    assert re.findall(r'section-(\d)" open', page.content.decode()) == ["5"]


@pytest.mark.parametrize("size", [512, *exhaustive(4096)])
def test_the_largest_bracket_is_light_and_opens_at_whoever_is_searched_for(client, size):
    Cup.started("single-elimination", size)
    assert f'title="{size - 1}"' not in client.get("/events/cup/").text
    page = client.get("/events/cup/", {"q": size - 1})
    assert re.search(f'class="match own latest".*?title="{size - 1}"', page.text)
    assert len(page.content) < 250_000


def test_a_long_table_is_paged_and_opens_at_whoever_is_searched_for(client):
    Cup.started("swiss", 300)
    pages = [client.get("/events/cup/", {"table": number}) for number in ("1", "2", "nonsense")]
    names = [texts(page, ".name")[1:] for page in pages]
    assert [len(some) for some in names] == [256, 44, 256]
    assert len({*names[0], *names[1]}) == 300
    assert lit_rows(client.get("/events/cup/", {"q": names[1][-1]})) == names[1][-1:]


@pytest.mark.parametrize("format_name", ["swiss", *exhaustive("double-elimination", "groups-knockout")])
def test_eight_times_the_entrants_take_the_same_queries(client, format_name):
    def queries_for(size):
        cup = Cup.started(format_name, size)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/events/{cup.slug}/", {"q": "7"}).status_code == 200
        return len(queries)

    assert queries_for(64) == queries_for(512)


def test_a_list_that_a_follower_has_turned_stays_there_as_they_turn_another(client, monkeypatch):
    monkeypatch.setattr(sections, "NAMES_PER_PAGE", 8)
    monkeypatch.setattr(sections, "_FIXTURES_PER_PAGE", 12)
    Cup.started("swiss", 26)
    page = client.get("/events/cup/?q=26&table=1")
    [link] = re.findall(r'href="([^"]*)#fixtures">(?:Previous|Next)', page.text)
    turned = client.get(f"/events/cup/{html.unescape(link)}")
    assert texts(turned, "#found")
    assert texts(turned, ".pager")[0] == texts(page, ".pager")[0]
    assert texts(turned, ".pager")[1] != texts(page, ".pager")[1]
