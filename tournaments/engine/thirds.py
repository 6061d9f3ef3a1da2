"""Ranks the teams just below the qualifying places, and sends the best to their slots in the bracket."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from math import comb

from tournaments.engine.criteria import measure
from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import EntrantId
from tournaments.engine.ranking import Verdict, rank
from tournaments.engine.rules import Ranking, ThirdsRules

# Past this many ways for a tie to fall, all the slots wait rather than each being checked.
_MAX_OUTCOMES_TRIED = 1000


class BestThirds:
    """A table with a row for each group.

    A group whose third place is shared is represented by the first of those sharing it, who as a rule all
    have the same record. So the other groups' thirds needn't wait for that tie.
    """

    def __init__(
        self,
        candidates: Mapping[str, Sequence[EntrantId]],
        ledger: Ledger,
        rules: ThirdsRules,
        verdicts: Sequence[Verdict],
    ) -> None:
        self.candidates, self._ledger, self._rules = candidates, ledger, rules
        self.group_of = {entrant: group for group, tier in candidates.items() for entrant in tier}
        stand_in = {entrant: candidates[group][0] for entrant, group in self.group_of.items()}
        own_verdicts = [
            replace(verdict, places={stand_in[entrant]: place for entrant, place in verdict.places.items()})
            for verdict in verdicts
            if verdict.places.keys() <= stand_in.keys()
        ]
        rows = [tier[0] for tier in candidates.values() if tier]
        self.table = rank(rows, ledger, Ranking(criteria=rules.criteria), own_verdicts)
        self.through, self.level = self._cut()

    def waits_for(self, group: str) -> bool:
        """Whether it matters who is third in this group."""
        return group in self.through or group in self.level or self._records_differ(group)

    @cached_property
    def possible_allocations(self) -> list[list[str]] | None:
        """The group in each slot, for each way that a tie across the cut could fall."""
        if any(map(self._records_differ, self.candidates)):
            return None
        slots = len(self._rules.opponents)
        if self._rules.by_rank:
            return None if self.level else [self.through]
        free = slots - len(self.through)
        if free and not self.level:  # withdrawals have left too few thirds, so the other slots are byes
            empty = [group for group, tier in self.candidates.items() if not tier]
            return [allocate([*self.through, *empty[:free]], self._rules)]
        if comb(len(self.level), free) > _MAX_OUTCOMES_TRIED:
            return [[group] * slots for group in (*self.through, *self.level)]
        return [allocate([*self.through, *lucky], self._rules) for lucky in combinations(self.level, free)]

    def _cut(self) -> tuple[list[str], list[str]]:
        """The groups whose thirds are through, and those whose tie decides who takes a slot."""
        through: list[str] = []
        slots = len(self._rules.opponents)
        for tier in self.table.tiers():
            groups = [self.group_of[row.entrant] for row in tier]
            if len(through) + len(groups) > slots or (self._rules.by_rank and len(groups) > 1):
                return through, groups if len(through) < slots else []
            through += groups
        return through, []

    def _records_differ(self, group: str) -> bool:
        records = {
            tuple(measure(key, self._ledger, entrant) for key in self._rules.criteria)
            for entrant in self.candidates[group]
        }
        return len(records) > 1


def allocate(qualified_groups: Sequence[str], rules: ThirdsRules) -> list[str]:
    """The group that supplies each slot.

    It depends on which groups qualify and not on their order, so a tie among qualifiers changes nothing.
    """
    groups = sorted(qualified_groups)
    if rules.allocation is not None:
        return list(rules.allocation["".join(groups)])

    def clash(group: str, slot: int) -> int:
        opponent = rules.opponents[slot]
        if opponent is None or opponent[0] != group:
            return 0
        return 2 if opponent[1] == 1 else 1

    slots = range(len(groups))
    for slot in slots:
        group = groups[slot]
        if clash(group, slot):
            # Whoever comes the other way is from another group, so this can't make a new clash.
            other = min(slots, key=lambda candidate: clash(group, candidate))
            groups[slot], groups[other] = groups[other], groups[slot]
    return groups
