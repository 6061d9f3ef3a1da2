from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from games.world_cup.game import GAME
from tests.admin.desk import submit
from tests.support.game_night import GameNight, by_hand
from tests.support.marks import exhaustive
from tests.support.requests import send
from tournaments.models import Event, SavedPack
from tournaments.services.games.packs import NamedPack, opened, save_pack

pytestmark = pytest.mark.django_db

NEW = reverse("admin:tournaments_event_add")
NEW_PACK = reverse("admin:tournaments_savedpack_change", args=[GAME.name])
UPLOAD = reverse("admin:upload_pack", args=[GAME.name])
FORM = {"name": "Cup", "format": GAME.name, "kind": "human", "visibility": "public", "time_zone": "UTC"}
HOLLAND = next(index for index, team in enumerate(GAME.house_pack.teams) if team.name == "Holland")


def url(name, night, *more):
    return reverse(f"admin:{name}", args=[night.id, *more])


def rating_of(night, name):
    return next(team["details"]["rating"] for team in night.board["entrants"] if team["name"] == name)


def test_a_draft_keeps_its_peoples_links_when_the_year_changes(desk):
    typed = {
        "world-cup-game-mode": "online",
        "world-cup-game-year": "1966",
        "managers": "Ann\nBot 1 (bot)",
        "bots": 1,
    }
    desk.post(NEW, FORM | typed)
    night = GameNight(Event.objects.get())
    key = night.person("Ann").key
    submit(desk, url("tournaments_event_change", night), **{"world-cup-game-year": "1990"})
    assert (len(night.board["entrants"]), night.person("Ann").key) == (24, key)
    assert [tuple(manager.values()) for manager in night.board["managers"]] == [
        ("Ann", "human"),
        ("Bot 1", "bot"),
        ("Bot 2", "bot"),
    ]


def test_teams_placed_by_hand_survive_the_settings_form(desk, owner):
    night = GameNight.draft(teams=by_hand(), owner=owner)
    submit(desk, url("tournaments_event_change", night), name="Shield")
    desk.post(url("start", night))
    assert (night.board["name"], night.pairs(group="B")) == (
        "Shield",
        [["Argentina", "USSR", "Romania", "Cameroon"]],
    )


def test_confirming_the_box_corrects_the_event_and_is_offered_next_time(desk, owner):
    night = GameNight.draft(teams=by_hand(), owner=owner)
    assertContains(desk.get(url("desk", night)), url("box", night))
    swap = {"world_cup-bracket-0-1": "X3", "world_cup-bracket-4-1": "X4", f"teams-{HOLLAND}-goals": 2}
    assertContains(submit(desk, url("box", night), **{"world_cup-bracket-0-1": "X3"}), "X3 is used 2 times")
    assert (night.board["status"], SavedPack.objects.count()) == ("draft", 0)
    submit(desk, url("box", night), **swap)
    assert (night.board["game"]["pack"], rating_of(night, "Holland")) == ("My box", [2, 1])
    assert night.matches(number=7)[0]["sides"][1]["source"] == "Best third X3"
    submit(desk, NEW, **FORM)
    assert rating_of(GameNight(Event.objects.first()), "Holland") == [2, 1]


def test_confirming_house_numbers_unchanged_makes_no_pack(desk, owner):
    night = GameNight.draft(owner=owner)
    submit(desk, url("box", night))
    assert (night.board["status"], night.board["game"]["pack"], SavedPack.objects.count()) == (
        "running",
        None,
        0,
    )


