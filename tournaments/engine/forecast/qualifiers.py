"""Who goes from the groups into the bracket in each run: `engine.qualification` with every lot drawn."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from tournaments.engine.forecast.endings import Endings
from tournaments.engine.forecast.groups import Group
from tournaments.engine.forecast.places import Grid, apply_verdict, draw_lots, in_order_of_use, split
from tournaments.engine.forecast.position import Position
from tournaments.engine.paths import BestThird, EntrantId, Place, TableSource
from tournaments.engine.rules import ThirdsRules
from tournaments.engine.thirds import allocate


class _Third(NamedTuple):
    values: list[Grid]  # by the criteria of the table of thirds
    shared_by: dict[EntrantId, Grid]  # the runs in which each member is in that place before lots


class Qualifiers:
    """Each answer holds, for every run, an entrant's row or the row for nobody."""

    def __init__(
        self,
        position: Position,
        groups: Mapping[str, Group],
        endings: Iterable[Endings],
        rng: np.random.Generator,
    ) -> None:
        """The groups' endings are read one at a time, so that only one group's scores are ever held."""
        assert position.tables
        self._position = position
        self._verdicts = position.tables.verdicts
        self._orders: dict[str, Grid] = {}
        self._thirds: dict[str, _Third] = {}
        for (name, group), ending in zip(groups.items(), endings, strict=True):
            self._order_group(name, group, ending, rng)
        self._numbers = {name: number for number, name in enumerate(groups)}
        if rules := self._position.thirds:
            self._through = self._best_thirds(rules, rng)
            thirds = np.array([order[-1] for order in self._orders.values()])
            self._slots = np.take_along_axis(thirds, self._allocation(rules), axis=0)

    def at(self, source: TableSource) -> Grid:
        if isinstance(source, Place):
            return np.asarray(self._orders[source.group][source.place - 1])
        if isinstance(source, BestThird):
            return np.asarray(self._slots[source.slot])
        dodges = self._through[self._numbers[source.if_third_from]]
        return np.where(dodges, self.at(Place(source.instead, 1)), self.at(Place(source.usual, 1)))

    def _order_group(self, name: str, group: Group, endings: Endings, rng: np.random.Generator) -> None:
        depth, runs = self._position.places_through + bool(self._position.thirds), np.arange(endings.runs)
        shared = group.among_eligible(group.rank(endings, depth))
        places = draw_lots(shared, depth, rng)
        order = np.full((max(depth, len(places)), len(runs)), len(self._position.rows), np.int16)
        for entrant, place in zip(group.eligible, places, strict=True):
            order[place, runs] = self._position.rows[entrant]
        self._orders[name] = order[:depth].copy()
        if self._position.thirds and len(places) >= depth:
            third = (places == depth - 1).argmax(axis=0)
            values = [
                group.of_eligible(endings.measure(key))[third, runs] for key in self._position.thirds.criteria
            ]
            shared_by = dict(zip(group.eligible, shared == shared[third, runs], strict=True))
            self._thirds[name] = _Third(values, shared_by)

    def _best_thirds(self, rules: ThirdsRules, rng: np.random.Generator) -> Grid:
        """For each group, the runs in which it supplies a slot."""
        slots, runs = len(rules.opponents), next(iter(self._orders.values())).shape[1]
        through = np.zeros((len(self._orders), runs), bool)
        ranked = [self._numbers[name] for name in self._thirds]
        if len(ranked) > slots:
            through[ranked] = draw_lots(self._rank_thirds(runs), slots, rng) < slots
        else:  # withdrawals have left no thirds to spare, and any other slots are byes
            empty = [number for name, number in self._numbers.items() if name not in self._thirds]
            through[(ranked + empty)[:slots]] = True
        return through

    def _rank_thirds(self, runs: int) -> Grid:
        thirds = list(self._thirds.values())
        places = np.zeros((len(thirds), runs), np.int16)
        for values in zip(*(third.values for third in thirds), strict=True):
            places = split(places, np.array(values))
        row_of = {entrant: row for row, third in enumerate(thirds) for entrant in third.shared_by}
        for verdict in in_order_of_use(self._verdicts):
            rows = [row_of[entrant] for entrant in verdict.places if entrant in row_of]
            if len(set(rows)) == len(verdict.places):
                are_third = [thirds[row_of[entrant]].shared_by[entrant] for entrant in verdict.places]
                apply_verdict(places, rows, verdict, where=np.all(are_third, axis=0))
        return places

    def _allocation(self, rules: ThirdsRules) -> Grid:
        """The group in each slot. The engine's own rule is asked once for each set that goes through."""
        packed = np.ascontiguousarray(np.packbits(self._through, axis=0).T)
        sets = packed.view(f"V{packed.shape[1]}").ravel()
        _, examples, set_in_run = np.unique(sets, return_index=True, return_inverse=True)
        names = np.array(list(self._numbers), object)
        allocations = [
            [self._numbers[name] for name in allocate(names[self._through[:, run]].tolist(), rules)]
            for run in examples
        ]
        return np.array(allocations, np.int16)[set_in_run].T
