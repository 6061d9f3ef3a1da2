import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup, names_in
from tests.support.forms import form_in
from tournaments.admin.new_sides import say_new_sides
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Scoreline
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.changed_sides import NewSides
from tournaments.services.events.finishing import finish_now
from tournaments.services.events.mending import change_options
from tournaments.services.results.recording import Report, record_results

pytestmark = pytest.mark.django_db


def url(name, cup, *more):
    return reverse(f"admin:{name}", args=[cup.id, *more])


def stage(name, format_name, source=None, first=1, last=2, **options):
    sources = {"from": [{"stage": source, "first": first, "last": last}]} if source else {}
    return {"name": name, "format": format_name, "options": options, **sources}


def row_of(desk, cup, match):
    return re.search(
        rf'<form class="fixture" id="match-{match["id"]}-.*?</form>', desk.get(url("desk", cup)).text, re.S
    )[0]


def addresses(page, containing):
    return [unescape(one) for one in re.findall(r'(?:href|action)="([^"]*)"', page.text) if containing in one]


def seeds(cup):
    return [entrant["name"] for entrant in cup.board["entrants"]]


def test_each_match_names_its_stage_and_takes_its_own_best_of(desk, owner):
    chain = [
        stage("Table", "round-robin"),
        stage("<i>Gold", "single-elimination", "Table", best_of=5),
        stage("Silver", "single-elimination", "Table", 3, 4),
    ]
    cup = Cup.started("stages", "abcd", owner=owner, stages=chain).play_favourites(group="")
    gold, silver = (row_of(desk, cup, cup.match(*pair)) for pair in ("ab", "cd"))
    assert ["&lt;i&gt;Gold" in gold, "Best of 5" in gold, "Penalties, if" in gold] == [True, True, False]
    assert ["Silver" in silver, "Best of" in silver, "Penalties, if" in silver] == [True, False, True]
    assertContains(desk.get(url("match", cup, cup.match("c", "d")["id"])), "Silver, Final")


def test_brackets_side_by_side_name_their_pool(desk, owner):
    cup = Cup.started("single-elimination", "abcd", owner=owner, groups=2)
    assert "Group B" in row_of(desk, cup, cup.match("b", "c"))


def test_a_second_leg_shows_the_first_and_wants_penalties_when_the_tie_is_level(desk, owner):
    cup = Cup.started("single-elimination", "ab", owner=owner, final_legs=2)
    assert not re.search("penalties|extra_time", row_of(desk, cup, cup.match("a", "b", leg=1)))
    second = cup.play("a 1-3 b", leg=1).match("a", "b", leg=2)
    assert re.findall(r'data-first-leg="(\d)"[^>]*>(\d)', row_of(desk, cup, second)) == [
        ("1", "1"),
        ("3", "3"),
    ]
    page, typed = (
        url("match", cup, second["id"]),
        {"version": second["version"], "home_score": 2, "away_score": 0},
    )
    assertContains(desk.post(page, typed), "The tie is level over both legs")
    desk.post(page, typed | {"home_penalties": 4, "away_penalties": 2})
    assert cup.placings == [(1, "a"), (2, "b")]
    assert re.findall(r'data-first-leg="(\d)"[^>]*>(\d)', desk.get(page).text) == [("1", "3"), ("3", "3")]


def test_a_second_leg_says_if_away_goals_count(desk, owner):
    cup = Cup.started("single-elimination", "ab", owner=owner, final_legs=2, away_goals=True)
    assert "Away goals" in row_of(desk, cup, cup.play("a 1-1 b", leg=1).match("a", "b", leg=2))


@pytest.fixture
def two_swiss(owner):
    chain = [
        stage("Opening", "single-elimination", groups=4),
        stage("Top & best", "swiss", "Opening", 1, 1, rounds=2),
        stage("Rest", "swiss", "Opening", 2, 2, rounds=2),
    ]
    return Cup.started("stages", "abcdefgh", owner=owner, stages=chain)


