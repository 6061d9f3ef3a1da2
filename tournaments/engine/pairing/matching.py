"""The cheapest ways to pair a stretch of the field."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeAlias

import rustworkx

from tournaments.engine.pairing.players import Player

Seat: TypeAlias = Player | None  # None is the bye, which comes last in an odd field
Pair: TypeAlias = tuple[Player, Seat]
_Edge: TypeAlias = tuple[int, int]

_HUNDREDTHS = 100


def times_met(pair: Pair) -> int:
    player, other = pair
    return player.met.get(other.id if other else None, 0)


def forces_a_third(pair: Pair) -> bool:
    """Whether one of them would have the same side three times running."""
    player, other = pair
    return other is not None and player.side_barred == other.side_barred != 0


class Stretch:
    """An even run of seats in which, ideally, the first meets the second, the third the fourth, and so on."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.seats = seats
        self._players = [seat for seat in seats if seat]
        self._costs = self._edge_costs()

    def cheapest(self) -> list[Pair]:
        return next(self.cheapest_first())

    def cheapest_first(self) -> Iterator[list[Pair]]:
        """Every pairing in order of cost, by Lawler's method: each one found splits the rest into cases."""
        queue: list[tuple[int, int, list[_Edge], list[_Edge], frozenset[_Edge]]] = []
        arrivals = count()

        def consider(kept: list[_Edge], barred: frozenset[_Edge]) -> None:
            if (rest := self._match(kept, barred)) is not None:
                cost = sum(self._costs[edge] for edge in (*kept, *rest))
                heapq.heappush(queue, (cost, next(arrivals), kept, rest, barred))

        consider([], frozenset())
        while queue:
            _, _, kept, rest, barred = heapq.heappop(queue)
            yield [(self._players[upper], self.seats[lower]) for upper, lower in sorted(kept + rest)]
            for index, edge in enumerate(rest):
                consider(kept + rest[:index], barred | {edge})

    def _match(self, kept: list[_Edge], barred: frozenset[_Edge]) -> list[_Edge] | None:
        taken = {seat for edge in kept for seat in edge}
        ceiling = max(self._costs.values()) + 1
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(range(len(self.seats)))
        graph.add_edges_from(
            [
                (*edge, ceiling - cost)
                for edge, cost in self._costs.items()
                if edge not in barred and taken.isdisjoint(edge)
            ]
        )
        found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        if len(taken) + 2 * len(found) < len(self.seats):
            return None
        return sorted((min(edge), max(edge)) for edge in found)

    def _edge_costs(self) -> dict[_Edge, int]:
        """One number for each possible pair, in which each fault outweighs any amount of those after it."""
        faults = dict(self._faults())
        pairs = len(self.seats) // 2
        costs = dict.fromkeys(faults, 0)
        for column in zip(*faults.values(), strict=True):
            room = pairs * max(column) + 1
            costs = {
                edge: cost * room + fault for (edge, cost), fault in zip(costs.items(), column, strict=True)
            }
        return costs

    def _faults(self) -> Iterator[tuple[_Edge, tuple[int, ...]]]:
        """Yield each pair's faults, the worst first.

        Repeats; one side three times running; a bye above the last player; the gap in points, then in
        groups; clubs; sides; order.
        """
        players, size = self._players, len(self.seats)
        points = [round(player.points * _HUNDREDTHS) for player in players]
        level_of = {score: level for level, score in enumerate(sorted(set(points)))}
        levels = [level_of[score] for score in points]
        due, barred = [player.side_due for player in players], [player.side_barred for player in players]
        for upper, player in enumerate(players):
            for lower in range(upper + 1, len(players)):
                same_side = min(abs(due[upper]), abs(due[lower])) if due[upper] * due[lower] > 0 else 0
                # Odd seats are the lower half of their score group, so two of one parity is the worse miss.
                astray = 0 if lower == upper ^ 1 else lower - upper + size * ((lower - upper) % 2 == 0)
                gap, groups = abs(points[upper] - points[lower]), levels[upper] - levels[lower]
                met, shared = player.met.get(players[lower].id, 0), len(player.ties & players[lower].ties)
                third = int(barred[upper] == barred[lower] != 0)
                yield (upper, lower), (met, third, 0, gap, groups**2, shared, same_side, astray)
        if len(players) < size:
            lowest_first = sorted(range(len(players)), key=lambda seat: (points[seat], -players[seat].seed))
            for position, seat in enumerate(lowest_first):
                yield (seat, size - 1), (players[seat].met.get(None, 0), 0, position, 0, 0, 0, 0, 0)
