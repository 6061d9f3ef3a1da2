"""Who goes from a stage's tables into the bracket, and which ties stand in the way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import BYE, UNDECIDED, BestThird, EntrantId, Occupant, Place, TableSource
from tournaments.engine.ranking import Verdict, rank
from tournaments.engine.rules import Advancement, TableRules
from tournaments.engine.thirds import BestThirds


@dataclass(frozen=True, slots=True)
class Tie:
    """Entrants that all their results have left level."""

    group: str | None  # None in the table of thirds
    place: int
    entrants: tuple[EntrantId, ...]
    blocking: bool  # whether a side waits for it
    settled: bool = False


class Qualification:
    """A stage's tables, read together. With only some groups given, it answers for their places alone."""

    def __init__(
        self,
        groups: Mapping[str, Sequence[EntrantId]],
        ledger: Ledger,
        table_rules: TableRules,
        advancement: Advancement | None,
        verdicts: Sequence[Verdict] = (),
    ) -> None:
        groups = {name: [e for e in members if e not in ledger.unranked] for name, members in groups.items()}
        self.advancement = advancement
        self.groups, self.ledger, self.table_rules = groups, ledger, table_rules
        self.verdicts = verdicts
        self.tables = {
            name: rank(members, ledger, table_rules.ranking, verdicts) for name, members in groups.items()
        }
        self.complete = {name: ledger.have_finished(members) for name, members in groups.items()}

    def with_verdicts(self, verdicts: Sequence[Verdict]) -> "Qualification":
        """The same results, with these verdicts as well."""
        combined = [*self.verdicts, *verdicts]
        return Qualification(self.groups, self.ledger, self.table_rules, self.advancement, combined)

    def occupant(self, source: TableSource) -> Occupant:
        hopefuls = self.hopefuls(source)
        if hopefuls is None or len(hopefuls) > 1:
            return UNDECIDED
        return next(iter(hopefuls), BYE)

    def hopefuls(self, source: TableSource) -> set[EntrantId] | None:
        """Everyone whom settling the ties could put here, or None while matches could still change it."""
        if self.ledger.is_won_outright:
            return set()
        if isinstance(source, Place):
            return set(self._at(source.group, source.place)) if self.complete[source.group] else None
        thirds = self._final_thirds
        if thirds is None or (allocations := thirds.possible_allocations) is None:
            return None
        if isinstance(source, BestThird):
            groups = {allocation[source.slot] for allocation in allocations}
            return {entrant for group in groups for entrant in thirds.candidates[group]}
        groups = {
            source.instead if source.if_third_from in allocation else source.usual
            for allocation in allocations
        }
        return {entrant for group in groups for entrant in self._at(group, 1)}

    def ties(self) -> list[Tie]:
        """The shared places in finished tables: the groups' first, then those among the thirds."""
        return [*self._group_ties(), *self._thirds_ties()]

    def settled_ties(self) -> Iterator[Tie]:
        """The ties that a verdict orders now, each in that order."""
        for group, table in (*self.tables.items(), (None, self.thirds.table if self.thirds else None)):
            for rows in table.ordered_by_verdict() if table else ():
                yield Tie(
                    group, rows[0].rank, tuple(row.entrant for row in rows), blocking=False, settled=True
                )

    @cached_property
    def in_qualifying_places(self) -> frozenset[EntrantId]:
        """Those who would go through as the tables stand, however the ties fell."""
        if self.advancement is None:
            return frozenset()
        through: set[EntrantId] = set()
        thirds_through = self.thirds.through if self.thirds else []
        for group in self.tables:
            places = self.advancement.places + (group in thirds_through)
            for first, tier in self._tiers[group]:
                if first + len(tier) - 1 <= places:
                    through.update(tier)
        return frozenset(through)

    @cached_property
    def _tiers(self) -> dict[str, list[tuple[int, list[EntrantId]]]]:
        """For each tier of each table, its first place and entrants, not counting any who are passed over."""
        passed_over = self.ledger.roster.passed_over
        tiers = {}
        for group, table in self.tables.items():
            eligible = [
                [row.entrant for row in tier if row.entrant not in passed_over] for tier in table.tiers()
            ]
            tiers[group] = list(zip(accumulate(map(len, eligible), initial=1), eligible, strict=False))
        return tiers

    def _at(self, group: str, place: int) -> list[EntrantId]:
        for first, tier in self._tiers[group]:
            if first <= place < first + len(tier):
                return [tier[place - first]] if self._face_each_other(group, first, tier) else tier
        return []

    def _face_each_other(self, group: str, first: int, tier: list[EntrantId]) -> bool:
        rules = self.advancement
        return rules is not None and len(tier) == 2 and (group, first) in rules.facing_next

    def _group_ties(self) -> Iterator[Tie]:
        roster = self.ledger.roster
        for group, table in self.tables.items():
            for rows, (first, eligible) in zip(table.tiers(), self._tiers[group], strict=True):
                tied = tuple(row.entrant for row in rows if row.entrant not in roster.struck)
                if len(tied) > 1 and (self.complete[group] or roster.closed):
                    yield Tie(
                        group, rows[0].rank, tied, not roster.closed and self._blocks(group, first, eligible)
                    )

    def _blocks(self, group: str, first: int, tier: list[EntrantId]) -> bool:
        rules = self.advancement
        if rules is None or len(tier) < 2 or self._face_each_other(group, first, tier):
            return False
        if first <= rules.places:
            return True
        thirds = self._final_thirds
        return first == rules.places + 1 and thirds is not None and thirds.waits_for(group)

    @cached_property
    def thirds(self) -> BestThirds | None:
        """Only where the stage has them, and all its groups were given."""
        rules = self.advancement
        if rules is None or rules.thirds is None or len(self.tables) < len(rules.groups):
            return None
        candidates = {group: self._at(group, rules.places + 1) for group in self.tables}
        return BestThirds(candidates, self.ledger, rules.thirds, self.verdicts)

    @cached_property
    def _final_thirds(self) -> BestThirds | None:
        return self.thirds if all(self.complete.values()) else None

    def _thirds_ties(self) -> Iterator[Tie]:
        if (thirds := self._final_thirds) is None:
            return
        for tier in thirds.table.tiers():
            if len(tier) > 1:
                blocking = thirds.group_of[tier[0].entrant] in thirds.level and not self.ledger.roster.closed
                yield Tie(None, tier[0].rank, tuple(row.entrant for row in tier), blocking)
