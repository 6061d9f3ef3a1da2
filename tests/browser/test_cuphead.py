import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, fill_in_event, make_a_move, open_seat

pytestmark = pytest.mark.browser

TITLE = "Cuphead: Fast Rolling Dice Game"
COUNT_TONES = """
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () { window.tones += 1; start.call(this); };
"""
# One transaction starts a clock and puts off its end, so a slow machine has nothing to race.
HOLD_THE_NEXT_CLOCK = """
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.games.plays import make_move

def end_the_clock(when):
    Play.objects.update(deadline=when)
    Job.objects.filter(kind="play", status="pending").update(due_at=when)

with transaction.atomic():
    ann = Participant.objects.get(name="Ann")
    %s
    run_pending_jobs(ann.event_id)
    end_the_clock(timezone.now() + timedelta(minutes=15))
"""
ANN_IS_READY = "make_move(ann.key, {'ready': True}, seen_version=ann.version)"
TIME_IS_UP = "end_the_clock(timezone.now())"


def test_a_party_times_a_round_records_a_battle_and_sees_its_grade(page, server):
    fill_in_event(page, server, "Inkwell", TITLE, ["Owls: Ann, Ben", "Cy"])
    create_and_start(page)
    page.add_init_script(COUNT_TONES)
    page.clock.install()
    open_seat(page)
    page.get_by_role("button", name="15 seconds").click()
    page.wait_for_function("tones === 1")
    page.clock.run_for(15_500)
    expect(page.get_by_role("timer")).to_have_text("0")
    assert page.evaluate("tones") == 5  # the start, three warnings and the end
    for label, count in (("Health left", 4), ("Parry tokens", 3), ("Wallop cards", 2), ("Time tokens", 1)):
        page.get_by_label(label).fill(str(count))
    page.get_by_role("button", name="Knockout").click()
    expect(page.get_by_text("beat Boss 1 with 65 points, grade C")).to_be_visible()
    expect(page.get_by_label("Health left")).to_be_empty()
    expect(page.get_by_label("Timer")).to_have_value("15")
    page.clock.run_for(1000)
    page.get_by_role("button", name="10 seconds").click()
    expect(page.get_by_role("timer")).to_have_text(re.compile("^(10|[1-9])$"))
    expect(page.get_by_label("Timer")).to_have_value("10")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Public page").click()
    expect(page.locator("#standings tbody tr").first).to_have_text(re.compile(r"1\s+Owls\s*2 players\s+C·+"))


def test_a_person_plays_a_timed_round_online(page, server, installation):
    def hold_the_next_clock(after):
        installation.output("shell", "-v", "0", "--command", HOLD_THE_NEXT_CLOCK % after)

    fill_in_event(page, server, "Inkwell", TITLE, ["Owls: Ann, Cy (bot)"])
    page.get_by_label("Mode").locator("visible=true").select_option("online")
    page.get_by_label("Random seed").fill("1")
    create_and_start(page)
    page.clock.install()
    open_seat(page)
    make_a_move(page, page.get_by_role("button", name="Ready"))
    expect(page.get_by_role("status")).to_contain_text("The clock starts once everyone is ready")
    hold_the_next_clock(after=ANN_IS_READY)
    roll = page.get_by_role("button", name="Roll", exact=True)
    make_a_move(page, roll)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[1-9]\d*$"))
    expect(roll).to_be_in_viewport()
    make_a_move(page, page.locator("button[value*=card]").first)
    hold_the_next_clock(after=TIME_IS_UP)
    page.clock.fast_forward("15:00")  # the page takes no news until its own clock has run out
    expect(page.get_by_role("button", name="No more rolls")).to_be_disabled()
    make_a_move(page, page.get_by_role("button", name="Done"))
    expect(page.get_by_role("timer")).to_have_count(0)
    expect(page.locator("main")).to_contain_text(re.compile("hits Ann|lost to Boss 1"))
