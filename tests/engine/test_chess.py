"""Chess by FIDE's rules: Dutch pairings, tiebreaks, Berger tables and board numbers."""

import pytest
from gacrux.berger import bergertables

from tests.support.chains import Hall, stage
from tournaments.engine.criteria import measure
from tournaments.engine.departures import Leaver
from tournaments.engine.fide import adapter, dutch
from tournaments.engine.fide.stage import tournament_of
from tournaments.engine.fide.values import ABSENT, Colour, Competitor, Game, Result, Tournament
from tournaments.engine.pairing import Note
from tournaments.engine.pairing.stage import field_of, pair_round, round_plans
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.chess import DRAW

RESULTS = {
    "1": Scoreline.of(1, 0),
    "0": Scoreline.of(0, 1),
    "=": DRAW,
    "+": Scoreline((Line(), Line(forfeit=True))),
    "-": Scoreline((Line(forfeit=True), Line())),
}


def chess(format_name, size, **options):
    return Hall(format_name, size, sport="chess", **options)


def play(hall, results):
    """White's result on each board that is ready, from the top."""
    hall.event.record({match: RESULTS[one] for match, one in zip(hall.ready(), results, strict=False)})
    return hall


def pair_without(hall, number, *, half_byes=(), awarded=()):
    view, own = hall.view, hall.stage(0)
    hall.event.halves[0] |= {(entrant, number) for entrant in half_byes}
    pairings = pair_round(view, own, number, half_byes, awarded)
    hall.event.add_round(own, round_plans(view, own, number, pairings))
    return hall


def values(hall, criterion, name=0):
    ledger = hall.view.tables(hall.stage(name)).ledger
    return [measure(criterion, ledger, entrant) for entrant in sorted(hall.members(name)[""])]


def boards(hall, number):
    return " ".join("-".join(map(str, pair)) for pair in hall.pairs(round=number))


def test_the_top_seed_has_white_on_board_1_and_colours_alternate_down_the_boards():
    hall = chess("swiss", 7)
    assert boards(hall, 1) == "1-4 5-2 3-6 7"
    assert [match.plan.table for match in hall.matches()] == [1, 2, 3, None]


@pytest.mark.parametrize("playing", [(1, 2, 3, 4, 5, 6, 7, 8), (2, 3, 5, 6, 8)])
def test_the_first_round_is_the_one_that_gacrux_would_search_for(playing):
    tournament = Tournament(tuple(Competitor(rank, ()) for rank in range(1, 9)), 3)
    paired = [(one.home, one.away or 0) for one in dutch.dutch_round(tournament, playing)]
    assert paired == adapter.next_round(tournament, playing)


def test_each_score_group_is_paired_so_that_colours_alternate():
    # 1 and 3 won with White, 2 and 4 with Black. So 1-3 and 2-4 give way to the next transposition.
    assert boards(play(chess("swiss", 8), "1010").pair(), 2) == "4-1 2-3 5-8 7-6"


def test_a_stage_reads_as_each_players_opponent_colour_and_result():
    hall = play(chess("swiss", 7, rounds=3), "=+0")
    hall.event.leavers[2] = Leaver()
    hall.event.points[0][7] = -1
    tournament = tournament_of(pair_without(hall, 2, half_byes=[1], awarded=[3]).view, hall.stage(0))
    assert [player.games for player in tournament.players[:3]] == [
        (Game(Result.DRAW, 4, Colour.WHITE), Game(Result.HALF_BYE)),
        (Game(Result.FORFEIT_LOSS, 5, Colour.BLACK), ABSENT),
        (Game(Result.LOSS, 6, Colour.WHITE), Game(Result.AWARDED_BYE)),
    ]
    assert [game.result for game in tournament.players[6].games] == [Result.PAIRING_BYE, Result.PENDING]
    assert (tournament.rounds, tournament.players[6].adjustment) == (3, -1)


def test_a_bye_counts_as_an_opponent_on_ones_own_score_up_to_half_the_rounds():
    hall = play(chess("swiss", 5, rounds=3), "1=")  # 1 beats 3, 4 and 2 draw, 5 has the bye
    assert values(hall, "buchholz") == [0, 0.5, 1, 0.5, 0.5]
    assert values(hall, "sonneborn-berger") == [0, 0.25, 0, 0.25, 0.5]


def test_tiebreaks_wait_for_the_round_to_be_over():
    hall = play(chess("swiss", 4, rounds=3), "10")
    after_one = values(hall, "buchholz")
    assert after_one == [0, 0, 1, 1]
    assert values(play(hall.pair(), "1"), "buchholz") == after_one
    assert sum(values(play(hall, "1"), "buchholz")) == 2 * 4  # each of the four points, for two opponents


