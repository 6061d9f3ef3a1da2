"""What people see of a game that is split into pods."""

import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.admin.desk import submit
from tests.pages.test_kept_parts import check_kept_pages
from tests.support.cafe import CHALLENGERS, GOLDEN_CUP, Cafe
from tests.support.cup import Cup
from tournaments.board import cache, one_match, seats
from tournaments.engine.new_entrants import NewEntrant

pytestmark = [pytest.mark.django_db, pytest.mark.exhaustive]


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"</?(button|bdi)[^>]*>|(<[^>]*>)", _gap, response.text)).split())


def _gap(tag):
    return " " if tag[2] else ""


def seat_of(client, cafe, name):
    return client.get(cafe.person(name).get_absolute_url())


def after_a_league(game, players, **options):
    """Everyone goes on to the game, in the order of their numbers."""
    everyone = [{"stage": "League", "first": 1, "last": players}]
    stages = [
        {"name": "League", "format": "round-robin"},
        {"name": "Cup", "format": game, "options": options, "from": everyone},
        {"name": "Last", "format": "single-elimination", "from": [{"stage": "Cup", "first": 1, "last": 2}]},
    ]
    field = [NewEntrant(f"P{number}", "human") for number in range(1, players + 1)]
    return Cafe(Cup.started("stages", field, seed="cafe", stages=stages).event).favourites_win()


class TestAnOnlineSeat:
    def test_a_move_and_its_page_read_no_other_pod(self, client, monkeypatch):
        def queries_for_a_move(cafe):
            person, actions = cafe.turn("P1")
            move = {"version": person.version, "part": json.dumps(actions[0])}
            with CaptureQueriesContext(connection) as captured:
                page = client.post(
                    person.get_absolute_url(), move, headers={"Prefer": "return=representation"}
                )
            assert "Pod A · Round 1 of 6" in words(page)
            return len(captured)

        few, many = (Cafe.of(GOLDEN_CUP, 4 * pods, mode="online", pod_size=4) for pods in (2, 5))
        monkeypatch.delattr(cache, "build_board")
        assert queries_for_a_move(many) == queries_for_a_move(few)

    @pytest.mark.parametrize(("game", "in_a_chain"), [(GOLDEN_CUP, False), (CHALLENGERS, True)])
    def test_its_page_is_what_the_whole_board_would_give(self, game, in_a_chain, client, monkeypatch):
        def pages():
            return [(seat_of(client, cafe, name).text, cafe.seat(name)) for name in ("P1", "P2", "P4")]

        def check():
            own = pages()
            with monkeypatch.context() as whole:
                whole.setattr(seats, "board_of_own_pods", lambda _event, _entrant: None)
                assert pages() == own

        options = {"mode": "online", "pod_size": 3, "advance": 1}
        cafe = after_a_league(game, 5, **options) if in_a_chain else Cafe.of(game, 5, **options)
        check()
        for pod in ("A", "B", ""):
            cafe.play_online(pod)
            check()

    def test_a_kept_page_is_never_out_of_date_and_needs_no_board(self, monkeypatch):
        now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: now)
        monkeypatch.setattr(
            "tests.pages.test_kept_parts.addresses", lambda _cup: [(link, b"") for link in links]
        )
        cafe, kept = Cafe.of(CHALLENGERS, 5, mode="online", pod_size=3, advance=1), {}
        links = [cafe.person(name).get_absolute_url() for name in ("P1", "P2")]
        for step in (
            lambda: cafe.act("P1"),
            lambda: cafe.act("P4"),
            lambda: cafe.play_online("A"),
            lambda: cafe.withdraw(*cafe.names(cafe.pods["A"]["going_on"])),
            lambda: cafe.play_online("B"),
        ):
            step()
            with monkeypatch.context() as no_board:
                no_board.delattr(cache, "build_board")
                check_kept_pages(monkeypatch, cafe, kept)


