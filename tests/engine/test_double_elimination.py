from collections import defaultdict

import pytest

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
