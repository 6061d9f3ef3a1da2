import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def choose(page, label, text):
    page.wait_for_load_state()  # the script that previews comes after the field
    page.get_by_label(label).set_input_files(
        {"name": "Cup.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def test_a_file_is_previewed_put_right_loaded_added_to_and_downloaded(page, server):
    page.goto(f"{server.url}/admin/")
    page.get_by_role("link", name="Load a file").click()
    page.locator("#id_format").select_option("single-elimination")
    expect(page.locator("#id_match-game")).to_be_hidden()
    page.locator("#id_single-elimination-third_place").check()
    choose(
        page,
        "Results, fixtures or an export",
        "Date;Us;Them;Score\n01/02/2026;<b>Ants;Bees;2:0\n;Cats;Dogs;1:0",
    )
    expect(page.get_by_role("alert")).to_contain_text("Row 1 has: Date, Us, Them, Score")
    expect(page.locator("#id_name")).to_be_empty()
    page.get_by_label("Home side").select_option("B: Us")
    expect(page.locator("#working")).to_be_hidden()
    page.get_by_label("Away side").select_option("C: Them")
    expect(page.get_by_role("alert")).to_contain_text("whether the day or the month comes first")
    page.get_by_label("Dates").select_option("Month first")
    expect(page.get_by_role("row").nth(1)).to_contain_text("2 Jan 2026 <b>Ants2–0Bees")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Create the event").click()
    expect(page.get_by_text("The file is loaded.")).to_be_visible()

    for text, summary, button in [
        ("<b>Ants,Cats,3-0", "New: 1. Different: 0.", "Enter the results"),
        ("<b>Ants,Bees,0-2", "That voids these played matches", "Enter and replace"),
    ]:
        page.get_by_role("link", name="Results", exact=True).click()
        page.get_by_role("link", name="Upload results").click()
        choose(page, "Results", f"home,away,score\n{text}")
        expect(page.locator("#understood")).to_contain_text(summary)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_text("Results entered:")).to_be_visible()

    page.get_by_role("link", name="Public page").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Fixtures (CSV)").click()
    assert download.value.path().read_text().splitlines()[1:] == [
        "3,knockout,,Third place,,,<b>Ants,Dogs",
        "4,knockout,,Final,,,Bees,Cats",
    ]


def test_a_file_past_the_limit_is_refused_on_the_same_page(page, server, tmp_path):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(66 * 2**20)
    page.goto(f"{server.url}/admin/")
    page.get_by_role("link", name="Load a file").click()
    page.get_by_label("Results, fixtures or an export").set_input_files(huge)
    expect(page.locator("#understood")).to_have_text("The request is too large.")


def test_a_result_entered_after_the_preview_is_shown_before_it_is_replaced(page, server, open_page):
    page.goto(f"{server.url}/admin/")
    page.get_by_role("link", name="Load a file").click()
    choose(page, "Results, fixtures or an export", "Season,Home,Away\n2024,Cats,Dogs\n2025,Ants,Bees")
    expect(page.get_by_role("alert")).to_contain_text("Season has “2024”, “2025”")
    page.locator("#file-only-Season").select_option("2025")
    expect(page.locator("#understood")).to_contain_text("Ants · Bees")
    page.get_by_role("button", name="Create the event").click()
    page.get_by_role("link", name="Results", exact=True).click()
    page.get_by_role("link", name="Upload results").click()
    other = open_page(page.url, signed_in_as=page)

    for score, seen, between in [("1-0", "New: 1.", "0-5"), ("2-0", "from 1–0 to 2–0", "0-7")]:
        page.goto(upload_page := other.url)
        choose(page, "Results", f"home,away,score\nAnts,Bees,{score}")
        expect(page.locator("#understood")).to_contain_text(seen)
        choose(other, "Results", f"home,away,score\nAnts,Bees,{between}")
        other.get_by_role("button", name="Enter").click()
        expect(other.get_by_text("Results entered:")).to_be_visible()
        other.goto(upload_page)

        page.get_by_role("button", name="Enter").click()
        expect(page.get_by_role("alert")).to_contain_text("changed since the preview")
        expect(page.locator("#understood")).to_contain_text(f"from {between} to {score}".replace("-", "–"))
        page.get_by_role("button", name="Enter and replace").click()
        expect(page.get_by_text("Results entered: 0. Corrected: 1.")).to_be_visible()


def test_a_file_of_tables_names_its_format_and_shows_each_seat(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{server.url}/admin/")
    page.get_by_role("link", name="Load a file").click()
    choose(page, "Results, fixtures or an export", "Round,Pod,Name,VP\n1,1,Ann,5400\n,,Bo,-3\n,,Cy,12")
    expect(page.locator("#understood")).to_contain_text("Load it with the format pods")
    page.locator("#id_format").select_option("pods")
    expect(page.locator("#understood table")).to_contain_text("Bo -3")
    expect(page.locator("#understood")).to_contain_text("seats=3, rounds=1")
    page.get_by_role("button", name="Create the event").click()
    expect(page.get_by_text("The file is loaded.")).to_be_visible()


def test_a_file_of_another_sport_is_offered_that_sport_on_a_phone(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{server.url}/admin/")
    page.get_by_role("link", name="Load a file").click()
    rows = "Winner,Loser,Score\nAnts,Bees,6-4 7-6(5)\nBees,Cats,6-2 2-0 RET"
    choose(page, "Results, fixtures or an export", rows)
    expect(page.get_by_role("alert")).to_contain_text("looks like the sport “Tennis”")
    offer = page.get_by_role("button", name="Score it as Tennis")
    expect(offer).to_be_in_viewport()
    offer.click()
    expect(page.locator("#id_match-sport")).to_have_value("tennis")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Ants2–0 (6–4, 7–6)Bees")
    page.get_by_role("button", name="Create the event").click()
    expect(page.get_by_text("The file is loaded.")).to_be_visible()
