"""Carries a change along the bracket paths, and from the tables into the next stage."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from django.db.models import Count

from tournaments.engine.paths import Occupant, Place, TableSource
from tournaments.engine.resolver import OPEN, MatchState, Outcome, advance
from tournaments.engine.rules import StageKind
from tournaments.models import Entrant, Event, Job, Match, Side, Stage
from tournaments.services.change import Change
from tournaments.services.games.dealing import deal_matches
from tournaments.services.results.saving import save_states
from tournaments.services.results.voided import Meeting, voided_results
from tournaments.store.matches import StoredMatch


def apply_edits(
    change: Change, edits: Mapping[StoredMatch, MatchState], released: Collection[StoredMatch] = ()
) -> None:
    """Give matches new results or sides, and move on whoever that decides."""
    _requalify(change, _advance(change, edits, released))
    _call_off_or_resume(change)
    update_status(change)


def settle_again(change: Change, matches: Iterable[StoredMatch]) -> None:
    """For matches that a change in the roster may affect."""
    change.roster_changed()
    apply_edits(change, {match: match.state for match in matches})


def tables_changed(change: Change, entrants: Collection[int] | None = None) -> None:
    """Something other than a result has moved these entrants, or anyone, in their tables."""
    change.stirred.update(entrants or ())
    if stage := change.table_stage:
        groups = stage.groups.all() if entrants is None else stage.groups.filter(entrants__in=entrants)
        _requalify(change, dict.fromkeys(groups.values_list("name", flat=True), 0))
    _call_off_or_resume(change)
    update_status(change)


def _call_off_or_resume(change: Change) -> None:
    """A game can be won outright with matches still to play, and a correction can take that back."""
    event, host = change.event, change.format_host
    if host is None or host.plays_each_match or change.table_stage is None:
        return
    if host.ledger(change.situation(), change.roster).is_won_outright != event.won_outright:
        event.won_outright = not event.won_outright
        change.roster_changed()
        unplayed = change.matches(event.matches.filter(result=None))
        _advance(change, {match: match.state for match in unplayed})
        tables_changed(change)


def update_status(change: Change) -> None:
    deal_matches(change)
    event, stage = change.event, change.table_stage
    if event.closed:
        event.status = Event.Status.FINISHED
    elif not change.stages:
        event.status = Event.Status.DRAFT
    elif stage and stage.kind == StageKind.LEADERBOARD:
        event.status = Event.Status.RUNNING
    elif stage and stage.rules.swiss_rounds and stage.rounds.count() < stage.rules.swiss_rounds:
        event.status = Event.Status.RUNNING
        if not _open_table_matches(change) and only_computers(event):
            change.enqueue(Job.Kind.PAIR_ROUND)
    else:
        running = event.matches.filter(status__in=OPEN).exists()
        event.status = Event.Status.RUNNING if running else Event.Status.FINISHED


def only_computers(event: Event) -> bool:
    return not event.entrants.filter(departure="").exclude(kind__in=Entrant.COMPUTER_KINDS).exists()


def _draws_its_own_lots(change: Change) -> bool:
    return change.format_host.draws_its_own_lots if change.format_host else only_computers(change.event)


def _advance(
    change: Change, edits: Mapping[StoredMatch, MatchState], released: Collection[StoredMatch] = ()
) -> Counter[str]:
    """Returns the groups touched, and by how many each one's open matches grew."""
    followers: dict[int, list[StoredMatch]] = {}

    def fed_by(match: StoredMatch) -> list[StoredMatch]:
        if match.plan.group is None and match.id not in followers:
            # Those of all the edited matches are read together, so a batch takes few queries.
            feeders = {match.id} if followers else {edited.id for edited in edits} | {match.id}
            followers.update({feeder: [] for feeder in feeders})
            for later in change.matches_of(Side.objects.filter(path__from_match_id__in=feeders)):
                for feeder in feeders.intersection(feeder.id for feeder in later.feeders.values()):
                    followers[feeder].append(later)
        return followers.get(match.id, [])

    voided: dict[Meeting, Outcome] = {}
    looked_up: set[int] = set()

    def voided_result(match: StoredMatch, occupants: tuple[Occupant, ...]) -> Outcome | None:
        if match.id not in looked_up:
            in_sight = {one.id for one in chain(edits, *followers.values())} - looked_up
            voided.update(voided_results(change, {pk: pk for pk in in_sight}))
            looked_up.update(in_sight)
        return voided.get((match.id, frozenset(occupants)))

    states = advance(edits, fed_by, change.roster, voided_result)
    newly_open: Counter[str] = Counter()
    for match, state in states.items():
        if match.plan.group is not None:
            newly_open[match.plan.group] += (state.status in OPEN) - (match.state.status in OPEN)
    save_states(change, states, released)
    return newly_open


def _requalify(change: Change, newly_open: Mapping[str, int]) -> None:
    stage = change.table_stage
    if stage is None or stage.rules.advancement is None or not newly_open:
        return
    # A game's table is small, and may be settled or unsettled by more than its matches.
    groups = (
        dict(stage.groups.values_list("id", "name"))
        if change.format_host
        else _finished_now_or_before(stage, newly_open)
    )
    if not groups:
        return
    # The best thirds are known only while every group is finished.
    with_thirds = stage.rules.advancement.thirds and _open_table_matches(change) in (
        0,
        sum(newly_open.values()),
    )
    if with_thirds:
        tables, fed = change.tables(), change.matches(change.event.matches.filter(group=None))
    else:
        tables = change.tables(groups.values())
        fed = change.matches_of(Side.objects.filter(path__from_group_id__in=groups))
    edits = {match: match.state for match in fed}
    for match in fed:
        for position, source in enumerate(match.plan.sources):
            is_read = with_thirds or (isinstance(source, Place) and source.group in tables.tables)
            if is_read and isinstance(source, TableSource):
                edits[match] = edits[match].with_occupant(position, tables.occupant(source))
    _advance(change, edits)
    if any(tie.blocking for tie in tables.ties()) and _draws_its_own_lots(change):
        change.enqueue(Job.Kind.DRAW_LOTS)


def _finished_now_or_before(stage: Stage, newly_open: Mapping[str, int]) -> dict[int, str]:
    """An unfinished group sends nobody on, so one that stays unfinished needs no ranking."""
    names = dict(stage.groups.filter(name__in=newly_open).values_list("id", "name"))
    open_matches = Match.objects.filter(group_id__in=names, status__in=OPEN).order_by()
    open_now = dict(open_matches.values_list("group_id").annotate(Count("id")))
    return {pk: name for pk, name in names.items() if open_now.get(pk, 0) in (0, newly_open[name])}


def _open_table_matches(change: Change) -> int:
    return change.event.matches.filter(group__isnull=False, status__in=OPEN).count()