def test_a_forfeit_with_no_colours_counts_as_any_forfeit():
    games = [Game(Result.FORFEIT_LOSS, 2), Game(Result.FORFEIT_WIN, 1)]
    tournament = Tournament(tuple(Competitor(rank, (game,)) for rank, game in enumerate(games, 1)), 1)
    assert adapter.tiebreaks(tournament, ("buchholz",)) == {"buchholz": (0, 0)}
    assert adapter.next_round(tournament._replace(rounds=2), {1, 2}) in ([(1, 2)], [(2, 1)])


def test_adjustments_move_players_between_score_groups_even_below_zero():
    hall = play(chess("swiss", 8), "1010")  # the top four win
    hall.event.points[0] |= {1: -3, 8: 1}
    first, second, _third, last = hall.pair().pairs(round=2)
    assert ({*first, *second}, 1 in last) == ({2, 3, 4, 8}, True)


def test_a_round_that_the_dutch_rules_cannot_pair_is_paired_with_a_note():
    hall = play(chess("swiss", 4, rounds=3), "11")
    hall.event.leavers |= {2: Leaver(), 4: Leaver()}
    [match] = hall.pair().matches(round=2)
    assert match.plan.notes[:2] == (Note.NOT_DUTCH, Note.REMATCH)


def test_a_half_point_bye_is_a_draw_once_its_round_is_paired_and_no_free_point():
    hall = Hall("swiss", 5, rounds=3).play("1 1-0 3")
    hall.event.halves[0].add((3, 2))
    assert (3, 1, 0) in hall.table(0)
    play(pair_without(play(hall, "1"), 2, half_byes=[3]), "11")
    assert (3, 2, 1) in hall.table(0)
    assert next(one for one in field_of(hall.view, hall.stage(0), 3) if one.id == 3).met[None] == 0


# FIDE Handbook C.05, annex 1
BERGER = {
    4: "1-4 2-3, 4-3 1-2, 2-4 3-1",
    5: "2-5 3-4, 5-3 1-2, 3-1 4-5, 1-4 2-3, 4-2 5-1",
    6: "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    8: "1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3, "
    "3-8 4-2 5-1 6-7, 8-7 1-6 2-5 3-4, 4-8 5-3 6-2 7-1",
}


@pytest.mark.parametrize("size", BERGER)
def test_a_round_robin_follows_the_berger_table(size):
    hall, rounds = chess("round-robin", size), BERGER[size].split(", ")
    assert [boards(hall, number) for number in range(1, len(rounds) + 1)] == rounds
    assert [match.plan.table for match in hall.matches(round=2)] == list(range(1, size // 2 + 1))


@pytest.mark.parametrize("size", [7, 10, 13, 16])
def test_larger_round_robins_equal_the_tables_of_gacrux(size):
    hall = chess("round-robin", size)
    for number, table in bergertables(size + size % 2)["pairing"].items():
        games = [(game["white"], game["black"]) for game in table.values()]
        assert hall.pairs(round=number) == [game for game in games if max(game) <= size]


def test_a_double_round_robin_gives_nobody_one_colour_three_times_running():
    pairs = chess("round-robin", 6, legs=2).pairs()
    colours = ["".join("wb"[pair.index(one)] for pair in pairs if one in pair) for one in range(1, 7)]
    assert len(set(pairs)) == 30
    assert not [own for own in colours if "www" in own or "bbb" in own]


def test_a_round_robin_counts_a_forfeit_as_played_and_a_game_to_come_as_nothing():
    hall = play(chess("round-robin", 4), "+=1")  # 1 beats 4 by forfeit, 2 and 3 draw, 4 beats 3
    assert values(hall, "sonneborn-berger") == [1, 0.25, 0.25, 0.5]
    assert values(hall, "buchholz") == [1, 0.5, 1.5, 1.5]


def test_stages_side_by_side_share_no_board_and_carried_games_count_in_tiebreaks():
    hall = Hall.of(
        8,
        stage("Groups", "round-robin", groups=2),
        stage("Final", "round-robin", ("Groups", 1, 2), carry=True),
        stage("Rest", "swiss", ("Groups", 3, 4), rounds=1),
        sport="chess",
    )
    assert [match.plan.table for match in hall.matches("Groups", round=1)] == [1, 2, 3, 4]
    while ready := hall.ready("Groups"):
        hall.event.record(
            {one: RESULTS["10"[one.state.entrants[0] > one.state.entrants[1]]] for one in ready}
        )
    hall.pair()
    tables = [match.plan.table for name in ("Final", "Rest") for match in hall.matches(name, round=1)]
    assert sorted(tables) == [1, 2, 3, 4]
    assert values(hall, "buchholz", "Final") == [0, 0, 1, 1]


@pytest.mark.exhaustive
def test_a_field_beyond_gacrux_is_paired_by_cupboards_rules_with_a_note(monkeypatch):
    monkeypatch.setattr(dutch, "MOST_PLAYERS", 6)
    hall = play(chess("swiss", 8), "1010").pair()
    assert [Note.TOO_MANY_FOR_DUTCH in one.plan.notes for one in hall.matches(round=2)] == [
        True,
        *[False] * 3,
    ]
