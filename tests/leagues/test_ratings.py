import pytest

from tests.leagues.quick_club import QuickClub
from tests.support.cup import names_in
from tests.support.game_night import ITALIA_90, GameNight, by_hand
from tests.support.requests import send
from tournaments.engine.leagues.elo import rated
from tournaments.engine.scores import Line
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.jobs.simulation_requests import request_simulation

pytestmark = pytest.mark.django_db


def test_a_favourite_by_400_is_expected_to_score_ten_elevenths():
    assert rated({1: 1900}, {1: 1, 2: 2}) == pytest.approx({1: 1900 + 32 / 11, 2: 1500 - 32 / 11})
    assert rated({1: 1900}, {1: 1, 2: 1})[2] == pytest.approx(1500 + 32 * (1 / 2 - 1 / 11))
    assert rated({}, {1: 1, 2: 2, 3: 3}) == {1: 1516, 2: 1500, 3: 1484}


def test_a_correction_carries_through_in_the_order_played(api):
    club = QuickClub(api)
    cup = club.round_robin("A", "abc").play("a 1-0 b").play("a 1-0 c")
    # At 1516 against 1500, a is expected to score 0.523, and so gains 32 × 0.477.
    assert club.ratings() == {"a": 1531, "c": 1485, "b": 1484}
    cup.play("b 1-0 a")
    assert club.ratings() == {"b": 1516, "a": 1501, "c": 1483}
    assert [point["rating"] for point in club.player("a")["ratings"][0]["history"]] == [1484, 1501]
    cup.clear("a", "b")
    assert club.ratings() == {"a": 1516, "c": 1484}


def test_results_typed_in_late_count_from_their_dates(api):
    club = QuickClub(api)
    cup = club.round_robin("A", "abc")
    club.nights("2020-01-07T19:00")
    first, second = (name for pair in cup.pairs() if "a" in pair for name in pair if name != "a")
    cup.play(f"a 1-0 {second}").play(f"a 0-1 {first}")
    assert [point["rating"] for point in club.player("a")["ratings"][0]["history"]] == [1484, 1501]


def test_byes_walkovers_bots_and_stand_ins_do_not_count(api):
    club = QuickClub(api).series()
    club.night("abc").withdraw("c")
    assert club.ratings() == {}
    golden = GameNight(club.night("abc", "golden-cup").event)
    for match in golden.matches(round=1, group=""):
        golden.enter(match["number"], Line(1), Line(0))
    assert sorted(club.ratings("golden-cup").values()) == [1484, 1516]
    entrants = [{"name": "a"}, {"name": "Bot", "kind": "bot"}]
    club.night("", entrants=entrants, options={"game": "wizards-cup"}).play("a 2-0 Bot")
    assert (list(club.players), [one["game"] for one in club.document["ratings"]]) == (
        [*"abc"],
        ["golden-cup"],
    )


def test_a_substitute_is_rated_only_on_their_own_matches(api):
    club = QuickClub(api)
    cup = club.round_robin("A", "abc").play("a 1-0 b")
    send(api, "POST", f"events/{cup.slug}/entrants/{cup.entrant('a')}/substitute/", {"name": "z"})
    cup.play("z 0-1 c")
    assert club.ratings() == {"a": 1516, "c": 1516, "b": 1484, "z": 1484}
    assert [(row["name"], row["won"], row["lost"]) for row in club.player("c")["head_to_head"]] == [
        ("z", 1, 0)
    ]


def test_an_event_is_seeded_from_the_ratings_or_the_table(api):
    club = QuickClub(api).series()
    club.night("abcd").play("d 1-0 a", "b 1-0 c").play("d 1-0 b")
    draft = club.night("xcbad", start=False)
    route = f"events/{draft.slug}/seeds/"
    by_rating = [(one["name"], one["rating"]) for one in club.do("PUT", route, {"by": "ratings"})["entrants"]]
    assert by_rating == [("d", 1532), ("x", None), ("b", 1500), ("c", 1484), ("a", 1484)]
    assert [one["name"] for one in club.do("PUT", route, {"by": "table"})["entrants"]] == [*"dbcax"]


def test_a_score_typed_into_the_wrong_match_and_cleared_does_not_date_it(api):
    club = QuickClub(api)
    cup = club.round_robin("A", "abc").play("a 1-0 b")
    cup.clear("a", "b")
    cup.play("a 1-0 c").play("b 1-0 a")
    # At 1516 against 1500, a is expected to score 0.523, and so loses 32 × 0.523.
    assert [point["rating"] for point in club.player("a")["ratings"][0]["history"]] == [1516, 1499]


def simulate(cup, match):
    request_simulation(match["id"], by=COMMAND_LINE)
    run_pending_jobs(cup.id)


def test_a_simulated_result_is_in_the_table_but_in_no_rating_or_record(api):
    club = QuickClub(api).series()
    cup = club.round_robin("A", "abc")
    simulate(cup, cup.match("a", "b"))
    assert (sorted(club.table("A", "played")), club.ratings()) == ([0, 1, 1], {})
    assert (club.player("a")["head_to_head"], club.player("a")["ratings"]) == ([], [])
    assert [one["rating"] for one in club.night("ab", start=False).board["entrants"]] == [None, None]
    cup.play("a 1-0 c").play("b 99-0 a")  # the real result counts from when it was entered
    assert [point["rating"] for point in club.player("a")["ratings"][0]["history"]] == [1516, 1499]


OWNERS = {"A": "Ann", "B": "bank", "C": "Cy", "D": "Di", "E": "Ed", "F": "Flo"}  # by group


@pytest.mark.parametrize(("simulated", "is_rated"), [("Italy", False), ("Argentina", True)])
def test_managers_are_rated_unless_a_match_of_their_teams_was_simulated(api, owner, simulated, is_rated):
    club = QuickClub(api).series()
    night = GameNight.started(
        *(name for name in OWNERS.values() if name != "bank"), teams=by_hand(), owner=owner
    )
    club.do("PUT", f"divisions/{club.division_id('Series')}/events/{night.slug}/")
    simulate(night, next(match for match in night.matches() if simulated in names_in(match)))
    night.order_as_placed()
    night.finish().own(**{team: name for group, name in OWNERS.items() for team in ITALIA_90[group]})
    assert [row["place"] is not None for row in club.player("Ann")["events"]] == [True]
    assert bool(club.ratings("world-cup-game")) == is_rated
