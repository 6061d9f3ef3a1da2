"""Whatever happens to an event, a page made from kept parts is the page that would be drawn afresh."""

import random
from contextlib import suppress

import pytest
from cachetools import LRUCache
from django.utils import timezone, translation

from common.errors import Refusal
from tests.pages.chains import CARRIED, GOLD_AND_SILVER, TWO_GROUPS
from tests.services.test_properties import Evening
from tests.support.cup import Cup
from tests.support.every_event import IN_MID_PLAY, play_on
from tests.support.marks import exhaustive
from tests.support.seated import in_seat_order
from tournaments import parts
from tournaments.board import cache, current, event_matches
from tournaments.live.addresses import Origin, route_of
from tournaments.live.drawing import Address, draw_page
from tournaments.pages.search import names_in

pytestmark = [pytest.mark.django_db, pytest.mark.sweep]

CACHES = [(parts, "_drawn"), (cache, "_boards"), (current, "_boards"), (event_matches, "_last_read")]


def addresses(cup):
    people = list(cup.event.participants.exclude(key=None))[:3]
    yield from ((f"/events/cup/{rest}", b"") for rest in ("", "display/"))
    yield from ((person.get_absolute_url(), b"") for person in people)
    yield from (("/events/cup/followed/", b"q=%d" % seed) for seed in (1, 2, 5))


def drawn(path, query, before=None):
    route = route_of(path, query)
    subject = route.sharing.find("cup", "")
    with translation.override("en-gb"):
        return draw_page(Address(Origin("http", b"testserver", None), route, "en-gb", 1), subject, before)


def check_kept_pages(monkeypatch, cup, kept):
    everywhere, version = list(addresses(cup)), cup.event.version
    for address in everywhere:
        kept[address] = drawn(*address, kept.get(address))
    with monkeypatch.context() as afresh:
        names_in.cache_clear()
        for module, name in CACHES:
            afresh.setattr(module, name, LRUCache(10_000))
        for address in everywhere:
            page, fresh = kept[address].copy, drawn(*address).copy
            assert (page.body.content, page.version) == (fresh.body.content, version)


@pytest.mark.parametrize(
    ("format_name", "size", "options", "steps"),
    [
        ("swiss", 7, {"rounds": 3}, 8),
        *exhaustive(
            ("swiss", 7, {"rounds": 3}, 25),
            ("double-elimination", 6, {}, 25),
            ("groups-knockout", 8, {"groups": 2}, 25),
            ("round-robin", 5, {}, 25),
        ),
    ],
)
def test_an_evening_of_mishaps_leaves_no_page_out_of_date(monkeypatch, format_name, size, options, steps):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    cup, kept, chance = Cup.started(format_name, size, seed="1", **options), {}, random.Random(1)
    evening = Evening(cup, 1)
    for _step in range(steps):
        evening.board = cup.board
        with suppress(Refusal):
            is_over = evening.board["status"] == "finished"
            evening.meddle() if is_over or chance.random() < 0.4 else evening.move_on(1)
        check_kept_pages(monkeypatch, cup, kept)


@pytest.mark.parametrize(
    "stages", [GOLD_AND_SILVER, pytest.param(CARRIED, marks=pytest.mark.exhaustive)], ids=["cups", "carried"]
)
def test_a_chain_leaves_no_page_out_of_date_as_its_stages_fill_and_empty(monkeypatch, stages):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    cup, kept = Cup.started("stages", TWO_GROUPS, stages=stages), {}
    for step in (
        lambda: cup.play_favourites(group="A"),
        lambda: cup.play_favourites(group="B"),
        lambda: cup.play("1 2-0 3"),
        lambda: cup.clear("1", "4", confirm=True, group="A"),
        cup.play_favourites,
    ):
        step()
        check_kept_pages(monkeypatch, cup, kept)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["pods", "heats"])
def test_tables_of_several_leave_no_page_out_of_date(monkeypatch, name):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    cup, kept = IN_MID_PLAY[name](), {}
    while cup.board["status"] == "running":
        check_kept_pages(monkeypatch, cup, kept)
        in_seat_order(cup, 1)
    check_kept_pages(monkeypatch, cup, kept)


@pytest.mark.usefixtures("hasty_wizards")
@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("wizards-cup-online", 2),
        *exhaustive(*((name, 10) for name in IN_MID_PLAY if name.endswith(("-table", "-online")))),
    ],
)
def test_a_game_leaves_no_seat_out_of_date(monkeypatch, name, steps):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    cup, kept = IN_MID_PLAY[name](), {}
    for step in range(steps):
        if name == "cuphead-table":
            cup.fight("Owls", 1, 2 + step // 3)
        else:
            play_on(cup.id, 1)
        check_kept_pages(monkeypatch, cup, kept)
    with suppress(Refusal):  # it may be over already
        cup.finish()
    check_kept_pages(monkeypatch, cup, kept)
