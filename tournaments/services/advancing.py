"""Carries a change along the bracket paths, and from the tables into the next stage."""

from collections import Counter
from collections.abc import Collection, Mapping

from django.db.models import Count, Q

from tournaments.board.matches import StoredMatch
from tournaments.board.tables import read_tables
from tournaments.engine.paths import Place, TableSource
from tournaments.engine.resolver import OPEN, MatchState, advance
from tournaments.models import BracketPath, Entrant, Event, Job, Match, Stage
from tournaments.services.change import Change
from tournaments.services.saving import save_states


def apply_edits(change: Change, edits: Mapping[StoredMatch, MatchState]) -> None:
    """Give matches new results or sides, and move on whoever that decides."""
    newly_open = _advance(change, edits)
    if newly_open:
        _requalify(change, newly_open)
    update_status(change)


def tables_changed(change: Change, entrants: Collection[int]) -> None:
    """Something other than a result has moved these entrants in their tables."""
    if stage := change.table_stage:
        groups = stage.groups.filter(entrants__in=entrants).values_list("name", flat=True)
        _requalify(change, dict.fromkeys(groups, 0))
        update_status(change)


def update_status(change: Change) -> None:
    running = change.event.matches.filter(status__in=OPEN).exists()
    change.event.status = Event.Status.RUNNING if running else Event.Status.FINISHED


def _advance(change: Change, edits: Mapping[StoredMatch, MatchState]) -> Counter[str]:
    """Returns the groups touched, and by how many each one's open matches grew."""

    def fed_by(match: StoredMatch) -> list[StoredMatch]:
        if match.plan.group is not None:
            return []
        paths = BracketPath.objects.filter(from_match_id=match.id)
        return change.matches(Match.objects.filter(pk__in=paths.values("side__match_id")))

    states = advance(edits, fed_by)
    newly_open: Counter[str] = Counter()
    for match, state in states.items():
        if match.plan.group is not None:
            newly_open[match.plan.group] += (state.status in OPEN) - (match.state.status in OPEN)
    cleared = {match for match, edit in edits.items() if edit.outcome is None}
    save_states(change, states, cleared)
    return newly_open


def _requalify(change: Change, newly_open: Mapping[str, int]) -> None:
    stage = change.table_stage
    if stage is None or stage.rules.advancement is None:
        return
    groups = _finished_now_or_before(stage, newly_open)
    if not groups:
        return
    fed = Q(from_group__stage=stage, from_group__name__in=groups)
    whole_stage = stage.rules.advancement.thirds and not _open_all_along(stage, newly_open)
    if whole_stage:
        kinds = [BracketPath.Kind.BEST_THIRD, BracketPath.Kind.EITHER_WINNER]
        fed |= Q(side__match__event=change.event, kind__in=kinds)
    tables = read_tables(stage, None if whole_stage else groups)
    edits = {}
    paths = BracketPath.objects.filter(fed)
    for match in change.matches(Match.objects.filter(pk__in=paths.values("side__match_id"))):
        state = match.state
        for position, source in enumerate(match.plan.sources):
            if isinstance(source, TableSource) and (
                whole_stage or (isinstance(source, Place) and source.group in groups)
            ):
                state = state.with_occupant(position, tables.occupant(source))
        edits[match] = state
    _advance(change, edits)
    if any(tie.blocking for tie in tables.ties()) and only_computers(change.event):
        change.enqueue(Job.Kind.DRAW_LOTS)


def _finished_now_or_before(stage: Stage, newly_open: Mapping[str, int]) -> list[str]:
    """An unfinished group sends nobody on, so one that stays unfinished needs no ranking."""
    open_matches = Match.objects.filter(group__stage=stage, group__name__in=newly_open, status__in=OPEN)
    open_now = dict(open_matches.order_by().values_list("group__name").annotate(Count("id")))
    return [group for group, grown in newly_open.items() if open_now.get(group, 0) in (0, grown)]


def _open_all_along(stage: Stage, newly_open: Mapping[str, int]) -> bool:
    open_now = Match.objects.filter(group__stage=stage, status__in=OPEN).count()
    return open_now not in (0, sum(newly_open.values()))


def only_computers(event: Event) -> bool:
    return not event.entrants.filter(kind=Entrant.Kind.HUMAN).exists()
