"""Secrets hold within each pod: give one player other secrets, and everyone else is shown just the same."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.cafe import CHALLENGERS, GOLDEN_CUP, Cafe
from tournaments.engine.scores import Line
from tournaments.models import Event, Move, ResultLine
from tournaments.store.plays import read_play

pytestmark = [pytest.mark.django_db, pytest.mark.exhaustive]

_DIFFERS_ANYWAY = re.compile(r'name="(csrfmiddlewaretoken|once)" value="[^"]*"')


@pytest.fixture(autouse=True)
def _one_moment(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


class Watchers:
    """A stranger, the organiser, and the seats of everyone but one player."""

    def __init__(self, cafe, api, desk):
        self.cafe, self.api, self.desk = cafe, api, desk

    def see(self, player, others):
        cafe, stranger, root = self.cafe, Client(), f"/api/v1/events/{self.cafe.slug}/"
        Event.objects.filter(pk=cafe.id).update(changed_at=F("changed_at") + timedelta(microseconds=1))
        played = [m for m in cafe.matches(status="done") if player in [s["name"] for s in m["sides"]]][-1]
        page, keys = f"/events/{cafe.slug}/", [cafe.person(name).key for name in others]
        visits = [
            *(
                (stranger, root + part)
                for part in ("board/", "export/?as=csv", "export/?as=csv&part=standings")
            ),
            *((stranger, page + part) for part in ("", f"?q={player}", "display/", "print/")),
            *((stranger, f"{page}matches/{played['number']}/{part}/") for part in ("replay", "moves")),
            *((stranger, f"{door}/seats/{key}/") for key in keys for door in ("", "/api/v1")),
            (self.api, root + "history/"),
            (self.desk, reverse("admin:desk", args=[cafe.id])),
            (self.desk, reverse("admin:match", args=[cafe.id, played["id"]])),
        ]
        seen = {address: _DIFFERS_ANYWAY.sub("", client.get(address).text) for client, address in visits}
        assert [address for address, text in seen.items() if cafe.event.random_seed in text] == []
        return seen

    def learn_nothing(self, player, others, change_secrets):
        before, own = self.see(player, others), self.cafe.seat(player)["view"]
        change_secrets(self.cafe, player)
        after = self.see(player, others)
        assert self.cafe.seat(player)["view"] != own
        assert [address for address in before if before[address] != after[address]] == []


def _cafe(game, owner, **options):
    """Its seed is no word that a page might have."""
    names = (f"P{number}" for number in range(1, 7))
    return Cafe.draft(*names, game=game, seed="5eed" * 8, owner=owner, pod_size=3, **options).start()


def test_trophies_at_a_table(api, desk, owner):
    def win_a_trophy(cafe, player, group):
        match = next(m for m in cafe.heads(group=group) if player in [side["name"] for side in m["sides"]])
        won = Line(1, details={"trophy": 3})
        cafe.enter_in(match, *(won if side["name"] == player else Line(0) for side in match["sides"]))

    def with_more_fans(cafe, player):
        lines = ResultLine.objects.filter(entrant=cafe.entrant(player), details__trophy=3)
        ResultLine.objects.filter(pk=lines.latest("result").pk).update(details={"trophy": 40})

    cafe = _cafe(CHALLENGERS, owner).play_out("A")
    watchers = Watchers(cafe, api, desk)
    win_a_trophy(cafe, "P2", "B")
    watchers.learn_nothing("P2", ["P1", "P3"], with_more_fans)
    win_a_trophy(cafe.play_out("B"), "P2", "")
    watchers.learn_nothing("P2", ["P1", "P6"], with_more_fans)


def _other_cards(cafe, name):
    """All that is face down: the player's cards and trophies, the piles, and what each move chose."""
    play = read_play(cafe.event, seats__participant=(person := cafe.person(name)))
    state = play.sitting.state
    player = state.players[play.players.index(person)]
    if play.row.game == CHALLENGERS:
        player.deck, piles = player.deck[1:], state.piles
        player.winnings.trophies = [won._replace(fans=won.fans + 30) for won in player.winnings.trophies]
        state.trophies = [[fans + 1 for fans in row] for row in state.trophies]
    else:
        piles = state.decks
        player.hand = piles["gold"].cards[: len(player.hand)]
        player.supporters = [(card + 1) % len(state.pack.supporters) for card in player.supporters]
    for pile in piles.values():
        pile.cards = pile.cards[:-1]
    play.row.state = play.sitting.game.save(state)
    play.row.save()
    Move.objects.filter(play=play.row, seat=play.players.index(person)).update(action={"secret": True})


@pytest.mark.parametrize("game", [GOLDEN_CUP, CHALLENGERS])
def test_cards_online(game, api, desk, owner):
    def into_round_three(group):
        cafe.play_online(group, until=lambda sitting: len(sitting.game.results(sitting.state)) > 3)

    cafe = _cafe(game, owner, mode="online").play_online("A")
    watchers = Watchers(cafe, api, desk)
    into_round_three("B")
    watchers.learn_nothing("P2", ["P1", "P3"], _other_cards)
    player, rival, *_rest = finalists = cafe.play_online("B").field("")
    into_round_three("")
    watchers.learn_nothing(player, [rival, min({"P2", "P3", "P6"} - {*finalists})], _other_cards)
