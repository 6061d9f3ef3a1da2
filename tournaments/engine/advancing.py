"""Carries edits through an event: along its brackets' paths, and from each stage into those that it feeds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Generic

from tournaments.engine.event import Berths, EventState, LiveStage, M
from tournaments.engine.matches import OPEN, MatchState, Outcome, Status, settle
from tournaments.engine.paths import (
    BYE,
    UNDECIDED,
    Berth,
    MatchSource,
    Named,
    Occupant,
    Place,
    SameSide,
    Seed,
    Source,
    TableSource,
)
from tournaments.engine.plan import MatchPlan
from tournaments.engine.stages.entry import filled
from tournaments.engine.view import EventView


@dataclass(frozen=True)
class Edits(Generic[M]):
    # A match's new result or sides. With its present state it is settled again, as after a withdrawal.
    states: Mapping[M, MatchState] = field(default_factory=dict)
    tables_moved: bool = False  # by something other than a result, such as a decision
    pods_moved: Collection[tuple[int, str]] = ()  # the same, but only in these stages' groups
    redrawn: bool = False  # seeds or paths have changed, so every side is looked up afresh


@dataclass
class Changes(Generic[M]):
    states: dict[M, MatchState]  # of the matches that change, in playing order
    handed_on: set[M]  # of those, each whose result has gone to the match in which its entrants now meet
    berths: dict[int, Berths]  # by stage
    is_blocked: bool  # by a tie
    won_outright: bool
    is_over: bool


def advance(event: EventState[M], edits: Edits[M]) -> Changes[M]:
    """Return all that follows from the edits, and alter nothing.

    Entrants who meet again in the same round get back the result that they had there.
    """
    work = _Advance(event)
    work.run(edits)
    if event.is_one_game and work.is_won_outright() != event.won_outright:
        work.view.won_outright = not event.won_outright
        matches = (match for stage in event.stages for match in event.matches_in(stage))
        unplayed = {match: state for match in matches if not (state := work.state_of(match)).result}
        work.run(Edits(unplayed, tables_moved=True))
    return work.changes()


def first_state(view: EventView, stage: LiveStage, plan: MatchPlan) -> MatchState:
    """Return how a match that is added to a table stands at first."""
    return settle(tuple(map(_sides_from_outside(view, stage), plan.sources)), None, view.departures(stage))


def _sides_from_outside(view: EventView, stage: LiveStage) -> Callable[[Source], Occupant]:
    by_seed: dict[int, Occupant] = {}

    def occupant_of(source: Source) -> Occupant:
        if isinstance(source, Named):
            return source.entrant
        if isinstance(source, Berth):
            return view.berths(stage).occupant(source.number)
        if isinstance(source, Seed):
            if not by_seed:
                by_seed.update({entry.seed: entry.id for entry in view.event.entrants().values()})
            return by_seed.get(source.number, BYE)
        if isinstance(source, TableSource) and stage.rules.entry:
            return view.tables(view.stages[stage.rules.entry.sources[0]]).occupant(source)
        return BYE

    return occupant_of


class _Advance(Generic[M]):
    def __init__(self, event: EventState[M]) -> None:
        self.event, self.view = event, EventView(event)
        self._changed: dict[M, None] = {}
        self._handed_on: set[M] = set()
        self._is_blocked = False
        self._called_off: set[tuple[int, str | None]] = set()  # pods, by stage and group

    def state_of(self, match: M) -> MatchState:
        return self.view.states.get(match, match.state)

    def run(self, edits: Edits[M]) -> None:
        pending: dict[int, dict[M, MatchState]] = defaultdict(dict)
        for match, state in edits.states.items():
            pending[match.stage][match] = state
        looks_again = edits.redrawn or edits.tables_moved or self.event.is_one_game
        stale = {stage.position for stage in self.event.stages if looks_again and stage.rules.entry}
        for stage in self.event.stages:
            own, was_stale = pending[stage.position], stage.position in stale
            if was_stale or edits.redrawn:
                self._look_up_sides(stage, own)
            before = self._settle(stage, own)
            moved = {group for position, group in edits.pods_moved if position == stage.position}
            if stage.kind.holds_pods:
                touched = moved | {match.plan.group or "" for match in before}
                before = self._call_off(stage, None if was_stale or looks_again else touched) | before
            if not any(self.view.takers_from(stage)):
                continue
            if was_stale or looks_again or stage.kind.may_have_decided(self.view, stage, before):
                stale.update(later.position for later, _intake in self.view.takers_from(stage))
                self._is_blocked |= any(tie.blocking for tie in stage.kind.ties(self.view, stage))
            elif groups := {*stage.kind.groups_decided(self.view, stage, before), *moved}:
                self._send_on_from(stage, groups, pending)

    def _call_off(self, stage: LiveStage, groups: Collection[str] | None) -> dict[M, MatchState]:
        """Cancel what is left of each of these pods that is won outright, and bring back any other's."""
        # Only a game of two can be won so.
        small = {name for name, tiles in stage.rules.tiles.items() if len(tiles) == 2}
        if not (groups := small if groups is None else small.intersection(groups)):
            return {}
        tables = self.view.tables(stage, groups)
        self._called_off |= {(stage.position, name) for name in groups if tables.is_won_outright(name)}
        states = ((match, self.state_of(match)) for match in self.event.matches_in(stage, groups))
        return self._settle(stage, {match: state for match, state in states if not state.result})

    def _look_up_sides(self, stage: LiveStage, pending: dict[M, MatchState]) -> None:
        view, matches = self.view, {match.plan.key: match for match in self.event.matches_in(stage)}
        if stage.has_berths and (berths := filled(view, stage)) != view.berths(stage):
            view.new_berths[stage.position] = berths
        from_outside = _sides_from_outside(view, stage)

        def occupant_of(source: Source) -> Occupant:
            if isinstance(source, MatchSource):
                return self.state_of(matches[source.match]).passes_on(source)
            return from_outside(source)

        for match in matches.values():
            state = pending.get(match) or self.state_of(match)
            occupants = tuple(map(occupant_of, match.plan.sources))
            pending[match] = MatchState(occupants, state.outcome, state.status, state.winner, state.first_leg)

    def _send_on_from(
        self, stage: LiveStage, groups: Collection[str], pending: dict[int, dict[M, MatchState]]
    ) -> None:
        """A side that names a group's place needn't wait for the other groups, or read them."""
        if not (fed := self.event.fed_by_groups(stage, groups)):
            return
        tables = self.view.tables(stage, groups)
        self._is_blocked |= any(tie.blocking for tie in tables.ties())
        for match in fed:
            state = pending[match.stage].get(match) or self.state_of(match)
            for position, source in enumerate(match.plan.sources):
                if isinstance(source, Place) and source.group in groups:
                    state = state.with_occupant(position, tables.occupant(source))
            pending[match.stage][match] = state

    def _settle(self, stage: LiveStage, pending: dict[M, MatchState]) -> dict[M, MatchState]:
        """Settle a round at a time. Return the matches that changed, each with its state before."""
        before: dict[M, MatchState] = {}
        met = self.view.not_to_meet_again(stage) if pending else set()
        while pending:
            turn = min(map(_turn_of, pending))
            due = sorted((match for match in pending if _turn_of(match) == turn), key=attrgetter("number"))
            states = {match: self._settled(stage, match, pending.pop(match), met) for match in due}
            self._bring_back_results(stage, states)
            moving = []
            for match, state in states.items():
                if state != (old := self.state_of(match)) and not _plays_on(old, state):
                    before[match], self.view.states[match], self._changed[match] = old, state, None
                    if match.plan.group is None and (match.plan.leg == 1 or _passes_on(old, state)):
                        moving.append(match)
            if moving:
                self._follow_paths(moving, pending)
        self.view.forget_tables(stage)
        return before

    def _settled(
        self, stage: LiveStage, match: M, edited: MatchState, met: Collection[frozenset[Occupant]] = ()
    ) -> MatchState:
        if met and frozenset(edited.occupants) in met:  # their earlier result counts instead
            return MatchState(edited.occupants, status=Status.CANCELLED)
        departures = self.view.departures(stage)
        if (stage.position, match.plan.group) in self._called_off:
            departures = replace(departures, closed=True)
        return settle(edited.occupants, edited.outcome, departures, stage.terms_of(match.plan, edited))

    def _bring_back_results(self, stage: LiveStage, states: dict[M, MatchState]) -> None:
        newly_met = [match for match, state in states.items() if self._meet_anew(match, state)]
        if not newly_met:
            return
        meeting_of = stage.kind.meetings(lambda: self.event.matches_in(stage))
        leaving = {
            (meeting_of(match.plan), frozenset(old.entrants)): match
            for match, state in states.items()
            if (old := self.state_of(match)).result and set(old.occupants) != set(state.occupants)
        }
        voided = self._voided_results(stage, [states[match] for match in newly_met], meeting_of)
        for match in newly_met if leaving or voided else ():
            meeting = meeting_of(match.plan), frozenset(states[match].entrants)
            origin = leaving.get(meeting)
            moved = origin and self.state_of(origin).result
            if result := replace(moved, id=None) if moved else voided.get(meeting):
                states[match] = self._settled(stage, match, replace(states[match], outcome=result))
                if origin and states[match].result:
                    self._handed_on.add(origin)

    def _meet_anew(self, match: M, state: MatchState) -> bool:
        old = self.state_of(match)
        is_new = (state.occupants, state.first_leg) != (old.occupants, old.first_leg)
        return is_new and not (state.result or state.is_a_bye or UNDECIDED in state.occupants)

    def _voided_results(
        self, stage: LiveStage, states: Sequence[MatchState], meeting_of: Callable[..., Hashable]
    ) -> dict[tuple[Hashable, frozenset[Occupant]], Outcome]:
        """The last that is known of a meeting says whether its result was voided, or cleared on purpose."""
        last = {
            (meeting_of(ending.match.plan), frozenset[Occupant](ending.outcome.entrants)): ending
            for ending in self.event.endings({state.entrants[0] for state in states})
            if ending.match.stage == stage.position
        }
        return {meeting: ending.outcome for meeting, ending in last.items() if ending.was_voided}

    def _follow_paths(self, feeders: Sequence[M], pending: dict[M, MatchState]) -> None:
        states = {feeder.plan.key: self.state_of(feeder) for feeder in feeders}
        for later in self.event.followers(feeders):
            state = pending.get(later) or self.state_of(later)
            for position, source in enumerate(later.plan.sources):
                if isinstance(source, MatchSource) and source.match in states:
                    state = state.with_occupant(position, states[source.match].passes_on(source))
                    if isinstance(source, SameSide):
                        state = replace(state, first_leg=states[source.match].goals_carried)
            pending[later] = state

    def is_won_outright(self) -> bool:
        feeding = (stage for stage in self.event.stages if any(self.view.takers_from(stage)))
        return any(self.view.tables(stage).ledger.without_a_final for stage in feeding)

    def changes(self) -> Changes[M]:
        states = {match: state for match in self._changed if (state := self.state_of(match)) != match.state}
        return Changes(
            states,
            self._handed_on,
            self.view.new_berths,
            self._is_blocked,
            self.view.won_outright,
            is_over=self.event.closed or not self._goes_on(states.items()),
        )

    def _goes_on(self, changed: Iterable[tuple[M, MatchState]]) -> bool:
        were_open = 0
        for match, state in changed:
            if state.status in OPEN:
                return True
            were_open += match.state.status in OPEN
        return self.event.count_open(were_open + 1) > were_open or any(
            stage.kind.has_more_to_come(self.view, stage) for stage in self.event.stages
        )


def _turn_of(match: M) -> int:
    """No match of a table feeds another, so they all go at once."""
    return match.plan.round if match.plan.group is None else 0


def _plays_on(before: MatchState, after: MatchState) -> bool:
    """No fact says that a match has begun, so settling it again must not send it back to being ready."""
    return before.status is Status.PLAYING and after == replace(before, status=Status.READY)


def _passes_on(*states: MatchState) -> bool:
    return any(state.status is Status.DONE or BYE in state.occupants for state in states)
