"""Check-in, and the preview of the draw."""

import pytest

from common.errors import Conflict
from tests.support.cup import Cup, story
from tests.support.game_night import Campaign, Circuit, GameNight
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Job
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.check_in import check_in_from_seat
from tournaments.services.events.drawing import preview_draw, start_event
from tournaments.services.events.editing import set_house_rules

pytestmark = pytest.mark.django_db


def start_with(cup, *present):
    set_house_rules(cup.id, by=COMMAND_LINE, check_in=True)
    for person in cup.event.participants.filter(name__in=present):
        check_in_from_seat(person.key)
    start_event(cup.id, by=COMMAND_LINE)
    return cup


def seeds(cup):
    return [(entrant["seed"], entrant["name"]) for entrant in cup.board["entrants"]]


def test_no_shows_are_dropped_and_the_seeds_close_up():
    cup = Cup.draft("single-elimination", [*map(NewEntrant, "abcde"), NewEntrant("bank", "bank")])
    start_with(cup, "b", "d", "e")
    assert seeds(cup) == [(1, "b"), (2, "d"), (3, "e"), (4, "bank")]
    assert cup.pairs(round=1) == [["b", "bank"], ["d", "e"]]


def test_a_start_that_too_few_came_to_drops_nobody():
    cup = Cup.draft("round-robin", "abc")
    with pytest.raises(Conflict, match="draw can't be made"):
        start_with(cup, "a")
    assert not any(entrant["withdrawn"] for entrant in cup.board["entrants"])
    assert seeds(start_with(cup, "a", "c")) == [(1, "a"), (2, "c")]


def test_check_in_is_open_only_when_asked_for_and_before_the_start():
    cup = Cup.draft("round-robin", "ab")
    key = cup.event.participants.first().key
    with pytest.raises(Conflict, match="isn't open"):
        check_in_from_seat(key)
    start_with(cup, "a", "b")
    with pytest.raises(Conflict, match="isn't open"):
        check_in_from_seat(key, present=False)


def test_games_drop_their_no_shows_too():
    managed = start_with(GameNight.draft("Ann", "Ben", "Cat", "Bot", mode="online"), "Ann", "Cat")
    assert [manager["name"] for manager in managed.board["managers"]] == ["Ann", "Cat", "Bot"]
    circuit = start_with(Circuit.draft("Ann", "Ben", "Cat", game="golden-cup"), "Ben", "Cat")
    assert seeds(circuit) == [(1, "Ben"), (2, "Cat")]
    parties = start_with(Campaign.draft("Owls: Ann, Ben", "Larks: Cat, Dan"), "Dan")
    assert seeds(parties) == [(1, "Larks")]


@pytest.mark.parametrize(
    "draft",
    [
        lambda: Cup.draft("groups-knockout", 16, kind="bank"),
        lambda: Cup.draft("swiss", 9),
        lambda: Cup.draft("double-elimination", 6),
        lambda: Circuit.draft("Ann", "Ben", "Cat", game="challengers", mode="online"),
    ],
)
def test_the_preview_is_the_draw_and_stores_nothing(draft):
    cup = draft()
    before, jobs = cup.board, Job.objects.count()
    preview = preview_draw(cup.id, by=COMMAND_LINE)
    assert (cup.board, cup.event.matches.count(), Job.objects.count()) == (before, 0, jobs)
    start_event(cup.id, by=COMMAND_LINE)
    assert story(cup.board) == story(preview)
    assert preview["stages"][0]["matches"]