def test_editing_or_deleting_a_pack_leaves_past_events_alone(desk, api):
    submit(desk, NEW_PACK, name="Attic", **{f"teams-{HOLLAND}-goals": 0})
    saved = SavedPack.objects.get()
    send(api, "POST", "events/", {"name": "Cup", "format": GAME.name, "pack": "Attic"})
    night = GameNight(Event.objects.get())
    submit(
        desk, reverse("admin:tournaments_savedpack_change", args=[saved.pk]), **{f"teams-{HOLLAND}-goals": 2}
    )
    assert SavedPack.objects.get().content["teams"][HOLLAND]["goals"] == 2
    desk.post(reverse("admin:tournaments_savedpack_delete", args=[saved.pk]), {"post": "yes"})
    submit(desk, url("tournaments_event_change", night), name="Shield")
    assert (SavedPack.objects.count(), night.board["name"], rating_of(night, "Holland")) == (
        0,
        "Shield",
        [0, 1],
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cards-0-count": 25}, "add up to 193"),
        ({f"teams-{HOLLAND}-goals": 3}, "less than or equal to 2"),
        *exhaustive(
            ({"teams-83-name": "Brazil"}, "listed twice"),
            ({"olympics-points-third": 9}, "third can&#x27;t be worth more than runner_up"),
            ({"cards-0-count": ""}, "required"),
        ),
    ],
)
def test_the_form_refuses_a_bad_pack_beside_its_numbers(desk, change, reason):
    assertContains(submit(desk, NEW_PACK, **change), reason)
    assert not SavedPack.objects.exists()


def test_a_download_is_edited_and_uploaded(desk):
    def upload(text, encoding="utf-8"):
        return desk.post(
            UPLOAD, {"name": "Attic", "file": SimpleUploadedFile("pack.toml", text.encode(encoding))}
        )

    text = desk.get(reverse("admin:download_pack", args=[GAME.name])).text
    assertContains(
        upload(text.replace("count = 24", "count = -1", 1)), "cards, item 1, count: Input should be"
    )
    assertContains(upload("format = 1\ngame = oops"), "line 2")
    assert not SavedPack.objects.exists()
    upload(text.replace("Fiji", "Côte d’Azur").replace("\n", "\r\n"), "utf-8-sig")
    assert SavedPack.objects.get().content["teams"][-1]["name"] == "Côte d’Azur"
    assertContains(upload(text), "already have a pack called")


@pytest.mark.whole_admin
def test_a_pack_is_its_owners_alone(desk, api, stranger):
    foreign = save_pack(stranger, GAME.name, NamedPack("Theirs", GAME.house_pack))
    for page in ("tournaments_savedpack_change", "upload_pack", "download_pack"):
        assert desk.get(reverse(f"admin:{page}", args=[foreign.pk])).status_code == 404
    desk.post(reverse("admin:tournaments_savedpack_delete", args=[foreign.pk]), {"post": "yes"})
    for page in (
        NEW,
        reverse("admin:tournaments_savedpack_changelist"),
        reverse("admin:tournaments_savedpack_add"),
    ):
        assertNotContains(desk.get(page), "Theirs")
    assert (
        send(api, "POST", "events/", {"name": "Cup", "format": GAME.name, "pack": "Theirs"}).status_code
        == 400
    )
    assert SavedPack.objects.count() == 1


def test_the_desk_takes_an_order_cards_a_draw_a_winner_and_owners(desk, owner):
    night = GameNight.started("Ann", "Ben", teams=by_hand("ABCD"), owner=owner)

    def post(number, page="match", **typed):
        [match] = night.matches(number=number)
        return desk.post(url(page, night, match["id"]), {"version": match["version"], **typed}, follow=True)

    assertContains(post(1, place_0=2, place_1=1), "each of the places 1 to 4 once")
    assertContains(
        post(1, place_0=2, place_1=1, place_2=4), "Saved: 1. Czechoslovakia, 2. Italy, 3. USA, 4. Austria."
    )
    assertContains(post(2, by_cards="on", goals_0=1), "have the empty fields drawn")
    post(2, by_cards="on", goals_0=1, penalties_0=2, goals_1=1, goals_2=2, penalties_2=4, goals_3=3)
    post(3, "simulate", by_cards="on", goals_3=9, penalties_3=9, sure=night.matches(number=3)[0]["version"])
    assertContains(post(5, winner=1), "Saved: Czechoslovakia v Romania, 0–1.")
    assert night.work().matches(number=3)[0]["sides"][3]["details"]["cards"] == [9, 9]
    night.own(USA="Ben")
    usa, austria = night.entrant("USA"), night.entrant("Austria")
    desk.post(url("facts", night), {usa: "", f"initial-{usa}": "", austria: "Ann", f"initial-{austria}": ""})
    assert night.owners == {"USA": "Ben", "Austria": "Ann"}
    assertContains(desk.get(url("results", night)), "1. Cameroon, 2. Romania, 3. Argentina, 4. USSR")