def test_stages_that_wait_for_their_entrants_break_no_page(desk, two_swiss):
    day = {"tables": 2, "starts_at": "2040-01-01T19:00", "match_minutes": 30, "rest_minutes": 0}
    assert desk.post(url("make_timetable", two_swiss), day).status_code == 302
    for page in ("timetable", "entrants", "results", "adjust", "lots", "pair_latecomers"):
        assert desk.get(url(page, two_swiss)).status_code == 200
    assert desk.get(url("sit_out", two_swiss, two_swiss.entrant("a"))).status_code == 200
    assertNotContains(desk.get(reverse("admin:index")), "Pair round")
    assertContains(desk.get(url("desk", two_swiss)), "Waiting for their entrants")


def test_swiss_stages_side_by_side_are_paired_and_changed_apart(desk, two_swiss):
    cup = two_swiss.play_favourites(group=None)
    top, rest = (one["matches"] for one in cup.board["stages"][1:])
    page = desk.get(url("desk", cup))
    assert len(addresses(page, "/swap/")) == 4
    offered = desk.get(url("swap", cup, rest[0]["id"])).context["form"].fields["joining"].widget.choices
    assert [name for _id, name in offered] == [side["name"] for side in rest[1]["sides"]]
    for again in addresses(page, "/again/"):
        assertContains(desk.post(again, form_in(desk.get(again)), follow=True), "is paired again")

    cup.play_together(*("{} 1-0 {}".format(*names_in(match)) for match in top))
    absence = url("sit_out", cup, cup.entrant("h"))
    desk.post(absence, form_in(desk.get(absence)))
    assert [(one["name"], one["stage"], one["round"]) for one in cup.board["sit_outs"]] == [("h", 2, 2)]
    [pair] = addresses(desk.get(reverse("admin:index")), "/rounds/2/")
    assert addresses(desk.get(url("desk", cup)), "/rounds/2/") == [pair]
    for _tap in range(2):
        desk.post(pair)
    assert [len(one["matches"]) for one in cup.board["stages"][1:]] == [4, 2]


def test_ties_and_adjustments_know_their_stage(desk, owner):
    chain = [stage("First", "round-robin"), stage("Second", "round-robin", "First")]
    cup = Cup.started("stages", "ab", owner=owner, stages=chain).play("a 0-0 b", status="ready")
    if blocking := addresses(desk.get(url("desk", cup)), "/tie/"):
        desk.post(blocking[0], form_in(desk.get(blocking[0])) | {"reason": "Toss"})
    cup.play("a 0-0 b", status="ready")
    [first] = addresses(desk.get(url("desk", cup)), "stage=First")
    desk.post(first, {"place_1": cup.entrant("b"), "place_2": cup.entrant("a"), "reason": "Fair play"})
    assert [[tie["settled"] for tie in one["ties"]] for one in cup.board["stages"]] == [[True], [False]]
    for chosen in ("First", ""):
        desk.post(
            url("adjust", cup), {"entrant": cup.entrant("b"), "stage": chosen, "points": 1, "reason": "R"}
        )
    assert [one["stage"] for one in cup.board["adjustments"]] == [0, 1]


def test_a_late_entrant_takes_a_bye_after_a_preview(desk, owner):
    cup = Cup.started("single-elimination", "abcde", owner=owner).play("b 1-0 c", "d 1-0 e", "a 1-0 d")
    [page] = addresses(desk.get(url("entrants", cup)), "/entrants/add/")
    asked = desk.post(page, form_in(desk.get(page)) | {"name": "f", "club": "Rovers"})
    assertContains(asked, "This voids 1 played match")
    assert len(seeds(cup)) == 5
    for _tap in range(2):
        assert desk.post(page, form_in(asked)).status_code == 302
    assert cup.pairs(status="ready") == [["c", "f"]]
    assertContains(desk.get(url("desk", cup)), "f is entered, and plays c in match")
    assert [entrant["club"] for entrant in cup.board["entrants"][4:]] == ["", "Rovers"]


