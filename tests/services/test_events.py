import pytest

from common.errors import BadInput, Conflict
from tests.support.cup import Cup, field_of
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Entrant, Event, Match
from tournaments.services.actors import COMMAND_LINE, Actor
from tournaments.services.errors import Forbidden, NotFound
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event, delete_event, edit_event
from tournaments.services.events.setup import Details, Setup

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("format_name", "entrants", "options", "field"),
    [
        ("ladder", 4, {}, "format"),
        ("single-elimination", 1, {}, "entrants"),
        ("single-elimination", 4097, {}, "entrants"),
        ("single-elimination", 4, {"legs": 3}, "options.legs"),
        ("single-elimination", 4, {"third_place": "yes"}, "options.third_place"),
        ("single-elimination", [NewEntrant("Zoë"), NewEntrant(" ZOE\u0308")], {}, "entrants"),
        ("single-elimination", [NewEntrant("a"), NewEntrant("\u200b")], {}, "entrants"),
        ("single-elimination", [NewEntrant("a"), NewEntrant("b\x00")], {}, "entrants"),
        ("single-elimination", [NewEntrant("a"), NewEntrant("b" * 121)], {}, "entrants"),
        ("single-elimination", [NewEntrant("a"), NewEntrant("b", rating=float("nan"))], {}, "entrants"),
        ("single-elimination", 4, {"best_of": 2}, "options.best_of"),
        ("swiss", 6, {"rounds": 6}, "options.rounds"),
        ("swiss", 5, {"rounds": 6}, "options.rounds"),
        ("swiss", 6, {"top_cut": 1}, "options.top_cut"),
        ("swiss", 6, {"top_cut": 7}, "options.top_cut"),
        ("swiss", 1000, {"rounds": 51}, "entrants"),
        ("round-robin", 65, {}, "entrants"),
        ("round-robin", 64, {"legs": 13}, "entrants"),
        ("round-robin", 4, {"legs": 0}, "options.legs"),
        ("round-robin", 4, {"legs": True}, "options.legs"),
        ("round-robin", 4, {"points": [3, 1]}, "options.points"),
        ("round-robin", 4, {"points": [0, 1, 3]}, "options.points"),
        ("round-robin", 4, {"ranking": "nba"}, "options.ranking"),
        ("round-robin", 4, {"ranking": ["points", ["luck"]]}, "options.ranking"),
        ("round-robin", 4, {"ranking": ["points", "reapply-head-to-head"]}, "options.ranking"),
        ("groups-knockout", 8, {"advance": 5}, "options.advance"),
        ("groups-knockout", 4, {"advance": 1}, "options.advance"),
        ("groups-knockout", 8, {"groups": 5}, "options.groups"),
        ("groups-knockout", 8, {"best_thirds": 3}, "options.best_thirds"),
        ("groups-knockout", "A:ab B:cd", {"groups": 1}, "options.groups"),
        ("groups-knockout", "A:ab cd", {}, "entrants"),
        ("world-cup-2022", 24, {}, "entrants"),
    ],
)
def test_a_bad_setup_names_its_field_and_stores_nothing(format_name, entrants, options, field):
    with pytest.raises(BadInput) as refusal:
        Cup.draft(format_name, entrants, **options)
    assert list(refusal.value.errors) == [field]
    assert not Event.objects.exists()


def test_events_of_one_name_get_their_own_slugs_and_seeds():
    events = [
        create_event(Details(name), Setup("round-robin", field_of(2)), by=COMMAND_LINE)
        for name in ("Cup", "cup!", "Cup", "象棋")
    ]
    assert [event.slug for event in events] == ["cup", "cup-2", "cup-3", "event"]
    assert len({event.random_seed for event in events}) == 4


def test_starting_twice_changes_nothing():
    cup = Cup.started("groups-knockout", 8)
    board = cup.board
    start_event(cup.id, by=COMMAND_LINE)
    assert cup.board == board


def test_the_setup_can_change_until_the_start():
    cup = Cup.draft("round-robin", 3)
    edit_event(cup.id, Details("Shield"), Setup("single-elimination", field_of("ab")), by=COMMAND_LINE)
    start_event(cup.id, by=COMMAND_LINE)
    with pytest.raises(Conflict):
        edit_event(cup.id, Details("Plate"), Setup("round-robin", field_of(3)), by=COMMAND_LINE)
    assert (cup.board["name"], cup.pairs()) == ("Shield", [["a", "b"]])


@pytest.mark.parametrize(("visibility", "refusal"), [("public", Forbidden), ("private", NotFound)])
def test_the_write_path_itself_refuses_another_organiser(owner, stranger, visibility, refusal):
    cup = Cup.draft("round-robin", 2, owner=owner, visibility=visibility)
    with pytest.raises(refusal):
        start_event(cup.id, by=Actor.of(stranger))


def test_every_change_is_logged_and_raises_the_version_by_one():
    cup = Cup.started("single-elimination", "ab").play("a 1-0 b", "a 2-2 b (1-3)")
    assert list(cup.event.history.values_list("event_version", "action", "before", "after"))[:3] == [
        (4, "corrected", "a v b, 1–0", "a v b, 2–2 (1–3 on penalties)"),
        (3, "recorded", "", "a v b, 1–0"),
        (2, "started", "", ""),
    ]


def test_deleting_an_event_takes_all_of_it_and_no_other():
    kept = Cup.started("round-robin", 2)
    cup = Cup.started("groups-knockout", "A:ab B:cd", advance=1).play("a 0-0 b", "c 1-0 d")
    cup.decide("ba")
    delete_event(cup.id, by=COMMAND_LINE)
    assert (Event.objects.get().pk, Entrant.objects.count(), Match.objects.count()) == (kept.id, 2, 1)
