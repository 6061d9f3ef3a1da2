import re
from copy import copy
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.access.world import undone
from tests.support.cup import Cup
from tests.support.forms import form_in
from tests.support.marks import exhaustive
from tournaments.admin.builder.merging import merge_into
from tournaments.admin.builder.sketch import Sketch
from tournaments.admin.option_fields import option_field
from tournaments.forms import DeskForm
from tournaments.hosts.catalogue import FORMATS
from tournaments.models import Event
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.mending import mend_options
from tournaments.services.events.option_wording import changed_rules

pytestmark = pytest.mark.django_db

NEW, REDRAW = reverse("admin:tournaments_event_add"), reverse("admin:builder")
B = "stages-stages"
CUPS = [
    {"name": "Groups", "format": "round-robin", "options": {"groups": 2}},
    {
        "name": "Gold cup",
        "format": "single-elimination",
        "from": [{"stage": "Groups", "first": 1, "last": 2}],
    },
    {"name": "Silver cup", "format": "single-elimination", "from": [{"stage": "Groups", "first": 3}]},
]


def url(name, cup):
    return reverse(f"admin:{name}", args=[cup.id])


class Page:
    """A form with a builder in it, used as the script would."""

    def __init__(self, desk, address=NEW, **typed):
        self.desk, self.address = desk, address
        self.typed = form_in(desk.get(address), f"{B}-tables") | typed

    def at(self, desk, **typed):
        """The same page in another browser."""
        page = copy(self)
        page.desk, page.typed = desk, self.typed | typed
        return page

    def type(self, typed):
        self.typed |= {f"{B}-{name}": value for name, value in typed.items()}
        return self

    def press(self, button=""):
        answer = self.desk.post(REDRAW, self.typed | {"builder": B, "pressed": button})
        self.shown = answer.text
        drawn = form_in(SimpleNamespace(text=f"<form>{answer.text}</form>"))
        self.typed = {name: value for name, value in self.typed.items() if not name.startswith(B)} | drawn
        return self

    def save(self):
        return self.desk.post(self.address, self.typed)


@pytest.fixture(scope="module")
def drawn(django_db_setup, django_db_blocker):
    """The pages that most tests start from. Neither depends on anything stored."""
    with django_db_blocker.unblock(), undone():
        (desk := Client()).force_login(organiser_named("owner"))
        blank = Page(desk)
        cups = blank.at(desk, name="Cups", format="stages", entrants="\n".join("abcdefgh"))
        return SimpleNamespace(blank=blank, cups=cups.type({"ready_made": "cups"}).press("start"))


@pytest.fixture
def cups(desk, drawn):
    return drawn.cups.at(desk)


def stored():
    return Event.objects.get().options["stages"]


def card(html, position):
    return re.search(f'<fieldset[^>]* id="{B}-{position}">.*?</fieldset>', html, re.DOTALL)[0]


def test_a_ready_made_chain_is_sized_to_the_list_and_stored_as_chosen(cups):
    assert re.findall("<dd>(.*?)</dd>", cups.shown) == ["18", "4", "2 h 30 min"]
    cups.save()
    assert Event.objects.get().options == {"stages": CUPS}


def test_sources_follow_a_stage_that_is_renamed_or_moved(cups):
    cups.type({"0-name": "Pools"}).press("up 2").save()
    assert [(one["name"], one["from"][0]["stage"]) for one in stored()[1:]] == [
        ("Silver cup", "Pools"),
        ("Gold cup", "Pools"),
    ]


def test_stages_and_sources_are_added_and_removed(cups):
    cups.press("remove 2").press("add").press("add-source 2").press("remove-source 2 0").save()
    source = {"stage": "Gold cup", "first": 3, "last": 4}
    assert stored()[2] == {"name": "Stage 3", "format": "single-elimination", "from": [source]}


def test_a_new_format_keeps_only_the_options_that_mean_the_same(cups):
    typed = {"1-single-elimination-best_of": "3", "1-single-elimination-legs": "2"}
    cups.type(typed | {"1-format": "round-robin"}).save()
    assert stored()[1]["options"] == {"best_of": 3}


