"""Reads a stage's tables."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import EntrantId
from tournaments.engine.qualification import Qualification
from tournaments.engine.ranking import Verdict
from tournaments.engine.resolver import Status
from tournaments.engine.roster import Roster
from tournaments.hosts.catalogue import host_of
from tournaments.hosts.format_host import FormatHost
from tournaments.models import Adjustment, Decision, DecisionPlace, Entrant, Event, Group, Match, Stage
from tournaments.store.matches import StoredMatch, load_matches
from tournaments.store.plays import read_situation


def read_roster(event: Event) -> Roster:
    if (host := host_of(event)) and host.is_one_play:
        return Roster(closed=event.closed or event.won_outright)
    gone = event.entrants.filter(departure__in=Entrant.Departure.values).order_by()
    rows = list(gone.values_list("id", "passed_over", "results_struck"))
    return Roster(
        gone=frozenset(EntrantId(entrant) for entrant, _, _ in rows),
        passed_over=frozenset(EntrantId(entrant) for entrant, passed_over, _ in rows if passed_over),
        struck=frozenset(EntrantId(entrant) for entrant, _, struck in rows if struck),
        closed=event.closed or event.won_outright,
    )


def read_tables(stage: Stage, roster: Roster, only_groups: Collection[str] | None = None) -> Qualification:
    groups = stage.groups.all() if only_groups is None else stage.groups.filter(name__in=only_groups)
    names = dict(groups.values_list("id", "name"))
    return _tables(stage, names, load_matches(Match.objects.filter(group_id__in=names)), roster)


def tables_from(stage: Stage, matches: Sequence[StoredMatch], roster: Roster) -> Qualification:
    return _tables(stage, dict(stage.groups.values_list("id", "name")), matches, roster)


def _tables(
    stage: Stage, groups: Mapping[int, str], matches: Sequence[StoredMatch], roster: Roster
) -> Qualification:
    assert stage.rules.table, "only a stage with tables can be ranked"
    members: dict[str, list[EntrantId]] = {name: [] for name in groups.values()}
    rows = Group.entrants.through.objects.filter(group_id__in=groups).order_by("entrant__seed")
    for group, entrant in rows.values_list("group_id", "entrant_id"):
        members[groups[group]].append(EntrantId(entrant))
    ledger = read_ledger(stage, matches, roster)
    return Qualification(members, ledger, stage.rules.table, stage.rules.advancement, _verdicts(stage))


def read_ledger(stage: Stage, matches: Sequence[StoredMatch], roster: Roster) -> Ledger:
    assert stage.rules.table, "only a stage with tables has points"
    if isinstance(host := host_of(stage.event), FormatHost):
        return host.ledger(read_situation(stage.event), roster)
    latest = max((match.plan.round for match in matches), default=0)
    more_rounds = latest < stage.rules.swiss_rounds
    in_latest = [match.state for match in matches if match.plan.round == latest]
    called_off = any(state.status is Status.CANCELLED for state in in_latest)
    if stage.rules.swiss_rounds and called_off and not any(state.result for state in in_latest):
        # Nobody else had the chance to score in it, so its byes and walkovers don't count either.
        matches, more_rounds = [match for match in matches if match.plan.round < latest], True
    states = (match.state for match in matches)
    return Ledger(states, stage.rules.table.points, _adjustments(stage), roster, more_rounds)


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
