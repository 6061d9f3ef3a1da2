import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from games.golden_cup.game import GAME
from tests.admin.desk import submit
from tests.support.game_night import Circuit
from tournaments.models import Event, SavedPack
from tournaments.services.games.packs import opened

pytestmark = pytest.mark.django_db

# The house schedule's rounds in another order, with the Fields changed over.
PRINTED = [[(3, 4), (1, 2)], [(2, 3), (4, 1)], [(4, 2), (3, 1)]] * 2


def url(name, night, *more):
    return reverse(f"admin:{name}", args=[night.id, *more])


def tapped(schedule):
    return {
        f"seat-{number}-{table}-{side}": tile
        for number, pairs in enumerate(schedule, 1)
        for table, pair in enumerate(pairs, 1)
        for side, tile in enumerate(pair, 1)
    }


def three(owner, **options):
    return Circuit.draft("Ann", "Ben", "Cat", game="golden-cup", owner=owner, **options)


def test_pairs_are_tapped_in_and_kept_for_next_time(desk, owner):
    night = three(owner)
    desk.post(url("tiles", night), {"name": "My box", "keep": "on", **tapped(PRINTED)})
    assert night.start().pairs(round=1, group="") == [["Cat", "Automa"], ["Ann", "Ben"]]
    again = three(owner, pack=opened("golden-cup", SavedPack.objects.get()))
    assertContains(desk.get(url("tiles", again)), "3: Field 1, 1, 2, 1, 1, 2")
    desk.post(
        url("tiles", again),
        {again.entrant(name): tile for name, tile in [("Ann", 4), ("Ben", 3), ("Cat", 2)]},
    )
    assert again.start().pairs(round=1, group="") == [["Ben", "Ann"], ["Automa", "Cat"]]


@pytest.mark.parametrize(
    ("schedule", "reason"),
    [
        ([*PRINTED[:5], [(1, 2), (3, 1)]], "Round 6 doesn&#x27;t pair everyone: it leaves out Automa."),
        (PRINTED[:5], "it leaves out Ann, Ben, Cat, Automa"),
        (PRINTED[:2] * 3, "Ann and Cat never meet"),
    ],
)
def test_a_set_that_does_not_pair_everyone_is_refused(desk, owner, schedule, reason):
    night = three(owner)
    before = night.board
    assertContains(
        desk.post(url("tiles", night), {"name": "My box", "keep": "on", **tapped(schedule)}), reason
    )
    assert (night.board, SavedPack.objects.count()) == (before, 0)


def test_the_line_up_starts_from_last_rounds_and_says_when_the_numbers_are_the_houses(desk, owner):
    night = Circuit.started("Ann", game="golden-cup", owner=owner)
    first, second = (url("simulate", night, match["id"]) for match in night.matches()[:2])
    assertContains(desk.get(first), "house numbers")
    submit(desk, first, token3=2, slot3="card", dice3=2, scout="silver", opposing_attack=-1)
    assert night.work().details("Ann")["scout"] == "silver"
    form = desk.get(second).context["form"]
    assert [form[name].value() for name in ("token2", "token3", "slot3", "dice3", "opposing_attack")] == [
        1,
        2,
        "card",
        2,
        -1,
    ]
    assert sum(field.value() for row in form.automa_tokens for field in row) == 4
    assertContains(desk.get(url("desk", night)), "Played with Cupboard’s house numbers")
    submit(desk, url("box", night), **{"field_lengths-0": 6, "field_lengths-1": 7, "slot_faces-0": [1]})
    assertNotContains(desk.get(second), "house numbers")
    submit(desk, second)
    assert len(night.work().matches()[1]["account"]) == 7


def test_the_desk_takes_goals_alone_and_then_the_totals(desk, owner):
    night = Circuit.started("Ann", "Ben", game="golden-cup", owner=owner)
    assert [form.match["round"] for form in desk.get(url("desk", night)).context["result_forms"]] == [1]
    first, second = night.matches()[:2]
    winner = first["sides"][0]["name"]
    submit(
        desk, url("match", night, first["id"]), home_score=2, away_score=0, home_scout="gold", home_fame=-1
    )
    submit(desk, url("match", night, second["id"]), home_score=1, away_score=0)
    assert night.points()[winner] == 5 - 1 + 7 + 6
    night.draw_every_round()
    desk.post(url("facts", night), {f"{night.entrant(name)}-total": 20 for name in ("Ann", "Ben")})
    assert night.final["status"] == "ready"


def test_bots_are_added_by_number_and_the_house_pack_passes_through_its_own_form(desk):
    typed = {"name": "Cup", "format": "golden-cup", "golden-cup-mode": "online", "entrants": "Ann", "bots": 2}
    submit(desk, reverse("admin:tournaments_event_add"), **typed)
    night = Circuit(Event.objects.get())
    submit(desk, url("tournaments_event_change", night), bots=1)
    assert [entrant["kind"] for entrant in night.board["entrants"]] == ["human", "bot", "bot", "bot"]
    submit(desk, reverse("admin:tournaments_savedpack_change", args=["golden-cup"]))
    assert opened("golden-cup", SavedPack.objects.get()).pack.as_data() == GAME.house_pack.as_data() | {
        "box_numbers": True
    }