@pytest.mark.parametrize(
    ("position", "name", "value", "said"),
    [
        (2, "from-0-first", "2", "is taken twice"),
        (1, "name", "", "Give it a name"),
        (1, "single-elimination-best_of", "2", "Best of: It must be odd"),
        (0, "round-robin-groups", "2.5", "Groups: "),
        *exhaustive(
            (2, "from-0-first", "-1", "numbers are whole"),
            (2, "from-0-first", "", "which place"),
            (2, "name", "gold cup", "the same name"),
            (0, "round-robin-groups", "7", "at most 4 groups"),
            (0, "round-robin-points_1", "2", "three numbers"),
            (0, "round-robin-ranking_0", "custom", "criteria"),
        ),
    ],
)
def test_a_refusal_stands_beside_its_stage_and_loses_nothing(cups, position, name, value, said):
    typed = dict(cups.type({f"{position}-{name}": value}).typed)
    answer = cups.save()
    assert said in card(answer.text, position)
    assert not Event.objects.exists()
    again = form_in(answer, "entrants")
    assert all(again[name] == value for name, value in typed.items() if name.startswith(B))
    assert said in card(cups.press().shown, position)


def test_an_empty_builder_is_refused_but_is_not_read_for_another_format(desk, drawn, cups):
    empty = drawn.blank.at(desk, name="Cup", format="stages", entrants="a\nb")
    assertContains(empty.save(), "Use a ready-made chain, or add a stage.")
    cups.type({"0-name": ""}).typed["format"] = "swiss"
    assert cups.save().status_code == 302


@pytest.mark.parametrize(
    "name", ["single-elimination", "double-elimination", "round-robin", "swiss", "groups-knockout"]
)
def test_options_that_were_left_alone_are_not_stored(desk, drawn, name):
    drawn.blank.at(desk, name="Cup", format=name, entrants="a\nb\nc\nd").save()
    assert Event.objects.get().options == {}


def test_a_rare_option_is_unfolded_once_it_is_chosen(desk, owner):
    unfolded = '<details class="more-options" open>'
    assertNotContains(desk.get(NEW), unfolded)
    cup = Cup.draft("single-elimination", "abcd", owner=owner, places=4)
    assertContains(desk.get(url("tournaments_event_change", cup)), unfolded, 1)


def test_a_drafts_chain_comes_back_whole_and_an_old_tab_keeps_anothers_change(desk, owner):
    cup = Cup.draft("stages", "abcdefgh", owner=owner, stages=CUPS)
    first = Page(desk, url("tournaments_event_change", cup))
    first.at(desk).type({"2-name": "Plate"}).save()
    first.typed = form_in(first.save(), "entrants") | {"name": "Friday"}
    first.save()
    assert (cup.event.name, stored()) == ("Friday", [*CUPS[:2], CUPS[2] | {"name": "Plate"}])


def test_two_tabs_changes_to_one_chain_are_told_in_words_and_both_kept(desk, owner):
    cup = Cup.draft("stages", "abcdefgh", owner=owner, stages=CUPS)
    old = Page(desk, url("tournaments_event_change", cup))
    old.at(desk).type({"0-name": "Pools", "1-single-elimination-third_place": "on"}).save()
    answer = old.type({"1-name": "Cup", "2-name": "Plate"}).save()
    assertContains(answer, "Pools, Stage’s name is now “Pools”.")
    assertContains(answer, "Gold cup, Third-place match is now “Yes”.")
    old.typed = form_in(answer, "entrants")
    old.save()
    assert [(one["name"], one.get("options"), one.get("from", [{}])[0].get("stage")) for one in stored()] == [
        ("Pools", CUPS[0]["options"], None),
        ("Cup", {"third_place": True}, "Pools"),
        ("Plate", None, "Pools"),
    ]