def test_a_club_is_changed_by_editing_and_by_substituting(desk, owner):
    cup = Cup.started("round-robin", [NewEntrant("a", club="Old"), NewEntrant("b")], owner=owner)
    edit = url("edit_entrant", cup, cup.entrant("a"))
    opened = form_in(desk.get(edit))
    assert opened["club"] == "Old"
    desk.post(edit, opened | {"club": "<b>New"})
    assertContains(desk.post(edit, opened | {"rating": 1600}), "Nothing was saved")
    desk.post(url("substitute", cup, cup.entrant("b")), {"name": "z", "kind": "human", "club": "Other"})
    assert [entrant["club"] for entrant in cup.board["entrants"]] == ["<b>New", "Other"]
    assertContains(desk.get(url("entrants", cup)), "&lt;b&gt;New")


def with_latecomers(desk, owner, field, late, **options):
    cup = Cup.started("swiss", field, owner=owner, **options)
    for name in late:
        desk.post(url("add_entrant", cup), {"name": name, "kind": "human"})
    return cup


def words(html):
    return " ".join(strip_tags(html).split())


def test_two_of_many_latecomers_are_paired_with_each_other(desk, owner):
    cup = with_latecomers(desk, owner, "abcd", "wxyz")
    [page] = addresses(desk.get(url("desk", cup)), "/latecomers/")
    form = form_in(desk.get(page))
    assertContains(desk.post(page, form | {"other": form["one"]}), "Choose two")
    for _tap in range(2):
        assert desk.post(page, form).status_code == 302
    assert cup.pairs()[2:] == [["w", "x"]]


def test_one_box_names_the_latecomers_until_each_has_a_match(desk, owner):
    cup = with_latecomers(desk, owner, "abc", "xy")
    page = desk.get(url("desk", cup))
    assert page.text.count('class="notice"') == 1
    assert "Pair x with y Pair x with c, who has the bye Pair y with c, who has the bye" in words(page.text)
    after = words(desk.post(url("take_bye", cup, cup.entrant("x")), follow=True).text)
    assert "Match 2 is now c v x." in after
    assert "No match in round 1: y. They join in when round 2 is paired" in after
    assert "Pair y" not in after


def test_a_button_pairs_the_two_that_it_names(desk, owner):
    cup = with_latecomers(desk, owner, "abcd", "xy", rounds=1)
    page = desk.get(url("desk", cup))
    assertContains(page, "This is the last round")
    for _tap in range(2):
        done = desk.post(addresses(page, "/latecomers/")[0], form_in(page, "other"), follow=True)
        assertContains(done, "Match 3 is x v y.")
    assertNotContains(done, "No match in round")


def correct(desk, cup, home, away, **more):
    """Give the match to `away`."""
    match = cup.match(home, away, status="done")
    scores = {
        f"{side}_score": int(name == away)
        for side, name in zip(("home", "away"), names_in(match), strict=True)
    }
    return desk.post(
        url("match", cup, match["id"]), {"version": match["version"], **scores, **more}, follow=True
    )


def new_sides(cup):
    entries = cup.event.history.filter(action="pairing-changed").order_by("id")
    return list(entries.values_list("subject", "before", "after"))


@pytest.fixture(scope="class")
def two_finals(class_db):
    """The table is a, b, c, d. If c had beaten b, those two would change finals."""
    owner = organiser_named("owner")
    chain = [
        stage("Table", "round-robin"),
        stage("Gold", "single-elimination", "Table"),
        stage("Silver", "single-elimination", "Table", 3, 4),
    ]
    return Cup.started("stages", "abcd", owner=owner, stages=chain).play_favourites(group="")


class TestTwoFinals:
    def test_a_correction_names_the_ready_matches_that_it_changes_without_asking(self, desk, two_finals):
        assert new_sides(two_finals) == []
        assertContains(correct(desk, two_finals, "b", "c"), "Match 7 is now a v c. Match 8 is now b v d.")
        assert new_sides(two_finals) == [("Match 7", "a v b", "a v c"), ("Match 8", "c v d", "b v d")]
        assert two_finals.event.history.first().action == "corrected"

    def test_the_preview_names_them_too(self, desk, two_finals):
        asked = correct(desk, two_finals.play("c 1-0 d", status="ready"), "b", "c")
        assert (len(asked.context["voids"]), new_sides(two_finals)) == (1, [])
        assertContains(asked, "<li>Match 7 is now a v c.</li>")

    def test_a_ready_match_that_is_drawn_afresh_or_dropped_is_named(self, desk, two_finals):
        chain = [stage("Table", "round-robin"), stage("Gold", "single-elimination", "Table", 2, 3)]
        change_options(two_finals.id, {"stages": chain}, by=COMMAND_LINE)
        assert new_sides(two_finals) == [
            ("Match 7", "a v b", "b v c"),
            ("Match 8", "c v d", ""),
            ("Gold", "", "drawn again"),
        ]


