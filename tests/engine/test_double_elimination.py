from collections import defaultdict

import pytest

from tests.support.rehearsal import Rehearsal
from tournaments.engine.formats import FORMATS
from tournaments.engine.paths import Loser, Winner
from tournaments.engine.plan import Draw, Entry


def matches_of(size):
    [stage] = FORMATS["double-elimination"].plan(
        Draw(tuple(Entry(n, n) for n in range(1, size + 1)), "s"), {}
    )
    return stage.matches


def first_possible_rematch(size):
    """The earliest losers' round that both sides of one winners' match can reach, from opposite sides."""
    matches = {match.key: match for match in matches_of(size)}
    leads_to = {source: match for match in matches.values() for source in match.sources}

    def losers_route(match):
        route, source = {}, Loser(match.key)
        while (later := leads_to[source]).bracket == "losers":
            route[later.key], source = source, Winner(later.key)
        return route

    rounds = defaultdict(int)
    for match in (match for match in matches.values() if match.bracket == "winners"):
        beaten, later = losers_route(match), leads_to[Winner(match.key)]
        while later.bracket == "winners":
            meeting = next(key for key in losers_route(later) if key in beaten)
            rounds[int(meeting[1:].split("-")[0])] += 1
            later = leads_to[Winner(later.key)]
    return min(rounds)


@pytest.mark.parametrize(("size", "no_rematch_before"), [(8, 3), (16, 4), (32, 5), (64, 6)])
def test_crossed_drops_put_off_rematches(size, no_rematch_before):
    # Dropping straight across would allow one in losers' round 2 at every size.
    assert first_possible_rematch(size) >= no_rematch_before


@pytest.mark.parametrize("size", [2, 4, 8, 64, 4096])
def test_a_full_bracket_has_two_matches_an_entrant_and_uses_every_path_once(size):
    matches = matches_of(size)
    sources = [source for match in matches for source in match.sources]
    assert (len(matches), len(set(sources))) == (2 * size - 1, len(sources))


def double(size, **options):
    return Rehearsal("double-elimination", size, **options)


def test_a_loser_passes_a_bye_in_the_losers_bracket_at_once():
    cup = double(7).play("4 1-0 5")
    assert cup.pairs(bracket="losers", status="bye") == [[None, "5"]]
    assert [None, "5"] in cup.pairs(label="Losers’ round 2")
    assert len(cup.play_favourites().matches(status="done")) == 12
    cup.play("2 1-0 1", label="Final").play("2 1-0 1", label="Second final")
    assert (len(cup.matches(status="done")), cup.placings[0]) == (13, (1, "2"))


def test_without_a_reset_the_first_final_decides():
    cup = double(2, reset=False).play("1 1-0 2").play("2 1-0 1", label="Final")
    assert cup.placings == [(1, "2"), (2, "1")]


def test_places_follow_the_round_of_the_second_loss():
    assert [rank for rank, _ in double(8).play_favourites().placings] == [1, 2, 3, 4, 5, 5, 7, 7]
