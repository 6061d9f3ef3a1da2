import pytest

from tests.support.rehearsal import Rehearsal

B_IN_ORDER = ("d 1-0 e", "d 1-0 f", "e 1-0 f")
A_LEVEL_FOR_SECOND = ("a 1-0 b", "a 1-0 c", "b 0-0 c")


def two_groups(**options):
    return Rehearsal("groups-knockout", "A:abc B:def", **options)


def three_groups(*results):
    """The two best thirds join the top two of each group."""
    return Rehearsal("groups-knockout", "A:abc B:def C:ghi", best_thirds=2).play(*results)


def group_whose_third_loses_by(goals, first, second, third):
    return f"{first} 1-0 {second}", f"{first} {goals}-0 {third}", f"{second} 1-0 {third}"


def qualifiers(cup):
    return "".join(sorted(name for pair in cup.pairs(label="Quarter-final") for name in pair if name))


def test_a_knockout_result_leaves_the_group_table_alone():
    cup = Rehearsal("groups-knockout", "ab").play("a 1-0 b", group="A")
    table = cup.table("name", "played", "points")
    cup.play("b 3-0 a", label="Final")
    assert cup.table("name", "played", "points") == table == [("a", 1, 3), ("b", 1, 0)]
    assert cup.placings == [(1, "b"), (2, "a")]


def test_one_drawn_match_counts_for_two_entrants_only():
    assert Rehearsal("round-robin", "abcd").play("a 1-1 b").table("played") == [1, 1, 0, 0]


def test_a_tie_below_the_qualifying_places_holds_nothing_up():
    cup = two_groups(advance=1).play(*A_LEVEL_FOR_SECOND, *B_IN_ORDER, "a 1-0 d")
    assert cup.placings == [(1, "a"), (2, "d"), (3, "b"), (3, "c"), (3, "e"), (6, "f")]


def test_a_tie_between_two_who_meet_anyway_holds_nothing_up():
    cup = Rehearsal("groups-knockout", "abc").play("a 0-0 b", "a 1-0 c", "b 1-0 c")
    assert (cup.table("rank"), cup.pairs(label="Final", status="ready")) == ([1, 1, 3], [["a", "b"]])


@pytest.mark.parametrize(
    ("margins", "through", "blocking"),
    [((1, 2, 3), "abcdefgh", []), ((1, 1, 3), "abcdefgh", []), ((3, 2, 1), "abdefghi", [])],
)
def test_the_best_thirds_go_through_and_a_tie_among_them_changes_nothing(margins, through, blocking):
    groups = zip(margins, ("abc", "def", "ghi"), strict=True)
    cup = three_groups(
        *(result for goals, names in groups for result in group_whose_third_loses_by(goals, *names))
    )
    assert (qualifiers(cup), cup.blocking_ties()) == (through, blocking)


@pytest.mark.parametrize(("margin", "blocking"), [(9, []), (1, [["c", "x"]])])
def test_a_tie_for_third_matters_only_if_that_groups_third_goes_through(margin, blocking):
    cup = Rehearsal("groups-knockout", "A:abcx B:defy", best_thirds=1)
    cup.play("a 1-0 b", *(f"{top} {margin}-0 {bottom}" for top in "ab" for bottom in "cx"), "c 0-0 x")
    cup.play("d 1-0 e", "d 3-0 f", "e 3-0 f", "d 4-0 y", "e 4-0 y", "f 0-0 y")
    assert cup.blocking_ties() == blocking


def test_a_lone_best_third_never_meets_its_own_groups_winner():
    for close_group in ("ab", "cd", "ef"):
        cup = Rehearsal("groups-knockout", "A:ab B:cd C:ef", advance=1, best_thirds=1)
        cup.play(
            *(
                f"{top} {1 if top + bottom == close_group else 5}-0 {bottom}"
                for top, bottom in ("ab", "cd", "ef")
            )
        )
        pairs = ["".join(pair) for pair in cup.pairs(label="Semi-final")]
        assert sorted("".join(pairs)) == sorted("ace" + close_group[1])
        assert close_group not in pairs
