"""Who goes from a stage's tables into the bracket, and which ties stand in the way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, combinations
from math import comb

from tournaments.engine.criteria import CRITERIA
from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import BYE, UNDECIDED, BestThird, EntrantId, Occupant, Place, TableSource
from tournaments.engine.ranking import Table, Verdict, rank
from tournaments.engine.rules import Advancement, Ranking, TableRules, ThirdsRules
from tournaments.engine.thirds import allocate

# Past this many ways for a tie among thirds to fall, all their slots wait rather than each being checked.
_MAX_OUTCOMES_TRIED = 1000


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
        self.advancement = advancement
        self._groups, self._ledger, self._table_rules = groups, ledger, table_rules
        self._verdicts = verdicts
        self.tables = {
            name: rank(members, ledger, table_rules.ranking, verdicts) for name, members in groups.items()
        }
        self.complete = {name: ledger.have_finished(members) for name, members in groups.items()}

    def with_verdicts(self, verdicts: Sequence[Verdict]) -> "Qualification":
        """The same results, with these verdicts as well."""
        combined = [*self._verdicts, *verdicts]
        return Qualification(self._groups, self._ledger, self._table_rules, self.advancement, combined)

    def occupant(self, source: TableSource) -> Occupant:
        hopefuls = self.hopefuls(source)
        if hopefuls is None or len(hopefuls) > 1:
            return UNDECIDED
        return next(iter(hopefuls), BYE)

    def hopefuls(self, source: TableSource) -> set[EntrantId] | None:
        """Everyone whom settling the ties could put here, or None while matches could still change it."""
        if isinstance(source, Place):
            return set(self._at(source.group, source.place)) if self.complete[source.group] else None
        allocations = self._possible_allocations
        if allocations is None:
            return None
        if isinstance(source, BestThird):
            groups = {allocation[source.slot] for allocation in allocations}
            return {entrant for group in groups for entrant in self._third_candidates.get(group, ())}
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
        for group, table in (*self.tables.items(), (None, self.thirds_table)):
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
        thirds_through = self._thirds_cut[0] if self.thirds_table else []
        for group in self.tables:
            places = self.advancement.places + (group in thirds_through)
            for first, tier in self._tiers[group]:
                if first + len(tier) - 1 <= places:
                    through.update(tier)
        return frozenset(through)

    @cached_property
    def _tiers(self) -> dict[str, list[tuple[int, list[EntrantId]]]]:
        """For each tier of each table, its first place and entrants, not counting any who are passed over."""
        passed_over = self._ledger.roster.passed_over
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
        roster = self._ledger.roster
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
        if first > rules.places + 1 or not self._thirds_are_final:
            return False
        through, level = self._thirds_cut
        return group in through or group in level or self._thirds_differ(tier)

    # The table of thirds has a row for each group. A group whose third place is shared is represented
    # by the first of those sharing it, who as a rule all have the same record.

    @property
    def _thirds_rules(self) -> ThirdsRules | None:
        return self.advancement.thirds if self.advancement else None

    @cached_property
    def _third_candidates(self) -> dict[str, list[EntrantId]]:
        if self.advancement is None or self.advancement.thirds is None:
            return {}
        candidates = {group: self._at(group, self.advancement.places + 1) for group in self.tables}
        return {group: tier for group, tier in candidates.items() if tier}

    @cached_property
    def group_of_third(self) -> dict[EntrantId, str]:
        return {entrant: group for group, tier in self._third_candidates.items() for entrant in tier}

    @cached_property
    def thirds_table(self) -> Table | None:
        if self.advancement is None or self.advancement.thirds is None:
            return None
        if len(self.tables) < len(self.advancement.groups):
            return None
        stand_in = {entrant: tier[0] for tier in self._third_candidates.values() for entrant in tier}
        verdicts = [
            replace(verdict, places={stand_in[entrant]: place for entrant, place in verdict.places.items()})
            for verdict in self._verdicts
            if verdict.places.keys() <= stand_in.keys()
        ]
        entrants = [tier[0] for tier in self._third_candidates.values()]
        return rank(entrants, self._ledger, Ranking(criteria=self.advancement.thirds.criteria), verdicts)

    @cached_property
    def _thirds_are_final(self) -> bool:
        return self.thirds_table is not None and all(self.complete.values())

    def _thirds_differ(self, tier: list[EntrantId]) -> bool:
        criteria = self._thirds_rules.criteria if self._thirds_rules else ()
        records = {
            tuple(CRITERIA[key].measure(self._ledger, entrant, ()) for key in criteria) for entrant in tier
        }
        return len(records) > 1

    @cached_property
    def _thirds_cut(self) -> tuple[list[str], list[str]]:
        """The groups whose thirds are through, and those level across the last slot."""
        through: list[str] = []
        if self.thirds_table and self._thirds_rules:
            slots = len(self._thirds_rules.opponents)
            for tier in self.thirds_table.tiers():
                groups = [self.group_of_third[row.entrant] for row in tier]
                if len(through) + len(groups) > slots:
                    return through, groups if len(through) < slots else []
                through += groups
        return through, []

    @cached_property
    def _possible_allocations(self) -> list[list[str]] | None:
        rules = self._thirds_rules
        if rules is None or not self._thirds_are_final:
            return None
        if any(self._thirds_differ(tier) for tier in self._third_candidates.values()):
            return None
        through, level = self._thirds_cut
        free = len(rules.opponents) - len(through)
        if free and not level:  # withdrawals have left too few thirds, so the other slots are byes
            empty = [group for group in self.tables if group not in self._third_candidates]
            return [allocate([*through, *empty[:free]], rules)]
        if comb(len(level), free) > _MAX_OUTCOMES_TRIED:
            return [[group] * len(rules.opponents) for group in (*through, *level)]
        return [allocate([*through, *lucky], rules) for lucky in combinations(level, free)]

    def _thirds_ties(self) -> Iterator[Tie]:
        if not (self.thirds_table and self._thirds_are_final):
            return
        for tier in self.thirds_table.tiers():
            if len(tier) > 1:
                across_the_cut = self.group_of_third[tier[0].entrant] in self._thirds_cut[1]
                blocking = across_the_cut and not self._ledger.roster.closed
                yield Tie(None, tier[0].rank, tuple(row.entrant for row in tier), blocking)
