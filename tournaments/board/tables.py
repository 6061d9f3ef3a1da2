"""Reads a stage's tables."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from operator import itemgetter

from tournaments.board.matches import StoredMatch, load_matches
from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import EntrantId
from tournaments.engine.qualification import Qualification
from tournaments.engine.ranking import Verdict
from tournaments.models import Adjustment, Decision, DecisionPlace, Group, Match, Stage


def read_tables(stage: Stage, only_groups: Collection[str] | None = None) -> Qualification:
    groups = stage.groups.all() if only_groups is None else stage.groups.filter(name__in=only_groups)
    return tables_from(stage, load_matches(Match.objects.filter(group__in=groups)), only_groups)


def tables_from(
    stage: Stage, matches: Iterable[StoredMatch], only_groups: Collection[str] | None = None
) -> Qualification:
    rules = stage.rules
    assert rules.table, "only a stage with tables can be ranked"
    ledger = Ledger((match.state for match in matches), rules.table.points, _adjustments(stage))
    return Qualification(
        _members(stage, only_groups), ledger, rules.table, rules.advancement, _verdicts(stage)
    )


def _members(stage: Stage, only_groups: Collection[str] | None) -> dict[str, list[EntrantId]]:
    rows = Group.entrants.through.objects.filter(group__stage=stage)
    if only_groups is not None:
        rows = rows.filter(group__name__in=only_groups)
    members = defaultdict(list)
    for name, entrant in rows.order_by("group__position", "entrant__seed").values_list(
        "group__name", "entrant"
    ):
        members[name].append(EntrantId(entrant))
    return members


def _adjustments(stage: Stage) -> dict[EntrantId, float]:
    totals: dict[EntrantId, float] = defaultdict(float)
    for entrant, points in Adjustment.objects.filter(event_id=stage.event_id).values_list(
        "entrant", "points"
    ):
        totals[EntrantId(entrant)] += float(points)
    return totals


def _verdicts(stage: Stage) -> list[Verdict]:
    rows = (
        DecisionPlace.objects.filter(decision__stage=stage)
        .order_by("decision_id")
        .values_list("decision_id", "decision__kind", "decision__reason", "entrant_id", "place")
    )
    return [
        Verdict({EntrantId(row[3]): row[4] for row in places}, kind == Decision.Kind.LOTS, reason)
        for (_, kind, reason), places in groupby(rows, itemgetter(0, 1, 2))
    ]
