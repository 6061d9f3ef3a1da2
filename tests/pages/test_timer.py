from django.template.loader import render_to_string


def test_without_a_script_the_timer_says_when_it_ends_in_the_events_zone():
    context = {"ends_at": "2026-12-03T19:25:07Z", "zone": "Europe/Berlin"}
    assert ">Ends at 20:25</span></noscript>" in render_to_string("pages/_timer.html", context)


def test_no_timer_shows_nothing():
    assert render_to_string("pages/_timer.html", {"ends_at": None}).strip() == ""
