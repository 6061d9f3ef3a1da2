"""Stores an event that was played out in memory, in bulk and as one change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import OuterRef

from common.phrases import counted as ngettext
from common.phrases import joined
from common.phrases import phrase as _
from tournaments.engine.implied_orders import Order
from tournaments.engine.matches import PLAYABLE, LiveMatch, Outcome, Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import StagePlan
from tournaments.models import Decision, DecisionPlace, Entrant, Event, LogEntry, Result, ResultLine, SitOut
from tournaments.models.phrases import as_phrase
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.events.drawing import store_stage
from tournaments.services.follow_ups import News, follow_up
from tournaments.services.pairing.planned_matches import FIRST_VERSION, insert_matches
from tournaments.services.results.saving import describe_match, save_berths, simulate_if_unmanned
from tournaments.store.inserting import insert_rows
from tournaments.store.matches import Slot

Action = LogEntry.Action
_WITH_A_RESULT = FIRST_VERSION + 1
_NO_SLOT = Slot()


class Told(NamedTuple):
    """A new result, as the history has it."""

    subject: str
    after: str
    before: str = ""
    replaces: int | None = None  # a stored result's id


class Settled(NamedTuple):
    stage: int
    order: Order
    reason: str


class Adjusted(NamedTuple):
    stage: int
    entrant: EntrantId
    points: Decimal
    reason: str


class Absent(NamedTuple):
    stage: int
    entrant: EntrantId
    round: int
    kind: SitOut.Kind = SitOut.Kind.ABSENCE  # a half-point bye is in the event's `halves` too


@dataclass
class Played:
    """An event in memory, and what a file gave it besides results."""

    event: MemoryEvent
    slots: dict[LiveMatch, Slot] = field(default_factory=dict)
    byes: list[LiveMatch] = field(default_factory=list)
    absences: list[Absent] = field(default_factory=list)
    adjustments: list[Adjusted] = field(default_factory=list)
    decisions: list[Settled] = field(default_factory=list)
    upper_half: list[EntrantId] = field(default_factory=list)  # where the file gave the lots

    def more_columns(self, match: LiveMatch) -> dict[str, Any]:
        """For a match that is new."""
        slot, version = (
            self.slots.get(match, _NO_SLOT),
            _WITH_A_RESULT if match.state.result else FIRST_VERSION,
        )
        return {"starts_at": slot.starts_at, "date_only": slot.date_only, "version": version}


@dataclass(kw_only=True)
class PlayedEvent(Played):
    """A new event. Its entrants' ids are their seeds."""

    random_seed: str
    plans: Sequence[StagePlan]
    results: dict[LiveMatch, Told] = field(default_factory=dict)  # in the order of play


def told(event: MemoryEvent, match: LiveMatch, replaced: Outcome | None = None) -> Told:
    """Put its result into words, which is best done before the event is locked."""

    def in_words(outcome: Outcome | None) -> str:
        if outcome is None:
            return ""
        entrants, sport = event.entrants(), event.stages[match.stage].sport
        return outcome.scoreline.between([entrants[one].name for one in outcome.entrants], sport)

    before = (in_words(replaced), replaced.id) if replaced else ("", None)
    return Told(describe_match(match), in_words(match.state.result), *before)


def store_played(event_id: int, played: PlayedEvent, *, by: Actor) -> Event:
    """Turn a draft of the same entrants into this event."""
    with changing(event_id, by=by) as change:
        event, entrants = played.event, {row.seed: row for row in change.event.entrants.all()}
        change.event.status, change.event.closed = Event.Status.RUNNING, event.closed
        change.log(Action.STARTED, subject=change.event.name)
        ids = _store_draw(change, played, {seed: EntrantId(row.pk) for seed, row in entrants.items()})
        store_rulings(change, played, entrants)
        store_results(change, played.results, ids, {}, entrants)
        _store_leavers(change, event, entrants)
        if dated := len(played.slots):
            change.log(Action.SCHEDULED, subject=ngettext("%d match", "%d matches", dated) % dated)
        if event.closed:
            change.log(Action.CLOSED, subject=change.event.name)
        for match in (match for match in event.open_matches if match.state.status in PLAYABLE):
            simulate_if_unmanned(change, ids[match], FIRST_VERSION, match.state, entrants)
        unpaired = [stage.position for stage in event.stages if not event.matches_in(stage)]
        follow_up(change, News(unpaired, event.is_blocked, event.is_over))
    return change.event


def _store_draw(change: Change, played: PlayedEvent, ids: Mapping[int, EntrantId]) -> dict[LiveMatch, int]:
    event, match_ids = played.event, dict[LiveMatch, int]()
    for stage, plan in zip(event.stages, played.plans, strict=True):
        groups = {name: [ids[seed] for seed in members] for name, members in plan.groups.items()}
        store_stage(change, stage.position, replace(plan, rules=stage.rules, groups=groups))
        if stage.has_berths:
            berths = event.berths(stage)
            holders = {
                number: one._replace(entrant=ids[one.entrant]) for number, one in berths.holders.items()
            }
            save_berths(change, {stage.position: replace(berths, holders=holders)})
        match_ids |= insert_matches(change, stage, event.matches_in(stage), ids.get, played.more_columns)
    return match_ids


