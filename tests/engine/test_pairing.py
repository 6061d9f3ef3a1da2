import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.marks import exhaustive
from tournaments.engine.pairing import Note, Player, pair_players
from tournaments.engine.pairing.players import AWAY, HOME


def field(names, met="", points=None, sides=None):
    """`met` lists pairs such as `AB CD`, with `A-` for a bye."""
    opponents = {name: Counter() for name in names}
    for one, other in met.split():
        opponents[one][None if other == "-" else other] += 1
        if other != "-":
            opponents[other][one] += 1
    return [
        Player(name, seed, (points or {}).get(name, 0), opponents[name], (sides or {}).get(name, ()))
        for seed, name in enumerate(names, 1)
    ]


def as_text(pairings):
    return " ".join(
        sorted("".join(sorted(home + away)) if away else f"{home}-" for home, away, _ in pairings)
    )


def notes(pairings):
    return [note for pairing in pairings for note in pairing.notes]


def play(size, rounds, seed):
    """Yields each round's players and pairings, under random results."""
    chance = random.Random(seed)
    players = {number: Player(number, number) for number in range(1, size + 1)}
    for number in range(1, rounds + 1):
        pairings = pair_players(list(players.values()), rounds_after=rounds - number)
        yield dict(players), pairings
        for home, away, _ in pairings:
            points = chance.choice([(3, 0), (3, 0), (1, 1), (0, 3), (0, 3)]) if away else (3, 0)
            for own, other, won, side in ((home, away, points[0], HOME), (away, home, points[1], AWAY)):
                if own:
                    old = players[own]
                    sides = (*old.sides, side) if other else old.sides
                    players[own] = replace(
                        old, points=old.points + won, met=old.met + Counter([other]), sides=sides
                    )


def test_the_first_round_is_top_half_against_bottom_half_with_the_last_seed_out():
    assert [pairing[:2] for pairing in pair_players(field("ABCDEFG"))] == [
        ("A", "D"),
        ("E", "B"),
        ("C", "F"),
        ("G", None),
    ]


def test_a_round_that_would_leave_no_next_one_is_avoided():
    players = field("ABCDEF", "AD BE CF AE BF CD", points={"A": 6, "F": 6, "B": 3, "D": 3})
    assert as_text(pair_players(players)) == "AF BD CE"
    looking_ahead = pair_players(players, rounds_after=2)
    assert as_text(looking_ahead) in ("AF BC DE", "AC BD EF", "AB CE DF")
    assert Note.LOOKS_AHEAD in notes(looking_ahead)


def test_side_balance_never_buys_a_rematch():
    sides = {"A": (HOME, HOME), "B": (AWAY, AWAY), "C": (HOME, HOME), "D": (AWAY, AWAY)}
    assert as_text(pair_players(field("ABCD", "CD", sides=sides))) == "AD BC"


def test_those_due_a_side_get_it_and_a_clash_says_so():
    [pairing] = pair_players(field("AB", sides={"A": (HOME,), "B": (AWAY,)}))
    assert pairing == ("B", "A", ())
    [pairing] = pair_players(field("AB", sides={"A": (AWAY,), "B": (AWAY, AWAY)}))
    assert pairing == ("B", "A", (Note.SAME_SIDE,))


@pytest.mark.parametrize(
    ("players", "expected", "reasons"),
    [
        (field("ABCD", points={"A": 3}), "AB CD", [Note.ODD_GROUP]),
        (field("ABCD", "AB AD", points={"A": 3, "B": 3}), "AC BD", [Note.AVOIDS_REPEAT] * 2),
        (field("ABC", "C-"), "AC B-", [Note.BYE_PASSED_UP]),
        (field("ABC", "AB"), "AC B-", [Note.BYE_PASSED_UP]),
        (field("AB", "AB"), "AB", [Note.REMATCH]),
        (field("ABC", "A- B- C-"), "AB C-", [Note.SECOND_BYE]),
    ],
)
def test_each_compromise_gives_its_reason(players, expected, reasons):
    pairings = pair_players(players)
    assert (as_text(pairings), notes(pairings)) == (expected, reasons)


@pytest.mark.parametrize("size", [*range(2, 13), *exhaustive(13, 14, 15), 16])
def test_a_field_of_up_to_sixteen_never_reaches_a_dead_end(size):
    for seed in range(8):
        meetings = [
            frozenset(pairing[:2])
            for _, pairings in play(size, size - 1 + size % 2, seed)
            for pairing in pairings
        ]
        assert len(meetings) == len(set(meetings)) == size * (size - 1) // 2 + size * (size % 2)


def every_pairing(players):
    if not players:
        yield []
    for index in range(1, len(players)):
        for rest in every_pairing(players[1:index] + players[index + 1 :]):
            yield [(players[0], players[index]), *rest]


@pytest.mark.parametrize("seed", range(10))
def test_the_total_score_gap_is_the_least_that_brute_force_finds(seed):
    *_, (players, pairings) = play(10, 5, seed)
    _thirds, least = min(
        (
            sum(len({*a.sides[-2:], *b.sides[-2:]}) == 1 for a, b in pairs),  # one side three times running
            sum(abs(a.points - b.points) for a, b in pairs),
        )
        for pairs in every_pairing(list(players.values()))
        if not any(a.met[b.id] for a, b in pairs)
    )
    assert sum(abs(players[home].points - players[away].points) for home, away, _ in pairings) == least


@pytest.mark.parametrize(("size", "rounds"), [(333, 9), (4096, 2), *exhaustive((65, 30))])
def test_a_large_field_seats_everyone_once_with_no_repeat(size, rounds):
    for players, pairings in play(size, rounds, seed=1):
        assert sorted(entrant for pairing in pairings for entrant in pairing[:2] if entrant) == sorted(
            players
        )
        assert not any(players[home].met[away] for home, away, _ in pairings)


def test_a_repeat_is_chased_across_the_whole_of_a_large_field():
    leader = Player(1, 1, 9, Counter(range(2, 200)))
    others = [Player(number, number, met=Counter([1] if number < 200 else [])) for number in range(2, 201)]
    assert pair_players([leader, *others])[0][:2] == (1, 200)
