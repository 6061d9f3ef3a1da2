import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.chains import stage

pytestmark = [pytest.mark.browser, pytest.mark.processes]

AWKWARD = ["<script>alert(1)</script>", "W" * 80, "نادي الشطرنج الملكي في القاهرة", "Ann"]
AWKWARD_CHAIN = [
    stage(AWKWARD[0], "round-robin", groups=2),
    stage("W" * 40, "single-elimination", (AWKWARD[0], 1, 1), final_legs=2),
    stage(AWKWARD[2], "round-robin", (AWKWARD[0], 2, 2)),
]
PHONE = {"width": 360, "height": 740}


def named(names):
    return [{"name": name} for name in names]


def enter(server, match):
    result = {"version": match["version"], "sides": [{"score": 9 - at} for at in range(len(match["sides"]))]}
    assert server.api("PUT", f"matches/{match['id']}/result/", result)[0] == 200


def awkward_pages(server):
    people, long = named(AWKWARD), {"name": AWKWARD[1]}
    boards = [
        server.started("groups-knockout", people, **long),
        server.started("double-elimination", people, options={"game": "wizards-cup"}),
        server.started("golden-cup", people),
        server.started("challengers", people, options={"mode": "online"}),
        server.started("cuphead", [{**long, "members": people}]),
        server.started("world-cup-game", [], managers=people, options={"mode": "online"}),
        server.started("pods", people, options={"seats": 3, "fewest_seats": 3, "final_table": 3}),
        server.started("heats", people, options={"seats": 3, "advance": 1}),
        server.started("stages", people, options={"stages": AWKWARD_CHAIN}),
    ]
    for board in (boards[0], *boards[-3:]):
        enter(server, board["stages"][0]["matches"][0])
    league = f"leagues/{server.api('POST', 'leagues/', long)[1]['slug']}/"
    server.api("POST", f"{league}seasons/1/divisions/", {"name": AWKWARD[0], "players": people})
    rows = server.api("GET", league)[1]["seasons"][0]["divisions"][0]["standings"]
    player = next(row["player"] for row in rows if row["name"] == AWKWARD[1])
    return ["", league, f"{league}players/{player}/", *(f"events/{board['slug']}/?q=www" for board in boards)]


def test_every_page_is_accessible_fits_a_phone_and_reads_without_scripts(page, hall):
    paths = awkward_pages(hall)
    page.set_viewport_size(PHONE)
    page.on("dialog", lambda dialog: pytest.fail("a name ran as a script"))
    for path in paths:
        assert page.goto(f"{hall.url}/{path}").ok, path
        expect(page.locator("main")).to_contain_text(AWKWARD[1])
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert serious_faults(page) == [], (path, scheme)
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        assert not scrolls_sideways(page), path

    plain = page.context.browser.new_page(java_script_enabled=False, viewport=PHONE)
    plain.goto(f"{hall.url}/{paths[3]}")
    plain.get_by_label("Find your next match").fill("الشطرنج")
    plain.get_by_role("button", name="Find").click()
    expect(plain.locator("#found h2")).to_have_text(AWKWARD[2])
    expect(plain.locator("#tables [aria-current]")).to_contain_text(AWKWARD[2])
    expect(plain.locator("#tables")).to_contain_text(AWKWARD[0])


def test_a_private_page_updates_live_without_disturbing_its_reader(page, hall, installation):
    board = hall.started(
        "single-elimination", named(f"P{seed}" for seed in range(1, 257)), visibility="private"
    )
    first, second = board["stages"][0]["matches"][:2]
    installation.output(
        "shell",
        "--command",
        "from datetime import timedelta; from django.utils import timezone;"
        "Event.objects.update(display_key='sesame', timer_ends_at=timezone.now() + timedelta(minutes=30))",
    )
    page.set_viewport_size(PHONE)
    page.add_init_script("const now = Date.now; Date.now = () => now() + 7_200_000")  # two hours fast
    page.goto(f"{hall.url}/events/cup/?key=sesame")
    page.get_by_label("Find your next match").fill("p1")
    page.keyboard.press("Enter")
    expect(page.locator(".next-up")).to_contain_text("P256")

    page.locator("#bracket1-section-2 summary").click()
    box, bracket = page.get_by_label("Find your next match"), page.locator("#bracket1-section-2 .bracket")
    box.fill("half typ")
    box.evaluate("(box) => box.addEventListener('blur', () => (box.value = 'the keyboard went away'))")
    bracket.evaluate("(bracket) => { bracket.scrollIntoView(); bracket.scrollLeft = 250; }")
    top = bracket.bounding_box()["y"]
    enter(hall, first)
    expect(page.locator(".next-up")).to_contain_text("Winner of match 2")
    assert bracket.bounding_box()["y"] == pytest.approx(top, abs=1)
    assert bracket.evaluate("(bracket) => bracket.scrollLeft") == 250
    expect(box).to_have_value("half typ")
    expect(box).to_be_focused()

    enter(hall, second)
    expect(page.locator(".next-up")).to_contain_text("P128")
    timer = page.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())
    expect(timer).to_have_text(re.compile(r"2\d:\d\d"))
    expect(page.locator("#forecast [data-pending]")).to_have_count(0)
    assert not scrolls_sideways(page)

    hall.process.kill()
    expect(page.get_by_text("No connection")).to_be_visible()


def test_an_open_page_goes_back_to_a_restored_backup(page, hall, installation):
    [match] = hall.started("single-elimination", named(["Ann", "Ben"]))["stages"][0]["matches"]
    installation.output("backup", "before.zip")
    page.goto(f"{hall.url}/events/cup/")
    enter(hall, match)
    expect(page.locator("#placings")).to_contain_text("Ann")
    installation.kill_everything()
    hall.process.wait()
    installation.output("restore", "before.zip", "--overwrite")
    installation.serve("--port", hall.url.rpartition(":")[2])
    expect(page.locator("#placings")).to_have_count(0)
