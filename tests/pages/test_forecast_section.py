import html
import re

import pytest

from tests.support.forecasts import RatedCup, work
from tournaments.board.forecasts import chance_as_text
from tournaments.engine.new_entrants import NewEntrant

pytestmark = pytest.mark.django_db


def section(client, cup):
    page = client.get(f"/events/{cup.slug}/").content.decode()
    found = re.search(r'<section id="forecast">.*?</section>', page, re.DOTALL)
    return found and " ".join(html.unescape(re.sub("<[^>]*>", " ", found[0])).split())


def test_only_a_proof_shows_as_out_and_only_while_it_is_current(client):
    entrants = [NewEntrant(name, rating=rating) for name, rating in (("<b>", 4000), ("weak", 0), ("lost", 0))]
    cup = RatedCup.started("single-elimination", entrants, best_of=9).play("weak 5-0 lost")
    assert "first forecast is on its way" in section(client, cup)
    work()
    assert "<b> >99.9% >99.9% weak <0.1% <0.1% lost Out Out From 20,000 simulations" in section(client, cup)
    cup.clear("weak", "lost")
    assert "before the latest change" in section(client, cup)
    assert "lost <0.1% <0.1%" in section(client, cup)


def test_a_single_table_has_one_column_and_a_finished_event_no_section(client):
    cup = RatedCup.started("round-robin", "abc").play("a 1-0 b", "a 1-0 c")
    work()
    assert "Name Win the event a Champion b Out c Out" in section(client, cup)
    assert section(client, cup.play("b 1-0 c")) is None


def test_a_long_list_is_cut_short(client):
    cup = RatedCup.started("single-elimination", 70)
    work()
    assert "6 entrants with no better chance are not shown" in section(client, cup)


@pytest.mark.parametrize("format_name", ["challengers", "golden-cup"])
def test_other_formats_say_that_they_have_none(client, format_name):
    assert (
        b"This event has no forecast"
        in client.get(f"/events/{RatedCup.started(format_name, 4).slug}/").content
    )


def test_rounding_never_reaches_0_or_100():
    chances = [0, 0.0004, 0.001, 0.4567, 0.999, 0.9996, 1]
    expected = ["<0.1%", "<0.1%", "0.1%", "45.7%", "99.9%", ">99.9%", ">99.9%"]
    assert [chance_as_text(chance, None) for chance in chances] == expected
