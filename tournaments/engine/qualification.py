"""Who goes on from a stage's tables, and which ties stand in the way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import BYE, UNDECIDED, BestThird, EntrantId, Occupant, Place, TableSource
from tournaments.engine.ranking import Verdict, rank
from tournaments.engine.rules import Ranking, TableRules, ThirdsRules
from tournaments.engine.thirds import BestThirds


@dataclass(frozen=True, slots=True)
class Tie:
    """Entrants that all their results have left level."""

    group: str | None  # None in a table across the groups
    place: int
    entrants: tuple[EntrantId, ...]
    blocking: bool  # whether a side waits for it
    settled: bool = False


@dataclass(frozen=True, slots=True)
class Advancement:
    """What later stages take from a stage's tables."""

    criteria: tuple[str, ...]  # that compare entrants of different groups
    goes_to: dict[int, int] = field(default_factory=dict)  # by place, the position of the stage that takes it
    cuts: dict[int, ThirdsRules] = field(default_factory=dict)  # the places of which only the best go on
    facing_next: set[tuple[str, int]] = field(default_factory=set)
    at_one_table: list[range] = field(default_factory=list)  # runs of places that all play one match next

    def takes_all_of(self, place: int) -> bool:
        return place in self.goes_to and place not in self.cuts


class Qualification:
    """A stage's tables, read together. With only some groups given, it answers for their places alone."""

    def __init__(
        self,
        groups: Mapping[str, Sequence[EntrantId]],
        ledger: Ledger,
        table_rules: TableRules,
        advancement: Advancement | None,
        verdicts: Sequence[Verdict] = (),
        *,
        is_whole: bool = True,
    ) -> None:
        no_final = set(ledger.without_a_final)
        self._won_outright = {name for name, members in groups.items() if not no_final.isdisjoint(members)}
        groups = {name: [e for e in members if e not in ledger.unranked] for name, members in groups.items()}
        self.advancement = advancement
        self.groups, self.ledger, self.table_rules = groups, ledger, table_rules
        self.verdicts, self._is_whole = verdicts, is_whole
        self.tables = {
            name: rank(members, ledger, table_rules.ranking, verdicts) for name, members in groups.items()
        }
        self.complete = {name: ledger.have_finished(members) for name, members in groups.items()}

    def with_verdicts(self, verdicts: Sequence[Verdict]) -> "Qualification":
        """The same results, with these verdicts as well."""
        combined = [*self.verdicts, *verdicts]
        return Qualification(self.groups, self.ledger, self.table_rules, self.advancement, combined)

    def is_won_outright(self, group: str) -> bool:
        return group in self._won_outright

    def occupant(self, source: TableSource) -> Occupant:
        hopefuls = self.hopefuls(source)
        if hopefuls is None or len(hopefuls) > 1:
            return UNDECIDED
        return next(iter(hopefuls), BYE)

    def hopefuls(self, source: TableSource) -> set[EntrantId] | None:
        """Everyone whom settling the ties could put here, or None while matches could still change it."""
        if isinstance(source, Place):
            if self.is_won_outright(source.group):
                return set()
            return set(self._at(source.group, source.place)) if self.complete[source.group] else None
        thirds = next(iter(self._final_cuts.values()), None)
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

    def holders_of(self, place: int, *, by_record: bool) -> list[tuple[str, EntrantId | None]] | None:
        """Return who goes on from this place, with their groups, or None while that is undecided."""
        assert self.advancement
        tiers = {group: self._at(group, place) for group in self.tables}
        if not all(self.complete.values()):
            return None
        if cut := self.cuts.get(place):
            if cut.level or any(cut.waits_for(group) and tier[1:] for group, tier in tiers.items()):
                return None
            return [(group, tiers[group][0]) for group in cut.through]
        if any(tier[1:] for tier in tiers.values()):
            return None
        if not by_record:
            return [(group, next(iter(tier), None)) for group, tier in tiers.items()]
        group_of = {tier[0]: group for group, tier in tiers.items() if tier}
        rows = rank(list(group_of), self.ledger, Ranking(criteria=self.advancement.criteria)).rows
        return [(group_of[row.entrant], row.entrant) for row in rows]

    def ties(self) -> list[Tie]:
        """The shared places in finished tables: the groups' first, then those across the groups."""
        return [*self._group_ties(), *self._ties_across_groups()]

    def settled_ties(self) -> Iterator[Tie]:
        """The ties that a verdict orders now, each in that order."""
        for group, table in (*self.tables.items(), *((None, cut.table) for cut in self.cuts.values())):
            for rows in table.ordered_by_verdict():
                yield Tie(
                    group, rows[0].rank, tuple(row.entrant for row in rows), blocking=False, settled=True
                )

    @cached_property
    def destinations(self) -> dict[EntrantId, frozenset[int]]:
        """Those who would go on as the tables stand, however ties fell, and the stages open to each."""
        if (rules := self.advancement) is None:
            return {}
        found: dict[EntrantId, frozenset[int]] = {}
        for group in self.tables:
            for first, tier in self._tiers[group]:
                places = range(first, first + len(tier))
                if all(rules.takes_all_of(place) or self._makes_the_cut(group, place) for place in places):
                    found |= dict.fromkeys(tier, frozenset(rules.goes_to[place] for place in places))
        return found

    def _makes_the_cut(self, group: str, place: int) -> bool:
        return place in self.cuts and group in self.cuts[place].through

    @cached_property
    def _tiers(self) -> dict[str, list[tuple[int, list[EntrantId]]]]:
        """For each tier of each table, its first place and entrants, not counting any who are passed over."""
        passed_over = self.ledger.departures.passed_over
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
        if (rules := self.advancement) is None:
            return False
        all_meet = any(first in places and first + len(tier) - 1 in places for places in rules.at_one_table)
        return all_meet or (len(tier) == 2 and (group, first) in rules.facing_next)

    def _group_ties(self) -> Iterator[Tie]:
        departures = self.ledger.departures
        for group, table in self.tables.items():
            for rows, (first, eligible) in zip(table.tiers(), self._tiers[group], strict=True):
                tied = tuple(row.entrant for row in rows if row.entrant not in departures.struck)
                if len(tied) > 1 and (self.complete[group] or departures.closed):
                    yield Tie(
                        group,
                        rows[0].rank,
                        tied,
                        not departures.closed and self._blocks(group, first, eligible),
                    )

    def _blocks(self, group: str, first: int, tier: list[EntrantId]) -> bool:
        rules = self.advancement
        if rules is None or len(tier) < 2 or self._face_each_other(group, first, tier):
            return False
        places = range(first, first + len(tier))
        cuts = [cut for place, cut in self._final_cuts.items() if place in places]
        return any(map(rules.takes_all_of, places)) or any(cut.waits_for(group) for cut in cuts)

    @cached_property
    def cuts(self) -> dict[int, BestThirds]:
        """By place, the tables across the groups. There are none unless all the groups were given."""
        cuts = self.advancement.cuts if self.advancement and self._is_whole else {}
        return {
            place: BestThirds({g: self._at(g, place) for g in self.tables}, self.ledger, rules, self.verdicts)
            for place, rules in sorted(cuts.items())
        }

    @cached_property
    def _final_cuts(self) -> dict[int, BestThirds]:
        return self.cuts if all(self.complete.values()) else {}

    def _ties_across_groups(self) -> Iterator[Tie]:
        for cut in self._final_cuts.values():
            for tier in cut.table.tiers():
                if len(tier) > 1:
                    blocking = (
                        cut.group_of[tier[0].entrant] in cut.level and not self.ledger.departures.closed
                    )
                    yield Tie(None, tier[0].rank, tuple(row.entrant for row in tier), blocking)
