"""A game's form that was opened earlier never overwrites what has happened since."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains

from games.world_cup.game import GAME
from tests.support.cup import Cup
from tests.support.forms import form_in
from tests.support.game_night import Circuit, GameNight, by_hand
from tournaments.models import SavedPack
from tournaments.services.games.packs import NamedPack, save_pack

pytestmark = pytest.mark.django_db

NOT_SAVED = "something changed after you opened this page"


def two_tabs(desk, route, *ids, having="csrfmiddlewaretoken", query=None):
    page = reverse(f"admin:{route}", args=ids, query=query)
    return page, form_in(desk.get(page), having), form_in(desk.get(page), having)


def test_the_box_keeps_both_corrections(desk, owner):
    night = Circuit.started("Ann", game="golden-cup", owner=owner)
    page, first, second = two_tabs(desk, "box", night.id, having="name")
    ticks = {f"slot_faces-{slot}": on for slot, on in enumerate(night.event.pack.content["slot_faces"])}
    assert desk.post(page, first | ticks | {"field_lengths-0": 6}).status_code == 302
    answer = desk.post(page, second | ticks | {"field_lengths-1": 7})
    assertContains(answer, NOT_SAVED)
    desk.post(page, form_in(answer, "name") | ticks)
    assert night.event.pack.content["field_lengths"][:2] == [6, 7]


def test_the_pack_editor_keeps_both_corrections(desk, owner):
    saved = save_pack(owner, GAME.name, NamedPack("Attic", GAME.house_pack))
    page, first, second = two_tabs(desk, "tournaments_savedpack_change", saved.pk, having="name")
    desk.post(page, first | {"teams-83-name": "Atlantis"})
    answer = desk.post(page, second | {"teams-82-name": "Lemuria"})
    assertContains(answer, "is now “Atlantis”")
    desk.post(page, form_in(answer, "name"))
    assert [team["name"] for team in SavedPack.objects.get().content["teams"][82:]] == ["Lemuria", "Atlantis"]


def test_an_upload_does_not_replace_numbers_that_were_saved_since(desk, owner):
    saved = save_pack(owner, GAME.name, NamedPack("Attic", GAME.house_pack))
    page, first, second = two_tabs(desk, "upload_pack", saved.pk, having="name")
    for form, name in ((first, "Atlantis"), (second, "Lemuria")):
        file = SimpleUploadedFile("pack.toml", GAME.house_pack.as_toml().replace("Fiji", name).encode())
        answer = desk.post(page, form | {"file": file})
    assertContains(answer, NOT_SAVED)
    assert SavedPack.objects.get().content["teams"][83]["name"] == "Atlantis"


def test_tiles_keep_both_holders_and_stale_pairs_are_refused(desk, owner):
    night = Circuit.draft("Ann", "Ben", "Cy", "Di", game="golden-cup", owner=owner)
    ann, ben = str(night.entrant("Ann")), str(night.entrant("Ben"))
    page, first, second = two_tabs(desk, "tiles", night.id, having=ann)
    desk.post(page, first | {ann: 3})
    answer = desk.post(page, second | {ben: 1})
    assertContains(answer, NOT_SAVED)
    desk.post(page, form_in(answer, ann))
    assert [night.details(name)["tile"] for name in ("Ann", "Ben")] == [3, 1]
    night.note(Cy={"tile": 2}, Di={"tile": 4})
    pairs = form_in(desk.get(page), "name")
    night.note(Cy={"tile": 4}, Di={"tile": 2})
    assertContains(desk.post(page, pairs), NOT_SAVED)
    assert night.details("Cy")["tile"] == 4


def test_an_owner_that_another_desk_noted_is_replaced_only_on_a_second_try(desk, owner):
    night = GameNight.started("Ann", "Ben", teams=by_hand("ABCD"), owner=owner).order(1, 1, 2, 3, 4)
    usa, austria = str(night.entrant("USA")), str(night.entrant("Austria"))
    page, first, second = two_tabs(desk, "facts", night.id, having=usa)
    desk.post(page, first | {usa: "Ann"})
    assert desk.post(page, second | {austria: "Ben"}).status_code == 302
    answer = desk.post(page, second | {usa: "Ben"})
    assertContains(answer, "It became “Ann”")
    assert night.owners == {"USA": "Ann", "Austria": "Ben"}
    desk.post(page, form_in(answer, usa))
    assert night.owners == {"USA": "Ben", "Austria": "Ben"}


def test_a_tie_that_was_settled_since_is_not_settled_again_unseen(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner).play("a 1-1 b")
    a, b = cup.entrant("a"), cup.entrant("b")
    page, first, second = two_tabs(desk, "tie", cup.id, having="place_1", query={"of": f"{a},{b}"})
    desk.post(page, first | {"place_1": b, "place_2": a, "reason": "Fair play"})
    assertContains(desk.post(page, second | {"reason": "Toss"}), NOT_SAVED)
    assert cup.placings == [(1, "b"), (2, "a")]
