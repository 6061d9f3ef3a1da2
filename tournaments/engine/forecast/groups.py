"""Ranks many endings of a group at once, as `engine.ranking` would rank each."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tournaments.engine.criteria import REAPPLY, is_head_to_head
from tournaments.engine.forecast.endings import Card, Endings
from tournaments.engine.forecast.odds import TableOdds
from tournaments.engine.forecast.places import (
    Grid,
    apply_verdict,
    in_order_of_use,
    places_by,
    runs_with_a_tie,
    split,
)
from tournaments.engine.forecast.position import Position
from tournaments.engine.matches import OPEN
from tournaments.engine.paths import EntrantId
from tournaments.engine.ranking import Verdict


class Group:
    def __init__(self, card: Card, position: Position, verdicts: Sequence[Verdict]) -> None:
        assert position.tables
        self.card = card
        self.criteria = position.tables.table_rules.ranking.criteria
        self.eligible = [entrant for entrant in card.members if entrant not in position.ineligible]
        row_of = {entrant: row for row, entrant in enumerate(card.members)}
        self._eligible_rows = [row_of[entrant] for entrant in self.eligible]
        self._verdicts = [
            ([row_of[entrant] for entrant in verdict.places], verdict)
            for verdict in verdicts
            if verdict.places.keys() <= row_of.keys()
        ]
        gaps = [position.ratings[home] - position.ratings[away] for home, away in card.fixtures]
        self._odds = TableOdds(gaps, position.best_of)

    def play(self, runs: int, rng: np.random.Generator) -> Endings:
        return self.card.ended(*self._odds.play(runs, rng))

    def rank(self, endings: Endings, depth: int) -> Grid:
        """Every member's place, before lots. Ties below the first `depth` eligible may be left unsplit."""
        places = split_by_criteria(
            endings, self.criteria, depth + len(self.card.members) - len(self.eligible)
        )
        for rows, verdict in self._verdicts:
            apply_verdict(places, rows, verdict)
        return places

    def of_eligible(self, grid: Grid) -> Grid:
        return grid[self._eligible_rows]

    def among_eligible(self, places: Grid) -> Grid:
        """The others count in every criterion, and only then give up their places."""
        return places if len(places) == len(self.eligible) else places_by(-self.of_eligible(places))


def groups_of(position: Position) -> dict[str, Group]:
    """There are none once the tables have sent everyone on."""
    if (tables := position.tables) is None or not position.waits_for_tables:
        return {}
    fixtures: dict[str | None, list[tuple[EntrantId, ...]]] = defaultdict(list)
    for match in position.matches:
        if match.state.status in OPEN:
            fixtures[match.plan.group].append(match.state.entrants)
    verdicts = in_order_of_use(tables.verdicts)
    groups = {}
    for name, members in tables.groups.items():
        counted = [entrant for entrant in members if entrant not in position.departures.struck]
        card = Card(counted, fixtures[name], tables.ledger, tables.table_rules.points)
        groups[name] = Group(card, position, verdicts)
    return groups


def split_by_criteria(endings: Endings, criteria: Sequence[str], depth: int) -> Grid:
    """Every tie goes through the criteria in step, and a run drops out once it has none left.

    So going back to reapply head-to-head takes along ties that needn't go. They came through those criteria
    whole, and do again. Every match has been played, so no criterion waits for mutual matches.
    """
    settled = np.zeros((len(endings.card.members), endings.runs), np.int16)
    runs = np.arange(endings.runs)
    places = rivals = settled.copy()
    index = mini_table_start = 0
    while index < len(criteria) and len(runs):
        key = criteria[index]
        if key == REAPPLY:
            index = index + 1 if np.array_equal(places, rivals) else mini_table_start
            rivals = places
            continue
        if is_head_to_head(key) and not (index and is_head_to_head(criteria[index - 1])):
            mini_table_start, rivals = index, places
        settled[:, runs] = places = split(places, endings.measure(key, rivals))
        tied = runs_with_a_tie(places, depth)
        if len(tied) < len(runs):
            runs, endings = runs[tied], endings.only(tied)
            places, rivals = places.take(tied, axis=1), rivals.take(tied, axis=1)
        index += 1
    return settled