def test_stages_that_another_added_or_removed_are_merged():
    final = {"name": "Final", "format": "single-elimination", "from": [{"stage": "Gold cup", "first": 1}]}
    typed = Sketch.of([CUPS[0], CUPS[1] | {"name": "Cup"}, CUPS[2]])
    merge_into(typed, Sketch.of(CUPS), Sketch.of([*CUPS[:2], final | {"name": "Silver cup"}, final]))
    assert [one["name"] for one in typed.as_option()] == ["Groups", "Cup", "Silver cup", "Final"]
    assert [one["from"] for one in typed.as_option()[2:]] == [[{"stage": "Cup", "first": 1}]] * 2
    merge_into(typed := Sketch.of(CUPS), Sketch.of(CUPS), Sketch.of([CUPS[0], CUPS[2]]))
    assert typed.as_option() == [CUPS[0], CUPS[2]]


def test_a_file_of_entrants_is_loaded_into_a_built_chain(desk):
    page = Page(desk, reverse("admin:load"), name="Cups", format="stages", store="on")
    page.type({"ready_made": "cups", "size": "8"}).press("start")
    page.typed["entrants"] = SimpleUploadedFile("names.csv", "\n".join(["name", *"abcdefgh"]).encode())
    page.save()
    assert stored() == CUPS


def mend(desk, cup, follow=False, **typed):
    return desk.post(url("rules", cup), form_in(desk.get(url("rules", cup)), "shown") | typed, follow=follow)


def test_new_points_show_the_results_that_they_would_void(desk, owner):
    cup = Cup.started("groups-knockout", "abcd", owner=owner, groups=1)
    assertContains(desk.get(url("tournaments_event_change", cup)), url("rules", cup))
    # With 3 for a win: a 7, b 4, c 3 and d 1. With 2 for a draw: a 8, c 6, b 5 and d 2.
    cup.play_together("a 1-0 b", "a 0-0 c", "a 1-0 d", "b 0-0 c", "b 1-0 d", "c 0-0 d")
    cup.play_favourites()
    asked = mend(desk, cup, points_0="3", points_1="2", points_2="0")
    assertContains(asked, "This voids 1 played match")
    assert cup.event.options == {"groups": 1}
    desk.post(url("rules", cup), form_in(asked, "voids"))
    assert cup.event.options == {"groups": 1, "points": [3, 2, 0]}
    assert [side["name"] for side in cup.matches()[-1]["sides"]] == ["a", "c"]


def test_swiss_rounds_are_mended_and_a_refusal_lands_on_its_field(desk, owner):
    cup = Cup.started("swiss", "abcdef", owner=owner, best_of=1)
    assertContains(mend(desk, cup, follow=True), "The rules are as they were.")
    assert list(mend(desk, cup, rounds="9").context["form"].errors) == ["rounds"]
    mend(desk, cup, rounds="4")
    assert cup.event.options == {"best_of": 1, "rounds": 4}


def test_the_history_has_each_rule_that_changed_in_the_forms_words(desk, owner):
    chain = [{"name": "Stage 1", "format": "swiss", "options": {"rounds": 4}}]
    cup = Cup.started("stages", "abcdef", owner=owner, stages=chain)
    assert cup.event.history.get(action="created").after.startswith(
        "Your own chain of stages (Stage 1 (Played as: Swiss; Rounds: 4)): a"
    )
    mend(desk, cup, **{"stages-0-swiss-rounds": "3", "stages-0-swiss-best_of": "5"})
    edits = cup.event.history.filter(action="edited").values_list("subject", "before", "after")
    assert sorted(edits) == [("Stage 1, Best of", "1", "5"), ("Stage 1, Rounds", "4", "3")]