def test_confirming_a_box_replaces_only_the_pack_that_the_event_came_from(desk, owner):
    submit(desk, NEW_PACK, **{"teams-83-name": "Atlantis"})
    mine, change = SavedPack.objects.get(), {f"teams-{HOLLAND}-goals": 2}
    from_the_house = GameNight.draft(owner=owner)
    assertContains(submit(desk, url("box", from_the_house), name="My box", **change), "already have a pack")
    submit(desk, url("box", from_the_house), **change)
    submit(desk, url("box", GameNight.draft(owner=owner, pack=opened(GAME.name, mine))), **change)
    teams = {pack.name: pack.content["teams"] for pack in SavedPack.objects.all()}
    assert {name: (rows[83]["name"], rows[HOLLAND]["goals"]) for name, rows in teams.items()} == {
        "My box": ("Atlantis", 2),
        "My box 2": ("Fiji", 2),
    }


def edited_since(desk, owner, **changes):
    """A draft whose pack, Attic, has been edited under Packs."""
    saved = save_pack(owner, GAME.name, NamedPack("Attic", GAME.house_pack))
    night = GameNight.draft(owner=owner, pack=opened(GAME.name, saved))
    submit(desk, reverse("admin:tournaments_savedpack_change", args=[saved.pk]), **changes)
    return night


@pytest.mark.parametrize(
    "correction", [{f"teams-{HOLLAND}-penalties": 0}, *exhaustive({}, {f"teams-{HOLLAND}-goals": 2})]
)
def test_a_drafts_box_shows_its_pack_as_edited_and_starts_with_it(desk, owner, correction):
    night = edited_since(desk, owner, **{f"teams-{HOLLAND}-goals": 2})
    assert desk.get(url("box", night)).context["form"][f"teams-{HOLLAND}-goals"].value() == 2
    submit(desk, url("box", night), **correction)
    [saved] = SavedPack.objects.all()
    assert (night.board["status"], night.board["game"]["pack"]) == ("running", "Attic")
    assert rating_of(night, "Holland") == [2, correction.get(f"teams-{HOLLAND}-penalties", 1)]
    assert saved.content == night.event.pack.content


def test_an_edit_that_does_not_suit_the_draft_is_neither_shown_nor_overwritten(desk, owner):
    saved = save_pack(owner, GAME.name, NamedPack("Attic", GAME.house_pack))
    teams = [*by_hand("ABCD")[:-1], replace(by_hand("ABCD")[-1], name="Fiji")]
    night = GameNight.draft(owner=owner, teams=teams, pack=opened(GAME.name, saved))
    submit(
        desk, reverse("admin:tournaments_savedpack_change", args=[saved.pk]), **{"teams-83-name": "Atlantis"}
    )
    assertContains(desk.get(url("box", night)), "the event’s own numbers")
    refused = submit(desk, url("box", night), name="Attic", **{"teams-83-goals": 1})
    assert "already have a pack" in refused.context["form"].non_field_errors()[0]
    submit(desk, url("box", night), **{"teams-83-goals": 1})
    names = {pack.name: pack.content["teams"][83]["name"] for pack in SavedPack.objects.all()}
    assert (rating_of(night, "Fiji"), names) == ([1, 0], {"Attic": "Atlantis", "My box": "Fiji"})
