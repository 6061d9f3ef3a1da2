"""An event held in memory, for draws, loads, forecasts and tests."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import Self

from tournaments.engine.advancing import Changes, Edits, advance, first_state
from tournaments.engine.departures import Leaver
from tournaments.engine.event import AnyEvent, Berths, Ending, EventState, LiveStage
from tournaments.engine.matches import OPEN, LiveMatch, MatchState, Outcome
from tournaments.engine.paths import UNDECIDED, EntrantId, MatchSource, Place, Source
from tournaments.engine.plan import Entry, MatchPlan, StagePlan
from tournaments.engine.ranking import Verdict
from tournaments.engine.scores import Scoreline
from tournaments.engine.view import EventView


class MemoryEvent(EventState[LiveMatch]):
    def __init__(self, stages: Sequence[LiveStage], entries: Iterable[Entry]) -> None:
        self.stages, self.leavers = stages, dict[EntrantId, Leaver]()
        self.is_over = self.is_blocked = False  # after the last change
        self._entries = {entry.id: entry for entry in entries}
        self.groups: list[Mapping[str, Sequence[EntrantId]]] = [{} for _stage in stages]
        self.held: dict[int, Berths] = {}
        self.decisions: list[list[Verdict]] = [[] for _stage in stages]
        self.points: list[dict[EntrantId, float]] = [{} for _stage in stages]
        self.halves: list[set[tuple[EntrantId, int]]] = [set() for _stage in stages]  # half-point byes
        self._matches: list[list[LiveMatch]] = [[] for _stage in stages]
        self._open: list[dict[LiveMatch, None]] = [{} for _stage in stages]
        self._followers: dict[str, list[LiveMatch]] = defaultdict(list)
        self._endings: list[Ending] = []

    @classmethod
    def planned(cls, plans: Sequence[StagePlan], entries: Iterable[Entry]) -> Self:
        """Return the event with every side still undecided. Numbers are kept free for matches to come."""
        event = cls([LiveStage(at, one.name, one.kind, one.rules) for at, one in enumerate(plans)], entries)
        first = 1
        for position, plan in enumerate(plans):
            event.groups[position], event.held[position] = plan.groups, Berths(plan.berths)
            event.add(
                LiveMatch(match, number, MatchState((UNDECIDED,) * len(match.sources)), position)
                for match, number in zip(plan.matches, count(first))
            )
            first += len(plan.matches) + plan.matches_to_come
        return event

    @classmethod
    def drawn(cls, plans: Sequence[StagePlan], entries: Iterable[Entry]) -> Self:
        event = cls.planned(plans, entries)
        event.apply(Edits(redrawn=True))
        return event

    @classmethod
    def copy_of(cls, other: AnyEvent) -> Self:
        """Return the event as it stands, less its voided results."""
        event = cls(other.stages, other.entrants().values())
        event.leavers, event.closed = dict(other.leavers), other.closed
        for stage in other.stages:
            at = stage.position
            if stage.has_berths:
                event.held[at] = other.berths(stage)
            if stage.rules.table:
                event.groups[at] = {} if stage.has_berths else other.members(stage)
                event.decisions[at], event.points[at] = [*other.verdicts(stage)], {**other.adjustments(stage)}
            if stage.kind.pairer:
                event.halves[at] = set(other.half_byes(stage))
            event.add(LiveMatch(one.plan, one.number, one.state, at) for one in other.matches_in(stage))
        return event

    @property
    def matches(self) -> list[LiveMatch]:
        return [match for own in self._matches for match in own]

    @property
    def open_matches(self) -> list[LiveMatch]:
        return [match for own in self._open for match in own]

    # Changing it

    def add(self, matches: Iterable[LiveMatch]) -> None:
        for match in matches:
            self._matches[match.stage].append(match)
            if match.state.status in OPEN:
                self._open[match.stage][match] = None
            if match.plan.group is None:
                for key in {one.match for one in match.plan.sources if isinstance(one, MatchSource)}:
                    self._followers[key].append(match)

    def drop(self, matches: Collection[LiveMatch]) -> None:
        """For matches of tables, from which no path leads."""
        self._matches = [[match for match in own if match not in matches] for own in self._matches]
        self._open = [{match: None for match in own if match not in matches} for own in self._open]

    def rewire(self, sources: Mapping[LiveMatch, tuple[Source, ...]]) -> None:
        """Give these matches other paths. The caller then applies their new sides."""
        for match, new in sources.items():
            for key in {one.match for one in match.plan.sources if isinstance(one, MatchSource)}:
                self._followers[key].remove(match)
            match.plan = replace(match.plan, sources=new)
            for key in {one.match for one in new if isinstance(one, MatchSource)}:
                self._followers[key].append(match)

    def add_round(self, stage: LiveStage, plans: Sequence[MatchPlan]) -> list[LiveMatch]:
        view, taken = EventView(self), {match.number for match in self.matches}
        last = max((one.number for own in self._matches[: stage.position + 1] for one in own), default=0)
        numbers = (number for number in count(last + 1) if number not in taken)
        added = [
            LiveMatch(plan, number, first_state(view, stage, plan), stage.position)
            for plan, number in zip(plans, numbers, strict=False)
        ]
        self.add(added)
        self.is_over = False
        return added

    def apply(self, edits: Edits[LiveMatch]) -> Changes[LiveMatch]:
        changes = advance(self, edits)
        for match, state in changes.states.items():
            old, new = match.state.result, state.result
            if old and (new is None or new.seen_from(old.entrants) != old):
                is_replaced = match in edits.states and edits.states[match].result != old
                was_voided = not (is_replaced or match in changes.handed_on)
                self._endings.append(Ending(match, old, was_voided))
            match.state = state
            if state.status in OPEN:
                self._open[match.stage][match] = None
            else:
                self._open[match.stage].pop(match, None)
        self.held |= changes.berths
        self.is_over, self.is_blocked = changes.is_over, changes.is_blocked
        return changes

    def record(self, scorelines: Mapping[LiveMatch, Scoreline | None]) -> Changes[LiveMatch]:
        """None clears a result."""
        states = {
            match: replace(match.state, outcome=Outcome(match.state.entrants, line) if line else None)
            for match, line in scorelines.items()
        }
        return self.apply(Edits(states))

    def decide(self, stage: LiveStage, *verdicts: Verdict) -> Changes[LiveMatch]:
        self.decisions[stage.position] += verdicts
        return self.apply(Edits(tables_moved=True))

    def settle_again(self) -> Changes[LiveMatch]:
        """For after a change in who has left, or in whether the event is closed."""
        return self.apply(Edits({match: match.state for match in self.matches}, tables_moved=True))

    # Reading it

    def entrants(self) -> Mapping[EntrantId, Entry]:
        return self._entries

    def matches_in(self, stage: LiveStage, groups: Collection[str] | None = None) -> Sequence[LiveMatch]:
        matches = self._matches[stage.position]
        return matches if groups is None else [match for match in matches if match.plan.group in groups]

    def followers(self, matches: Collection[LiveMatch]) -> Iterable[LiveMatch]:
        return {later: None for match in matches for later in self._followers.get(match.plan.key, ())}

    def fed_by_groups(self, stage: LiveStage, groups: Collection[str]) -> Sequence[LiveMatch]:
        return [
            match
            for later in self.stages
            if (entry := later.rules.entry) and not entry.has_berths and stage.position in entry.sources
            for match in self._matches[later.position]
            if any(isinstance(one, Place) and one.group in groups for one in match.plan.sources)
        ]

    def count_open(self, most: int, stage: LiveStage | None = None, assured: range | None = None) -> int:
        own = self._open if stage is None else [self._open[stage.position]]
        if assured is None:
            return min(most, sum(map(len, own)))
        found = (match for matches in own for match in matches if match.plan.assured_place in assured)
        return len(list(islice(found, most)))

    def open_by_group(self, stage: LiveStage, groups: Collection[str]) -> Counter[str]:
        return Counter(group for m in self._open[stage.position] if (group := m.plan.group or "") in groups)

    def rounds_in(self, stage: LiveStage) -> int:
        return max((match.plan.round for match in self._matches[stage.position]), default=0)

    def members(self, stage: LiveStage, groups: Collection[str] | None = None) -> dict[str, list[EntrantId]]:
        return {
            name: sorted(members, key=lambda entrant: self._entries[entrant].seed)
            for name, members in self.groups[stage.position].items()
            if groups is None or name in groups
        }

    def berths(self, stage: LiveStage) -> Berths:
        return self.held[stage.position]

    def verdicts(self, stage: LiveStage) -> Sequence[Verdict]:
        return self.decisions[stage.position]

    def adjustments(self, stage: LiveStage) -> Mapping[EntrantId, float]:
        return self.points[stage.position]

    def half_byes(self, stage: LiveStage) -> Collection[tuple[EntrantId, int]]:
        return self.halves[stage.position]

    def endings(self, entrants: Collection[EntrantId]) -> Sequence[Ending]:
        return [ending for ending in self._endings if any(one in entrants for one in ending.outcome.entrants)]