def _store_leavers(change: Change, event: MemoryEvent, entrants: Mapping[int, Entrant]) -> None:
    withdrawn = Entrant.Departure.WITHDRAWN
    for seed, leaver in event.leavers.items():
        row = entrants[seed]
        row.departure, row.left_in_stage, row.passed_over = withdrawn, leaver.stage, leaver.passed_over
        row.results_struck = leaver.struck
        row.save()
        change.log(Action.LEFT, entrant=row, subject=row.name, after=as_phrase(withdrawn.label))


def store_rulings(change: Change, played: Played, entrants: Mapping[int, Entrant]) -> None:
    """Store all that counts besides the results."""
    for match in played.byes:
        sides = {"home": entrants[match.state.entrants[0]].name, "away": _("Bye")}
        change.log(Action.PAIRED, subject=match.plan.label, after=_("%(home)s v %(away)s") % sides)
    SitOut.objects.bulk_create(
        SitOut(entrant=entrants[one.entrant], stage=one.stage, round_number=one.round, kind=one.kind)
        for one in played.absences
    )
    for one in played.absences:
        subject = _("%(name)s, round %(round)d") % {"name": entrants[one.entrant].name, "round": one.round}
        change.log(Action.SAT_OUT, subject=subject, after=as_phrase(one.kind.label))
    for stage, seed, points, reason in played.adjustments:
        change.event.adjustments.create(entrant=entrants[seed], stage=stage, points=points, reason=reason)
        change.log(Action.ADJUSTED, subject=reason, after=f"{entrants[seed].name} {float(points):+g}")
    for stage, order, reason in played.decisions:
        decision = change.stage_rows[stage].decisions.create(kind=Decision.Kind.FILE, reason=reason)
        DecisionPlace.objects.bulk_create(
            DecisionPlace(decision=decision, entrant=entrants[seed], place=place)
            for place, level in enumerate(order, 1)
            for seed in level
        )
        names = ", ".join(" = ".join(entrants[seed].name for seed in level) for level in order)
        change.log(Action.DECIDED, subject=reason, after=names)
    if played.upper_half:
        names = joined(", ", (entrants[seed].name for seed in played.upper_half))
        change.log(Action.DECIDED, subject=_("Upper half of the bracket"), after=names)


def store_results(
    change: Change,
    results: Mapping[LiveMatch, Told],
    ids: Mapping[LiveMatch, int],
    versions: Mapping[int, int],
    entrants: Mapping[int, Entrant],
) -> None:
    """The matches' rows already have their new status. `versions` has those of any that aren't new, by id."""
    outcomes = {ids[match]: result for match in results if (result := match.state.result)}
    rows = (
        {
            "match_id": pk,
            "match_version": versions.get(pk, _WITH_A_RESULT),
            "extra_time": outcome.scoreline.extra_time,
            "games": outcome.scoreline.games,
            "drawn_games": outcome.scoreline.drawn_games,
        }
        for pk, outcome in outcomes.items()
    )
    lines = (
        {
            "result_id": result,
            "position": position,
            "entrant_id": entrants[outcome.entrants[position]].id,
            "score": line.score,
            "penalties": line.penalties,
            "forfeit": line.forfeit,
            "retired": line.retired,
            "half": line.half,
            "place": line.place,
            "details": line.details,
        }
        for result, outcome in zip(insert_rows(Result, rows), outcomes.values(), strict=True)
        for position, line in enumerate(outcome.scoreline.lines)
    )
    insert_rows(ResultLine, lines)
    own = Result.objects.filter(
        match=OuterRef("pk"), match_version=OuterRef("version"), kind=Result.Kind.RECORDED
    )
    over = change.event.matches.filter(status__in=[Status.DONE, Status.CANCELLED], result=None)
    over.update(result=own.values("pk")[:1])

    # What is logged so far goes first, so that the history is in order.
    LogEntry.objects.bulk_create(change.entries)
    change.entries.clear()
    change.moved = True  # which raises the version, as the entries would have
    shared = {
        "event_id": change.event.pk,
        "event_version": change.event.version + 1,
        "user_id": change.by.user and change.by.user.pk,
        "actor": str(change.by.name),
    }
    recorded, corrected = Action.RECORDED.value, Action.CORRECTED.value
    entries = (
        {
            **shared,
            "action": corrected if replaces else recorded,
            "match_id": ids[match],
            "subject": subject,
            "before": before,
            "after": after,
            "result_before_id": replaces,
        }
        for match, (subject, after, before, replaces) in results.items()
    )
    insert_rows(LogEntry, entries)