def test_only_the_first_few_new_sides_are_named():
    told = say_new_sides([NewSides(f"Match {number}", "a v b", "") for number in range(1, 21)])
    assert told[7:] == ["Match 8, a v b, is off.", "12 more matches change too."]


def test_a_double_tap_shuffles_once_and_an_old_form_not_at_all(desk, owner):
    cup = Cup.draft("swiss", "abcdefgh", owner=owner, seed="a shuffle")
    page = url("shuffle_seeds", cup)
    form, old = form_in(desk.get(page)), form_in(desk.get(page))
    desk.post(page, form)
    shuffled = seeds(cup)
    assert shuffled != sorted(shuffled) == [*"abcdefgh"]
    assert desk.post(page, form).status_code == 302
    assertContains(desk.post(page, old), "Nothing was saved")
    assert seeds(cup) == shuffled


def test_seeding_by_rating_asks_before_it_voids(desk, owner):
    rated = [NewEntrant("a"), NewEntrant("b", rating=1400), NewEntrant("c", rating=1900)]
    cup = Cup.started("single-elimination", rated, owner=owner).play("b 1-0 c")
    page = url("sort_seeds", cup)
    asked = desk.post(page, form_in(desk.get(page)))
    assertContains(asked, "This voids 1 played match")
    desk.post(page, form_in(asked))
    assert seeds(cup) == [*"cba"]


def league_phase_over(owner):
    """Each wins by its seed's distance from last, so that no two are level."""
    cup = Cup.started("champions-league", 36, owner=owner, seed="lots")
    reports = {
        match["id"]: Report(
            Scoreline.of(*((40 - int(s["name"])) ** 2 // 2 for s in match["sides"])), match["version"]
        )
        for match in cup.heads(status="ready")
    }
    record_results(cup.id, reports, by=COMMAND_LINE)
    return cup


def test_the_lots_are_entered_after_a_preview_and_never_from_an_old_form(desk, owner):
    cup = league_phase_over(owner)
    assertContains(at_the_desk := desk.get(url("desk", cup)), "has drawn the bracket’s lots")
    [page] = set(addresses(at_the_desk, "/lots/"))
    before = cup.board["stages"][1]["lots"]
    cup.play_favourites(round=1, leg=1)
    form, old = form_in(desk.get(page)), form_in(desk.get(page))
    asked = desk.post(page, form | {"lot_9": before[4]["lower_half"]})
    assertContains(asked, "This voids 2 played matches")
    agreed = form_in(asked) | {"voids": list(asked.context["voids"])}
    for _tap in range(2):
        assert desk.post(page, agreed).status_code == 302
    assertContains(desk.post(page, old), "Nothing was saved")
    expected = [lot["lower_half" if lot["places"] == [9, 10] else "upper_half"] for lot in before]
    assert [lot["upper_half"] for lot in cup.board["stages"][1]["lots"]] == expected
    assert [lot["places"] for lot in cup.board["stages"][1]["lots"] if lot["by"] != "lots"] == [[9, 10]]
    finish_now(cup.id, by=COMMAND_LINE)
    assert not addresses(desk.get(url("desk", cup)), "/lots/")


def test_a_second_leg_typed_before_the_first_was_corrected_is_not_saved(desk, owner):
    cup = Cup.started("single-elimination", "ab", owner=owner, final_legs=2).play("a 1-0 b", leg=1)
    page = url("match", cup, cup.match("a", "b", leg=2)["id"])
    opened = form_in(desk.get(page), having="version")
    cup.play("a 0-3 b", leg=1)
    desk.post(page, opened | {"home_score": 1, "away_score": 0})
    assert cup.match("a", "b", leg=2)["status"] == "ready"
