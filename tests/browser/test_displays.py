import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.requests import result

pytestmark = pytest.mark.browser

AWKWARD = ["<script>alert(1)</script>", "W" * 80, "نادي الاتحاد الرياضي", "A long name " * 6 + "ends now"]

# Long timers never fire, so a result can reach the page only by its stream.
NO_ROUTINE_CHECKS = """{
    const later = window.setTimeout;
    window.setTimeout = (work, ms, ...more) => (ms >= 10_000 ? 0 : later(work, ms, ...more));
}"""

# Shows each slide in turn, and lists whatever reaches beyond it.
SPILLS = """() => [...document.querySelectorAll(".slide")].flatMap((slide, _, all) => {
    for (const other of all) other.hidden = other !== slide;
    const box = slide.getBoundingClientRect();
    const parts = [...slide.querySelectorAll("li, tr, .pairing-side, .tree-match, h2")];
    const spills = ({ left, right, bottom }) =>
        left < box.left - 1 || right > box.right + 1 || bottom > Math.min(box.bottom + 2, innerHeight);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
    return scrolls || parts.some((part) => spills(part.getBoundingClientRect())) ? [slide.id] : [];
})"""


@pytest.fixture
def server(page, installation, accounts):
    """Nobody signs in on a display."""
    server = installation.serve(worker=False)
    server.token = accounts[-1]
    return server


def named(names):
    return [{"name": name} for name in names]


def set_on_events(installation, columns):
    code = (
        "from datetime import timedelta; from django.db.models import F; from django.utils import timezone; "
        f"Event.objects.update({columns}, version=F('version') + 1)"
    )
    installation.output("shell", "--command", code)


def test_a_display_follows_results_through_a_restart_until_its_key_is_revoked(page, server, installation):
    board = server.started(
        "single-elimination", named(["Ants", "Bees", "Crows", "Deer"]), visibility="private"
    )
    first, second, _final = board["stages"][0]["matches"]
    set_on_events(installation, "display_key='sesame', timer_ends_at=timezone.now() + timedelta(minutes=30)")
    page.clock.set_fixed_time(datetime(2001, 1, 1, tzinfo=UTC))
    page.add_init_script(NO_ROUTINE_CHECKS)
    page.goto(f"{server.url}/events/cup/display/?key=sesame&seconds=600&slide=bracket-1-1")
    page.evaluate("window.neverReloaded = true")
    timer, stale = page.get_by_role("timer"), page.get_by_text("No connection")
    expect(timer).to_have_text(re.compile(r"29:\d\d"))
    expect(timer).not_to_have_text(timer.inner_text())

    server.api("PUT", f"matches/{first['id']}/result/", result(first, 2, 0))
    expect(page.locator(".tree .has-won")).to_have_text(["Ants2"])
    expect(page.locator("#bracket-1-1")).to_be_visible()
    expect(stale).to_be_hidden()

    server.process.kill()
    server.process.wait()
    expect(stale).to_be_visible()
    installation.serve("--port", str(urlsplit(server.url).port), worker=False)
    expect(stale).to_be_hidden()
    server.api("PUT", f"matches/{second['id']}/result/", result(second, 1, 3))
    expect(page.locator(".tree .has-won")).to_have_text(["Ants2", "Crows3"])

    set_on_events(installation, "display_key=None")
    expect(page.get_by_text("This is private now")).to_be_visible()
    assert not re.search("Ants|Cup ·", page.content())
    assert page.evaluate("window.neverReloaded")


def test_big_events_and_awkward_names_fit_screens_and_paper(page, server):
    field = named([*AWKWARD, *(f"Player {number}" for number in range(252))])
    cup = server.started("single-elimination", field)["slug"]
    swiss = server.started("swiss", field[:48], name=AWKWARD[1])["slug"]
    for slug in (swiss, cup):
        page.goto(f"{server.url}/events/{slug}/display/?seconds=600")
        assert set(AWKWARD) <= set(page.locator(".pairing bdi").all_text_contents())
        for width, height in ((1920, 1080), (1280, 720), (1024, 768)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(SPILLS) == []

    page.goto(f"{server.url}/events/{cup}/print/?part=bracket&part=slips")
    for paper in ("A4", "Letter"):  # eight sheets of 32 and the closing rounds; 128 slips in eights
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 8 + 1 + 16

    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(f"{server.url}/events/{cup}/display/?seconds=2")
    seen = []
    for _turn in range(20):
        seen.append(page.locator(".slide:visible").get_attribute("id"))
        page.clock.run_for(2000)
    pairings, bracket = [f"pairings-{n}" for n in range(1, 7)], [f"bracket-1-{n}" for n in range(1, 9)]
    assert seen == [*pairings, *bracket[:4], *pairings, *bracket[4:]]


CUT_NAMES = """() => [...document.querySelectorAll(".slide")].flatMap((slide, _, all) => {
    for (const other of all) other.hidden = other !== slide;
    const isCut = (name) => name.clientWidth && name.scrollWidth > name.clientWidth + 1;
    return [...slide.querySelectorAll("bdi")].some(isCut) ? [slide.id] : [];
})"""


@pytest.mark.parametrize(
    ("format_name", "size", "seats"), [("pods", 30, 4), ("pods", 200, 8), ("heats", 30, 4), ("heats", 60, 6)]
)
def test_tables_of_several_fit_a_screen_with_no_name_cut(page, server, format_name, size, seats):
    field = named(f"Alexandra Papadopoulos {number}" for number in range(size))
    match = server.started(format_name, field, options={"seats": seats})["stages"][0]["matches"][0]
    sides = [{"score": 54_000 - seat} for seat in range(len(match["sides"]))]
    assert (
        server.api("PUT", f"matches/{match['id']}/result/", {"version": match["version"], "sides": sides})[0]
        == 200
    )
    page.goto(f"{server.url}/events/cup/display/?seconds=600")
    assert page.locator(".names li").count() == size
    for width, height in ((1920, 1080), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        assert (page.evaluate(SPILLS), page.evaluate(CUT_NAMES)) == ([], [])


def test_the_tails_of_a_name_are_not_clipped(page, server):
    server.started("round-robin", named(["Ivy", "Peggy"]))
    page.goto(f"{server.url}/events/cup/display/?seconds=600")
    room_below = """(name) => {
        const pen = document.createElement("canvas").getContext("2d"), text = document.createRange();
        const style = getComputedStyle(name);
        pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
        text.selectNodeContents(name);
        const ink = pen.measureText(name.textContent);
        const baseline = text.getBoundingClientRect().bottom - ink.fontBoundingBoxDescent;
        return name.getBoundingClientRect().bottom - baseline - ink.actualBoundingBoxDescent;
    }"""
    assert page.locator(".pairing-side bdi:visible").first.evaluate(room_below) >= 0
