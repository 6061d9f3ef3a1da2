"""Unless a card changes it, A1 are champions, B1 second, C1 third and D1 fourth. In a World Cup, E1, F1, A2
and B2 lose quarter-finals, and E3, F3 and the fourth teams go out in the groups."""

import pytest

from games.world_cup.game import GAME
from games.world_cup.scoring import rank_managers
from tests.support.world_cup import known_managers, level_table, play_out, reach_the_knockout, winners


def finished(*owned, laid=None, **options):
    return play_out(reach_the_knockout(level_table(*owned, team_scoring=True, **options), laid=laid))


def standings(sitting):
    state = sitting.state
    teams = [state.teams_of(seat) for seat in range(len(sitting.names))]
    return rank_managers(teams, state.tournament.finishes(), state.ratings, state.worth)


def points(sitting):
    return [row.points for row in standings(sitting)]


def series_ranks(sitting):
    return [row.series_rank for row in standings(sitting)]


@pytest.mark.rules("WC-50")
@pytest.mark.parametrize(("laid", "champion", "ranks"), [({}, "A1", [1, 2]), ({"22b": "0/1"}, "B1", [2, 1])])
def test_the_champions_manager_wins_however_well_the_others_teams_did(laid, champion, ranks):
    sitting = finished("A1 A4 B4", "B1 C1 D1", laid=laid)
    assert (winners(sitting)[22], GAME.ranks(sitting.state)) == (champion, ranks)


@pytest.mark.rules("WC-E5", "WC-51", "WC-R14")
def test_a_team_earns_the_points_of_its_last_placing_only():
    sitting = finished("A1", "B1", "C1", "D1", "E1", "F2", "A3", "E3", "A4")
    assert points(sitting) == [10, 8, 6, 4, 2, 1, 1, 0, 0]
    assert GAME.ranks(sitting.state) == [1, 2, 3, 4, 5, 6, 6, 8, 8]


@pytest.mark.rules("WC-49", "WC-51")
def test_the_play_off_settles_who_is_paid_for_third():
    assert points(finished("C1", "D1", laid={"21b": "1/0"})) == [4, 6]


@pytest.mark.rules("WC-51")
def test_the_olympics_have_no_one_point_finish():
    assert points(finished("A1", "B1", "C1", "D1", "A2", "A3", board="olympics")) == [10, 8, 6, 4, 2, 0]


def with_ratings(ratings, *owned):
    """The ratings are given after the Final, so that they change the points but not the results."""
    sitting = finished(*owned)
    sitting.state.ratings = level_table(*owned, ratings=ratings).state.ratings
    return sitting


@pytest.mark.rules("WC-E6", "WC-52", "WC-53")
def test_argentina_italy_cameroon_and_the_ussr_make_ten_and_take_the_title_without_the_final():
    ratings = {"B1": "2/1", "C1": "2/1", "E1": "1/0", "A4": "1/1", "A1": "2/2"}
    sitting = with_ratings(ratings, "B1 C1 E1 A4", "A1 B4 C4 D4")
    assert (points(sitting), series_ranks(sitting)) == ([10, 8], [1, 2])
    assert GAME.ranks(sitting.state) == [2, 1]


@pytest.mark.rules("WC-52", "WC-R14")
def test_a_manager_who_went_out_in_the_groups_still_scores_and_may_score_below_nothing():
    sitting = with_ratings({"A4": "2/2", "B4": "1/2", "C4": "0/2", "F2": "2/0"}, "A4 B4", "C4 D4", "F2 E4")
    assert (points(sitting), series_ranks(sitting)) == ([-3, 0, -1], [3, 1, 2])


@pytest.mark.rules("WC-R15")
def test_managers_level_on_points_are_parted_by_their_best_team():
    sitting = finished("C1 E1", "B1 A4")
    assert (points(sitting), series_ranks(sitting)) == ([8, 8], [2, 1])


@pytest.mark.rules("WC-R15")
def test_managers_level_on_points_and_on_their_best_team_share_the_title():
    assert series_ranks(finished("E1 A4", "F2 E2", "F1 B4")) == [1, 3, 1]


@pytest.mark.rules("WC-17", "WC-R11")
def test_when_the_bank_wins_managers_are_ranked_by_their_best_team_and_then_by_points():
    sitting = finished("E1 A4 B4", "F1 A2 B2", "D1 C4 D4")
    assert (winners(sitting)[22], known_managers(sitting)["A1"]) == ("A1", "bank")
    assert (points(sitting), GAME.ranks(sitting.state)) == ([2, 6, 4], [3, 2, 1])
    assert [row.best for row in standings(sitting)] == ["quarter_final", "quarter_final", "fourth"]
