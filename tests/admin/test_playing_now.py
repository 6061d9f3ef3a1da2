"""One step from a game's entry to one's own seat."""

import pytest
from django.urls import reverse

from tests.support.game_night import Circuit, GameNight
from tests.support.markup import texts
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Event

GAMES = reverse("admin:games")


@pytest.mark.usefixtures("hasty_wizards")
@pytest.mark.parametrize("game", HOSTS)
def test_play_now_opens_ones_own_seat_in_one_private_game_against_bots(desk, game):
    first, again = (desk.post(GAMES, {"game": game, "csrfmiddlewaretoken": "one page"}) for _tap in range(2))
    night = GameNight(Event.objects.get()).work()
    assert first.url == again.url == night.person("owner").get_absolute_url()
    assert night.event.visibility == "private"
    assert set(night.event.participants.exclude(name="owner").values_list("kind", flat=True)) == {"bot"}
    assert "Your turn." in texts(desk.get(first.url), ".prompt")[0]
    assert night.event.name in texts(desk.get(reverse("admin:index")), "#waiting-games")[0]
    assert desk.post(reverse("admin:open_seat", args=[night.id])).url == first.url


def test_a_seat_among_other_people_is_not_opened_so(desk, owner):
    night = Circuit.started("Ann", "Ben", game="golden-cup", mode="online", owner=owner)
    assert texts(desk.get(GAMES), "#waiting-games") == []
    assert "links are under Seats" in desk.post(reverse("admin:open_seat", args=[night.id])).text