def test_a_new_stage_and_a_tables_rules_are_put_into_words():
    assert list(changed_rules("stages", {"stages": CUPS[:2]}, {"stages": CUPS})) == [
        ("Stages", "", "Silver cup (Played as: Single elimination; Takes from: 3rd and below in Groups)")
    ]
    assert list(changed_rules("round-robin", {"legs": 1}, {"points": [2, 1, 0], "ranking": "uefa"})) == [
        ("Points", "3, 1, 0", "2, 1, 0"),
        ("Ranking", "FIFA: goal difference first", "UEFA: head-to-head first"),
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_every_formats_defaults_have_words(name):
    assert list(changed_rules(name, {}, {})) == []


def test_the_timetable_starts_with_the_tables_given_to_the_builder(desk, cups):
    cups.type({"tables": "6", "minutes": "20"}).save()
    event = Event.objects.get()
    assert Page(desk, url("tournaments_event_change", event)).save().status_code == 302
    form = desk.get(url("timetable", event)).context["form"]
    assert (form["tables"].value(), form["match_minutes"].value(), event.day) == (6, 20, None)


def test_the_builder_says_that_clubmates_are_kept_apart(cups):
    assert "keep clubmates apart" in cups.shown


def test_only_a_stage_that_has_not_begun_changes_its_format(desk, owner):
    cup = Cup.started("stages", "abcdefgh", owner=owner, stages=CUPS)
    cup.play_favourites(round=1, group="A")
    refused = mend(desk, cup, **{"stages-0-round-robin-legs": "2"})
    assert "“Groups” has begun" in re.search('id="stages-0">.*?</fieldset>', refused.text, re.DOTALL)[0]
    mend(desk, cup, **{"stages-1-format": "double-elimination"})
    assert stored() == [CUPS[0], CUPS[1] | {"format": "double-elimination"}, CUPS[2]]


def test_an_old_page_of_rules_overwrites_nothing(desk, owner):
    cup = Cup.started("swiss", "abcdef", owner=owner)
    old = form_in(desk.get(url("rules", cup)), "shown")
    mend_options(cup.id, {"rounds": 4}, by=COMMAND_LINE)
    assertContains(desk.post(url("rules", cup), old), "Rounds is now “4”")
    assert cup.event.options == {"rounds": 4}


def previewed(desk, cup):
    return desk.get(url("start", cup)).context["preview"]["stages"]


def test_the_preview_of_a_chain_says_whom_its_later_stages_take(desk, owner):
    groups, gold, silver = previewed(desk, Cup.draft("stages", "abcdefgh", owner=owner, stages=CUPS))
    assert [len(tile.lines) for tile in groups.parts[""]] == [4, 4]
    assert gold.sources + silver.sources == [
        "1st to 2nd of each group in Groups",
        "3rd to 4th of each group in Groups",
    ]


def test_the_preview_has_every_bracket_of_several(desk, owner):
    [stage] = previewed(desk, Cup.draft("single-elimination", "abcde", owner=owner, groups=2))
    names = [line for tiles in stage.parts.values() for tile in tiles for line in tile.lines]
    assert (list(stage.parts), sorted(names)) == (["Group A", "Group B"], ["Bye", *"abcde"])


def test_the_preview_of_a_league_phase_lists_everyones_opponents(desk, owner):
    [stage] = previewed(desk, Cup.draft("league-phase", "abcdefgh", owner=owner, pots=2))
    assert [(tile.title, len(tile.lines)) for tile in stage.parts[""]] == [(name, 4) for name in "abcdefgh"]


def test_the_field_works_in_any_form():
    def form(data=None):
        one = DeskForm(data, initial={"stages": CUPS})
        one.add_field(
            "stages", option_field(FORMATS["stages"].options.model_fields["stages"], default_varies=False)
        )
        return one

    html = str(form()["stages"])
    sent = form(form_in(SimpleNamespace(text=f"<form>{html}</form>")))
    assert "builder.js" in html
    assert (sent.is_valid(), sent.has_changed(), sent.cleaned_data) == (True, False, {"stages": CUPS})


@pytest.mark.parametrize("text", ["x\x00", *exhaustive("", "0", "99999999999", "²")])
def test_nonsense_in_every_control_is_drawn_again(cups, text):
    for keeps in (("format", "drawn_as", "stage"), ()):
        cups.typed |= {name: text for name in cups.typed if name.startswith(B) and not name.endswith(keeps)}
        assert cups.save().status_code == 200
        assert "notice fault" in cups.press(f"remove {text}x").shown
