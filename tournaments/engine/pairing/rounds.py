"""Pairs one round.

Hard rules: no rematch, no second free point, no side three times running. Soft: close scores, even sides.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from operator import attrgetter

from tournaments.engine.ledger import tidy
from tournaments.engine.pairing.lookahead import QUICK, THOROUGH, Future
from tournaments.engine.pairing.matching import Pair, Seat, Stretch, forces_a_third, times_met
from tournaments.engine.pairing.notes import Note
from tournaments.engine.pairing.players import Pairing, Player

# Matching takes cubic time, so a large field is cut into stretches that are joined only where they must be.
_MATCHED_WHOLE_UP_TO = 64
_STRETCH = 32
_LOOK_AHEAD_UP_TO = 20
_PAIRINGS_TRIED = 60


def pair_players(
    players: Sequence[Player], *, rounds_after: int = 0, sitting_out: Sequence[Player] = ()
) -> list[Pairing]:
    """The round, top table first and any bye last. Those `sitting_out` return for the rounds after it."""
    ranked = sorted(players, key=lambda player: (-player.points, player.seed))
    seats = _ideal_seating(ranked)
    pairs = closest = _closest_pairs(seats)
    if rounds_after and len(players) + len(sitting_out) <= _LOOK_AHEAD_UP_TO and not _repeats(closest):
        future = Future([*players, *sitting_out])
        pairs = _with_a_future(Stretch(seats), future, rounds_after, whole_field=not sitting_out) or closest
    position = {player: index for index, player in enumerate(ranked)}
    ordered = [(b, a) if b and position[b] < position[a] else (a, b) for a, b in pairs]
    ordered.sort(key=lambda pair: (pair[1] is None, position[pair[0]]))
    usual = {frozenset(pair) for pair in closest}
    explain = _Explainer(ranked, ordered)
    return [
        _with_sides(pair, table, tuple(explain.notes(pair, looks_ahead=frozenset(pair) not in usual)))
        for table, pair in enumerate(ordered)
    ]


def _ideal_seating(ranked: Sequence[Player]) -> list[Seat]:
    """In each score group the top half meets the bottom half. An odd one out meets the best of the next."""
    seats: list[Seat] = []
    for _, level in groupby(ranked, attrgetter("points")):
        group = list(level)
        if len(seats) % 2:
            seats.append(group.pop(0))
        half = len(group) // 2
        seats += [player for pair in zip(group[:half], group[half:], strict=False) for player in pair]
        seats += group[2 * half :]
    return [*seats, None] if len(seats) % 2 else seats


def _closest_pairs(seats: list[Seat]) -> list[Pair]:
    length = len(seats) if len(seats) <= _MATCHED_WHOLE_UP_TO else _STRETCH
    waiting = deque(seats[start : start + length] for start in range(0, len(seats), length))
    done: list[tuple[list[Seat], list[Pair]]] = []
    while waiting:
        stretch = waiting.popleft()
        pairs = Stretch(stretch).cheapest()
        # A repeat is chased through the whole field if need be; a wide gap, only into the next stretches.
        while (done or waiting) and (
            _repeats(pairs)
            or any(map(forces_a_third, pairs))
            or (len(stretch) <= length and _has_slack(pairs))
        ):
            stretch = [*(done.pop()[0] if done else ()), *stretch, *(waiting.popleft() if waiting else ())]
            pairs = Stretch(stretch).cheapest()
        done.append((stretch, pairs))
    return [pair for _, pairs in done for pair in pairs]


def _repeats(pairs: Sequence[Pair]) -> bool:
    return any(map(times_met, pairs))


def _has_slack(pairs: Sequence[Pair]) -> bool:
    """Whether the gaps in points add up to more than they would if anyone could meet anyone."""
    scores = [(one.points, other.points) for one, other in pairs if other]
    ascending = sorted(score for pair in scores for score in pair)
    return tidy(sum(abs(one - other) for one, other in scores)) > tidy(
        sum(ascending[1::2]) - sum(ascending[::2])
    )


def _with_a_future(
    stretch: Stretch, future: Future, rounds_after: int, *, whole_field: bool
) -> list[Pair] | None:
    """The cheapest pairing that leaves as many clean rounds as can still be had."""
    for rounds in range(rounds_after, 0, -1):
        known = future.schedule(rounds + whole_field, THOROUGH)
        if known is None:
            continue
        for pairs in islice(stretch.cheapest_first(), _PAIRINGS_TRIED):
            if _repeats(pairs):
                break
            if future.schedule(rounds, QUICK, after=pairs) is not None:
                return pairs
        if whole_field:
            return min(known, key=lambda pairs: sum(abs(a.points - b.points) for a, b in pairs if b))
    return None


def _with_sides(pair: Pair, table: int, notes: tuple[str, ...]) -> Pairing:
    higher, lower = pair
    if lower is None:
        return Pairing(higher.id, None, notes)
    # With equal claims the higher player has theirs. With none, sides alternate down the tables.
    claim = higher.side_due - lower.side_due or higher.side_due or (-1) ** table
    return Pairing(higher.id, lower.id, notes) if claim > 0 else Pairing(lower.id, higher.id, notes)


class _Explainer:
    def __init__(self, ranked: Sequence[Player], pairs: Sequence[Pair]) -> None:
        self._last = ranked[-1]
        sizes = Counter(player.points for pair in pairs if pair[1] for player in pair if player)
        scores = sorted(sizes, reverse=True)
        # Where the players on a score or above are odd in number, one of them must meet the next score down.
        self._forced_steps, above = set(), 0
        for score, next_score in pairwise(scores):
            above += sizes[score]
            if above % 2:
                self._forced_steps.add((score, next_score))

    def notes(self, pair: Pair, *, looks_ahead: bool) -> Iterator[Note]:
        higher, lower = pair
        if times_met(pair):
            yield Note.REMATCH if lower else Note.SECOND_BYE
        if looks_ahead:
            yield Note.LOOKS_AHEAD
        elif lower is None and higher is not self._last:
            yield Note.BYE_PASSED_UP
        elif lower and (step := (higher.points, lower.points)) in self._forced_steps:
            self._forced_steps.remove(step)
            yield Note.ODD_GROUP
        elif lower and higher.points != lower.points:
            yield Note.AVOIDS_REPEAT
        if lower and higher.side_due * lower.side_due > 0:
            yield Note.SAME_SIDE
