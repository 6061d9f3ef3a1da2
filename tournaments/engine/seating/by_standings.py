"""Seats a round so that those who stand near each other meet."""

from collections.abc import Sequence
from itertools import islice

from tournaments.engine.seating.guests import Guest
from tournaments.engine.seating.mixing import SeatedRound, seated_rounds, who_plays
from tournaments.engine.seating.search import Search
from tournaments.engine.seating.sizes import table_sizes


def by_standings(best_first: Sequence[Guest], seats: int, fewest: int, seed: int) -> SeatedRound:
    """The short tables are the lowest. People change tables only to avoid meeting again."""
    [playing], sitting_out = who_plays(best_first, 1, seats, fewest)
    players = iter(playing)
    tables = [list(islice(players, size)) for size in table_sizes(len(best_first), seats, fewest)]
    search = Search(best_first, [tables], seats, seed)
    search.avoid_repeats_nearby()
    return seated_rounds(best_first, search.rounds, sitting_out)[0]
