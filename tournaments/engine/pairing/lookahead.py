"""Whether a small field can still play its remaining rounds with no rematch and no second bye."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TypeAlias

from tournaments.engine.pairing.matching import Pair, Seat
from tournaments.engine.pairing.players import Player

_Graph: TypeAlias = tuple[int, ...]  # for each seat, a bit for every seat that it may still meet
_Round: TypeAlias = list[tuple[int, int]]

# The steps allowed to each search: one that has gone astray is cheaper to restart in another order.
# A thorough try starts as a quick one does, so it finds whatever a quick one found a round earlier.
QUICK, THOROUGH = (600, 600), (4000,) * 6


class _OutOfSteps(Exception):
    pass


class Future:
    """The meetings still open to a field."""

    def __init__(self, field: Sequence[Player]) -> None:
        self._players = sorted(field, key=attrgetter("seed"))
        self._seats: list[Seat] = [*self._players, None] if len(field) % 2 else [*self._players]
        self._index = {seat: index for index, seat in enumerate(self._seats)}
        everyone = (1 << len(self._seats)) - 1
        complete = tuple(everyone ^ (1 << index) for index in range(len(self._seats)))
        past = [
            (player, seat)
            for player in field
            for seat in self._seats
            if player.met.get(seat.id if seat else None)
        ]
        self._graph = _without(complete, self._edges(past))

    def schedule(
        self, rounds: int, effort: Sequence[int], after: Iterable[Pair] = ()
    ) -> list[list[Pair]] | None:
        """That many rounds with no repeat, or None if the search finds none."""
        graph = _without(self._graph, self._edges(after))
        for turn, steps in enumerate(effort):
            try:
                found = _Search(turn, steps).rounds(graph, rounds)
            except _OutOfSteps:
                continue
            if found is None:
                return None
            return [[(self._players[min(edge)], self._seats[max(edge)]) for edge in edges] for edges in found]
        return None

    def _edges(self, pairs: Iterable[Pair]) -> _Round:
        return [(self._index[one], self._index[other]) for one, other in pairs if other in self._index]


def _without(graph: _Graph, edges: _Round) -> _Graph:
    rest = list(graph)
    for one, other in edges:
        rest[one] &= ~(1 << other)
        rest[other] &= ~(1 << one)
    return tuple(rest)


class _Search:
    def __init__(self, turn: int, steps: int) -> None:
        self._turn = turn
        self._steps_left = steps

    def rounds(self, graph: _Graph, count: int) -> list[_Round] | None:
        if count == 0:
            return []
        everyone = (1 << len(graph)) - 1
        # The seat with fewest choices meets someone in every round, and the rounds' order doesn't matter.
        # So once no schedule has a meeting in its first round, none has it in any.
        tightest = min(range(len(graph)), key=lambda seat: graph[seat].bit_count())
        for partner in self._members(graph[tightest]):
            if graph[tightest].bit_count() < count:
                break
            first = (tightest, partner)
            for others in self._matchings(graph, everyone ^ (1 << tightest) ^ (1 << partner)):
                if (later := self.rounds(_without(graph, [first, *others]), count - 1)) is not None:
                    return [[first, *others], *later]
            graph = _without(graph, [first])
        return None

    def _matchings(self, graph: _Graph, free: int) -> Iterator[_Round]:
        if not free:
            yield []
            return
        self._steps_left -= 1
        if self._steps_left < 0:
            raise _OutOfSteps
        seat = min(self._members(free), key=lambda seat: (graph[seat] & free).bit_count())
        for partner in self._members(graph[seat] & free):
            for rest in self._matchings(graph, free ^ (1 << seat) ^ (1 << partner)):
                yield [(seat, partner), *rest]

    def _members(self, bits: int) -> list[int]:
        members = [seat for seat in range(bits.bit_length()) if bits >> seat & 1]
        start = self._turn % len(members) if members else 0
        return members[start:] + members[:start]
