"""Pods and heats in a browser: typed, tapped and reported."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.browsing import create_and_start, fill_in_event
from tests.support.tables import names, results

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def matches(server, slug):
    stages = server.api("GET", f"events/{slug}/board/")[1]["stages"]
    return [match for stage in stages for match in stage["matches"]]


def form_of(page, match):
    return page.locator(f"form[id^='match-{match['id']}-']")


def type_scores(page, match, scores):
    """The desk must have put the keyboard there by itself."""
    expect(form_of(page, match).get_by_label("Score of").first).to_be_focused()
    page.keyboard.type("".join(f"{score}\n" for score in scores))
    expect(form_of(page, match)).to_have_count(0)


def test_thirty_players_through_three_rounds_and_a_final_table(page, server, open_page):
    players = [f"Player {number:02}" for number in range(1, 31)]
    fill_in_event(page, server, "Café", "Pods: rounds at tables of several", players)
    page.locator("#id_pods-final_table").fill("4")
    page.locator("#id_pods-place_points").fill("6, 4, 2, 0")
    create_and_start(page)
    tapped, reported, *others = matches(server, "cafe")[:8]
    assert [len(match["sides"]) for match in (tapped, reported, *others)] == [4] * 6 + [3] * 2

    form = form_of(page, tapped)
    for seat in (2, 1, 0, 1, 3):  # the second is taken back
        form.get_by_role("button", name=names(tapped)[seat]).click()
    form.get_by_role("button", name="Make the last two level").click()
    form.get_by_role("button", name=names(tapped)[1]).dblclick()
    form.get_by_role("button", name="Save").click()
    expect(form).to_have_count(0)

    seats = page.evaluate("fetch('/api/v1/events/cafe/seats/').then((answer) => answer.json())")
    links = {one["name"]: one["key"] for one in seats}
    teller, other = (open_page(f"{server.url}/seats/{links[name]}/", **PHONE) for name in names(reported)[2:])
    expect(teller.locator(".own-table h2")).to_contain_text("Table 2")
    expect(teller.locator(".own-table li").first).to_have_text(f"{names(reported)[0]} starts")
    for name, score in zip(names(reported), (12_500, -3, 40, 40), strict=True):
        teller.get_by_label(f"Score of {name}").fill(str(score))
    expect(teller.get_by_text("If the game has a tiebreak")).to_be_visible()
    teller.get_by_role("button", name=names(reported)[3]).tap()
    assert (serious_faults(teller), scrolls_sideways(teller)) == ([], False)
    teller.get_by_role("button", name="Send").tap()
    expect(page.locator("#unconfirmed")).to_contain_text(f"{names(reported)[2]} says:")
    other.get_by_role("button", name="That’s right").tap()
    expect(form_of(page, reported)).to_have_count(0)
    for phone in (teller, other):
        phone.close()
    assert list(map(results, matches(server, "cafe")[:2])) == [
        [(None, 2), (None, 4), (None, 1), (None, 2)],
        [(12_500, 1), (-3, 4), (40, 3), (40, 2)],
    ]

    # From here on the keyboard is enough, and the highest number wins every table.
    page.keyboard.press("/")
    page.keyboard.press("Enter")
    while ready := [match for match in matches(server, "cafe") if match["status"] == "ready"]:
        for match in ready:
            type_scores(page, match, [int(name[-2:]) - 10 for name in names(match)])
    *rounds, final = matches(server, "cafe")
    assert [match["round"] for match in rounds] == [1] * 8 + [2] * 8 + [3] * 8
    assert [side["score"] for side in final["sides"]] == [int(name[-2:]) - 10 for name in names(final)]
    expect(page.get_by_text(f"First place: {max(names(final))}.")).to_be_visible()


def test_a_heat_insists_on_a_tiebreak_and_keeps_what_was_tapped(page, server):
    server.started("heats", [{"name": f"P{n}"} for n in range(1, 9)], options={"lowest_wins": True})
    first, second, _final = matches(server, "cup")
    page.set_viewport_size(PHONE["viewport"])
    page.goto(f"{server.url}/admin/")
    page.get_by_role("link", name="Cup").first.click()
    form = form_of(page, first)
    form.get_by_label("Score of").first.focus()
    page.keyboard.type("5\n-2\n5\n9\n")
    expect(form.get_by_role("alert")).to_contain_text("Only 2 go on")
    expect(form.get_by_text("not all can go on")).to_be_visible()
    form.get_by_role("button", name=names(first)[2]).click()
    expect(form.get_by_text("not all can go on")).to_be_hidden()
    assert not scrolls_sideways(page)

    # Neither another desk's result nor a page load loses it.
    sides = [{"place": place} for place in (1, 2, 3, 4)]
    server.api("PUT", f"matches/{second['id']}/result/", {"version": second["version"], "sides": sides})
    expect(form_of(page, second)).to_have_count(0)
    expect(form.get_by_role("button", pressed=True)).to_have_text(names(first)[2])
    page.reload()
    expect(form.get_by_role("button", pressed=True)).to_have_text(names(first)[2])
    form.get_by_role("button", name="Save").click()
    expect(form).to_have_count(0)
    assert results(matches(server, "cup")[0]) == [(5, 3), (-2, 1), (5, 2), (9, 4)]
