"""Plays the rest of an event in chunks of runs, and counts who advances and who wins."""

from collections.abc import Callable, Mapping

import numpy as np

from common.chance import Chance
from tournaments.engine.forecast.bracket import Bracket
from tournaments.engine.forecast.certainty import prove
from tournaments.engine.forecast.groups import Group, groups_of
from tournaments.engine.forecast.places import Grid, first_place_shares
from tournaments.engine.forecast.position import Chances, Hurdle, Outlook, Position
from tournaments.engine.forecast.qualifiers import Qualifiers
from tournaments.engine.forecast.replays import no_pause, replayed, usual_replays
from tournaments.engine.paths import EntrantId

MAX_RUNS = 10_000_000

_USUAL_RUNS, _FEWEST_USUAL_RUNS = 20_000, 1000
_USUAL_WORK = 30_000_000  # runs times matches and entrants: a second or two
_CELLS_PER_CHUNK = 3_000_000  # in the tallest array
_LONGEST_CHUNK = 8192  # runs. Longer ones fall out of the processor's cache


def usual_runs(position: Position) -> int:
    """Fewer for a big event."""
    if not position.suits_the_arrays:
        return usual_replays(position)
    affordable = _USUAL_WORK // (len(position.matches) + len(position.ratings))
    return max(_FEWEST_USUAL_RUNS, min(_USUAL_RUNS, affordable // 1000 * 1000))


def forecast(position: Position, runs: int, seed: str, pause: Callable[[], None] = no_pause) -> Outlook:
    """The same position, runs and seed give the same chances. A slow one calls `pause` between its steps."""
    if not position.suits_the_arrays:
        return replayed(position, runs, seed, pause)
    if position.is_over:
        return Outlook(runs, position.hurdle, _as_it_ended(position))
    groups = groups_of(position)
    wins, advances = _count(
        position, groups, runs, np.random.default_rng(Chance(seed, "forecast").below(2**64))
    )
    proved = prove(position, groups)
    chances = {
        entrant: Chances(win / runs, advance / runs, proved.win.get(entrant), proved.advance.get(entrant))
        for entrant, win, advance in zip(position.ratings, wins.tolist(), advances.tolist(), strict=True)
    }
    return Outlook(runs, position.hurdle, chances)


def _count(position: Position, groups: Mapping[str, Group], runs: int, rng: np.random.Generator) -> Grid:
    """The runs that each entrant wins, above those in which it advances."""
    tallest = len(position.ratings) + max((len(group.card.own) for group in groups.values()), default=0)
    chunk = min(_LONGEST_CHUNK, _CELLS_PER_CHUNK // tallest)
    bracket = Bracket(position) if position.knockout else None
    counts = np.zeros((2, len(position.ratings)))
    for done in range(0, runs, chunk):
        size = min(chunk, runs - done)
        if bracket is None:
            counts += _tables_alone(position, groups, size, rng)
        else:
            counts += _with_a_knockout(position, groups, bracket, size, rng)
    return counts


def _tables_alone(
    position: Position, groups: Mapping[str, Group], runs: int, rng: np.random.Generator
) -> tuple[Grid, Grid]:
    standing = np.full((len(position.rows), runs), len(position.rows), np.int16)
    topped = np.zeros(len(standing))
    for group in groups.values():
        if rows := [position.rows[entrant] for entrant in group.eligible]:
            standing[rows] = places = group.of_eligible(group.rank(group.play(runs, rng), depth=1))
            topped[rows] = first_place_shares(places)
    return first_place_shares(standing), topped


def _with_a_knockout(
    position: Position, groups: Mapping[str, Group], bracket: Bracket, runs: int, rng: np.random.Generator
) -> tuple[Grid, Grid]:
    endings = (group.play(runs, rng) for group in groups.values())
    played = bracket.play(runs, rng, Qualifiers(position, groups, endings, rng).at if groups else None)
    return first_place_shares(played.standing), played.advanced


def _as_it_ended(position: Position) -> dict[EntrantId, Chances]:
    """Read from the placings, so it is exact, and right for an event that was finished early."""
    first = position.placed_first()
    wins = dict.fromkeys(first, 1 / len(first))
    advances = dict.fromkeys(first, 1.0)
    if position.hurdle is Hurdle.REACH_KNOCKOUT:
        advances |= dict.fromkeys(position.in_knockout, 1.0)
    elif position.tables:
        for table in position.tables.tables.values():
            tiers = ({row.entrant for row in tier} - (position.ineligible - first) for tier in table.tiers())
            top = next(filter(None, tiers), set())
            advances |= {entrant: 1 / len(top) for entrant in top}
    certainty = {0.0: False, 1.0: True}
    ended = ((entrant, wins.get(entrant, 0.0), advances.get(entrant, 0.0)) for entrant in position.ratings)
    return {e: Chances(win, advance, certainty.get(win), certainty.get(advance)) for e, win, advance in ended}
