"""Ranks a table by splitting tied sets, one criterion at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.engine.criteria import CRITERIA, POINTS, REAPPLY, is_head_to_head, measure
from tournaments.engine.ledger import Ledger, Record
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Ranking

DECISION = "decision"
LOTS = "lots"


@dataclass(frozen=True, slots=True)
class Verdict:
    """An order given to a tie. It counts only while exactly these entrants are level."""

    places: Mapping[EntrantId, int]  # those with the same number stay level
    by_lots: bool = False
    reason: str = ""


class Step(NamedTuple):
    criterion: str
    value: float | None = None
    reason: str = ""


@dataclass(slots=True)  # not frozen, which would make it several times slower to build
class Row:
    entrant: EntrantId
    rank: int
    record: Record
    steps: tuple[Step, ...]  # what it was compared on, in order
    shared: bool

    @property
    def decided_by(self) -> Step | None:
        """What finally set this row apart, unless points did or nothing has."""
        if self.shared or not self.steps or self.steps[-1].criterion == POINTS:
            return None
        return self.steps[-1]


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[Row, ...]

    def tiers(self) -> list[list[Row]]:
        """The rows grouped by place."""
        return [list(rows) for _, rows in groupby(self.rows, attrgetter("rank"))]

    def ordered_by_verdict(self) -> list[list[Row]]:
        """The rows of each tie that a verdict has ordered."""
        decided = (row for row in self.rows if row.steps and row.steps[-1].value is None)
        measured = groupby(decided, lambda row: [step for step in row.steps if step.value is not None])
        return [list(rows) for _, rows in measured]


def rank(
    entrants: Sequence[EntrantId], ledger: Ledger, ranking: Ranking, verdicts: Iterable[Verdict] = ()
) -> Table:
    """Entrants that nothing splits share a place, in the order given. A later verdict replaces an earlier."""
    splitter = _Splitter(ledger, ranking, verdicts)
    rows: list[Row] = []
    counted = [entrant for entrant in entrants if entrant not in ledger.departures.struck]
    struck = [entrant for entrant in entrants if entrant in ledger.departures.struck]
    for tier in (*splitter.split(counted), struck):
        place = len(rows) + 1
        rows += [
            Row(entrant, place, ledger.record(entrant), tuple(splitter.steps[entrant]), len(tier) > 1)
            for entrant in tier
        ]
    return Table(tuple(rows))


class _MiniTable(NamedTuple):
    rivals: frozenset[EntrantId]
    first_step: int


class _Splitter:
    def __init__(self, ledger: Ledger, ranking: Ranking, verdicts: Iterable[Verdict]) -> None:
        self.steps: dict[EntrantId, list[Step]] = defaultdict(list)
        self._ledger = ledger
        self._ranking = ranking
        self._verdicts = {frozenset(verdict.places): verdict for verdict in verdicts}

    def split(
        self, tied: list[EntrantId], index: int = 0, mini: _MiniTable | None = None
    ) -> Iterator[list[EntrantId]]:
        criteria = self._ranking.criteria
        if len(tied) <= 1 or index == len(criteria):
            yield from self._apply_verdict(tied)
            return
        key = criteria[index]
        if key == REAPPLY:
            if mini and len(tied) < len(mini.rivals):
                yield from self.split(tied, mini.first_step)
            else:
                yield from self.split(tied, index + 1, mini)
            return
        # A run of head-to-head criteria shares one mini-table: all of them see the whole tied set.
        if is_head_to_head(key) and not (mini and is_head_to_head(criteria[index - 1])):
            mini = _MiniTable(frozenset(tied), index)
        is_of_the_tied = key in CRITERIA and CRITERIA[key].only_the_tied
        rivals = mini.rivals if mini and not is_of_the_tied else frozenset(tied)
        values = self._values(key, tied, rivals)
        if values is None:
            yield from self.split(tied, index + 1, mini)
            return
        for entrant, value in values.items():
            self.steps[entrant].append(Step(key, value))
        lower_wins = key in self._ledger.measures and self._ledger.measures[key].lower_wins
        for level in _levels(tied, values)[:: -1 if lower_wins else 1]:
            yield from self.split(level, index + 1, mini)

    def _values(
        self, key: str, tied: list[EntrantId], rivals: frozenset[EntrantId]
    ) -> dict[EntrantId, float] | None:
        """None if the criterion doesn't count for this tie."""
        if key in self._ranking.after_mutual_matches and not self._ledger.have_all_met(rivals):
            return None
        measured = ((entrant, measure(key, self._ledger, entrant, rivals)) for entrant in tied)
        known = {entrant: value for entrant, value in measured if value is not None}
        return known if len(known) == len(tied) else None

    def _apply_verdict(self, tied: list[EntrantId]) -> Iterator[list[EntrantId]]:
        verdict = self._verdicts.get(frozenset(tied))
        if verdict is None or len(set(verdict.places.values())) == 1:
            yield tied
            return
        for entrant in tied:
            self.steps[entrant].append(Step(LOTS if verdict.by_lots else DECISION, reason=verdict.reason))
        for level in _levels(tied, {entrant: -verdict.places[entrant] for entrant in tied}):
            yield from self._apply_verdict(level)


def _levels(entrants: list[EntrantId], values: Mapping[EntrantId, float]) -> list[list[EntrantId]]:
    best_first = sorted(entrants, key=values.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(best_first, values.__getitem__)]