@pytest.mark.parametrize(("game", "players"), [(GOLDEN_CUP, 7), (CHALLENGERS, 7)])
def test_a_match_at_a_table_is_read_from_its_own_pod_as_the_board_has_it(game, players, monkeypatch):
    cafe = Cafe.of(game, players, pod_size=4).favourites_win(group="A").favourites_win(group="B", round=1)
    matches = [*cafe.matches(group="A"), *cafe.matches(group="B")]
    monkeypatch.delattr(one_match, "board_of")
    assert [one_match.read_match(match["id"]) for match in matches] == matches


def test_a_pod_is_called_a_pod_everywhere(client, desk, owner):
    cafe = Cafe.of(GOLDEN_CUP, 7, owner=owner).favourites_win(group="A").count("A")
    cafe.favourites_win(group="B", round=1)
    public = [reverse(name, args=[cafe.slug]) for name in ("event", "display", "print")]
    public += [public[0] + "?q=P2", cafe.person("P2").get_absolute_url()]
    admin = [reverse(f"admin:{name}", args=[cafe.id]) for name in ("desk", "results")]
    admin.append(reverse("admin:match", args=[cafe.id, cafe.matches(pool="A")[0]["id"]]))
    for text in [*(words(client.get(one)) for one in public), *(words(desk.get(one)) for one in admin)]:
        assert re.search(r"\bPod [AB]\b", text)
        assert not re.search(r"(?i)\b(each group|group [AB])\b", text)


@pytest.mark.parametrize(
    ("advance", "stakes"),
    [(2, "You are both through to the next game, whoever wins"), (1, "The winner of this final goes on")],
)
def test_a_finalist_is_told_the_stakes_and_which_total_counts(advance, stakes, client):
    cafe = Cafe.of(GOLDEN_CUP, 7, advance=advance).favourites_win(group="A").count("A", P1=310)
    page = words(seat_of(client, cafe, "P1"))
    assert stakes in page
    # Everyone starts with 5 Fame, and each of six wins by one goal with a Bronze Scout brings 4.
    assert "Cupboard’s estimate was 29 Fame. You have 310, as counted at the table." in page


def test_the_printout_opens_with_who_plays_where(client):
    page = client.get(reverse("print", args=[Cafe.of(GOLDEN_CUP, 7).slug]))
    assert re.search(r'<section class="paper[^>]*>', page.text)[0].endswith('id="pods">')
    assert "paper-bracket" not in page.text
    listed = re.sub(r" Match tile \d", "", words(page))
    assert "Pod A Field 1–2 P1 P4 P5 P7 Pod B Field 3–4 Automa B P2 P3 P6" in listed


def test_a_chain_shows_its_pods_as_the_games_own_format_does(client):
    for cafe in (Cafe.of(GOLDEN_CUP, 7), after_a_league(GOLDEN_CUP, 7)):
        page = words(client.get(reverse("event", args=[cafe.play_out("A").slug])))
        assert "Name P W Fame 1 P1 6 6 299 2 P4" in page
        assert "Going on: P1, P4 Pod B" in page
        assert re.search(r"Pod B Field 3 .* Players P1 .* Match tile \d Round Field", page)


@pytest.mark.parametrize("game", [GOLDEN_CUP, CHALLENGERS])
def test_every_pod_is_dealt_the_pairs_of_the_organisers_box(game, desk, owner):
    cafe = Cafe.draft(*(f"P{number}" for number in range(1, 9)), game=game, owner=owner, pod_size=4)
    first_round = {"0-0": 3, "0-1": 2, "1-0": 4, "1-1": 1}  # by table and side
    typed = {f"schedules-4-0-{seat}": tile for seat, tile in first_round.items()}
    submit(desk, reverse("admin:box", args=[cafe.id]), **typed)
    tiles = {one["id"]: one["tile"]["number"] for one in cafe.start().board["entrants"]}
    matches = [match for name in "AB" for match in cafe.matches(group=name, round=1)]
    seated = {match["table"]: [tiles[side["entrant"]] for side in match["sides"]] for match in matches}
    assert seated == {1: [3, 2], 2: [4, 1], 3: [3, 2], 4: [4, 1]}
