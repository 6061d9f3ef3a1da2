"""What follows from an event's state: each stage's members, tables and qualifiers."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tournaments.engine.criteria import across_groups
from tournaments.engine.departures import Departures
from tournaments.engine.event import AnyEvent, Berths, LiveStage, Pod, Qualifier
from tournaments.engine.ledger import GameLedger, Ledger
from tournaments.engine.matches import LiveMatch, MatchState, Status
from tournaments.engine.paths import EntrantId, Occupant, Origin
from tournaments.engine.qualification import Advancement, Qualification
from tournaments.engine.rules import Intake, Points, ThirdsRules


class EventView:
    """Reads an event as it would be with `states` and `new_berths`, and alters nothing."""

    def __init__(self, event: AnyEvent) -> None:
        self.event, self.stages, self.won_outright = event, event.stages, event.won_outright
        self.states: dict[LiveMatch, MatchState] = {}
        self.new_berths: dict[int, Berths] = {}
        self._tables: dict[int, Qualification] = {}
        self._departures: dict[tuple[int, bool], Departures] = {}

    @property
    def is_closed(self) -> bool:
        return self.event.closed or self.won_outright

    def departures(self, stage: LiveStage) -> Departures:
        if (key := (stage.position, self.is_closed)) not in self._departures:
            self._departures[key] = Departures.in_stage(
                stage.position, self.event.leavers_in(stage), closed=key[1]
            )
        return self._departures[key]

    def matches_in(self, stage: LiveStage, groups: Collection[str] | None = None) -> list[LiveMatch]:
        matches = self.event.matches_in(stage, groups)
        return [replace(one, state=self.states[one]) if one in self.states else one for one in matches]

    def berths(self, stage: LiveStage) -> Berths:
        return self.new_berths.get(stage.position) or self.event.berths(stage)

    def members(self, stage: LiveStage, groups: Collection[str] | None = None) -> dict[str, list[EntrantId]]:
        """Return each group's, in the stage's seed order."""
        if not stage.has_berths:
            return self.event.members(stage, groups)
        berths = self.berths(stage)
        members: dict[str, list[EntrantId]] = {plan.group or "": [] for plan in berths.plans}
        for number, holder in berths.in_seed_order():
            members[berths.plans[number - 1].group or ""].append(holder.entrant)
        names = sorted(members, key=lambda name: (len(name), name))
        return {name: members[name] for name in names if groups is None or name in groups}

    def is_filled(self, stage: LiveStage) -> bool:
        return not stage.has_berths or self.berths(stage).are_known

    def rounds_left(self, stage: LiveStage) -> int:
        return stage.rules.paired_rounds - self.event.rounds_in(stage) if stage.rules.paired_rounds else 0

    def takers_from(self, stage: LiveStage) -> Iterator[tuple[LiveStage, Intake]]:
        for later in self.stages[stage.position + 1 :]:
            for intake in later.rules.entry.intakes if later.rules.entry else ():
                if intake.stage == stage.position:
                    yield later, intake

    def tables(self, stage: LiveStage, groups: Collection[str] | None = None) -> Qualification:
        """With only some groups, it answers for their places alone."""
        if groups is None and stage.position in self._tables:
            return self._tables[stage.position]
        assert stage.rules.table, "only a stage with tables can be ranked"
        tables = Qualification(
            self.members(stage, groups),
            self._ledger_of_pods(stage, groups)
            if stage.kind.holds_pods
            else self.ledger(stage, self.matches_in(stage, groups)),
            stage.rules.table,
            self._advancement(stage),
            self.event.verdicts(stage),
            is_whole=groups is None,
        )
        if groups is None:
            self._tables[stage.position] = tables
        return tables

    def forget_tables(self, stage: LiveStage) -> None:
        self._tables.pop(stage.position, None)

    def ledger(self, stage: LiveStage, matches: Sequence[LiveMatch]) -> Ledger:
        assert stage.rules.table, "only a stage with tables has points"
        if self.event.is_one_game:
            everything = [match for one in self.stages for match in self.matches_in(one)]
            return self.event.game_ledger(everything, self.departures(stage))
        counted, has_more = stage.kind.counted(self, stage, matches)
        ledger = stage.kind.ledger(
            stage.rules,
            [*self.carried(stage), *counted],
            self.event.adjustments(stage),
            self.departures(stage),
            more_rounds=has_more or not self.is_filled(stage),
        )
        stage.kind.complete(ledger, self, stage, matches)
        return ledger

    def _ledger_of_pods(self, stage: LiveStage, groups: Collection[str] | None) -> Ledger:
        departures = self.departures(stage)
        if not self.is_filled(stage):
            return Ledger((), Points(0, 0, 0), departures=departures, more_rounds=True)
        games = [self.event.game_ledger(pod.matches, departures, pod) for pod in self.pods(stage, groups)]
        return GameLedger.together(games, departures)

    def pods(self, stage: LiveStage, groups: Collection[str] | None = None) -> list[Pod]:
        """Return the games that the stage's groups are, once their players are known."""
        if not (stage.kind.holds_pods and self.is_filled(stage)):
            return []
        members = self.members(stage, groups)
        matches: dict[str, list[LiveMatch]] = {name: [] for name in members}
        for match in self.matches_in(stage, groups):
            matches[match.plan.group or ""].append(match)
        for final in self.event.fed_by_groups(stage, members):
            matches[final.plan.pool or ""].append(replace(final, state=self.states.get(final, final.state)))
        everyone = {
            name: dict.fromkeys([*members[name], *(one for match in own for one in match.state.entrants)])
            for name, own in ((name, own[:-1]) for name, own in matches.items())
        }
        return [Pod(stage, name, list(everyone[name]), matches[name]) for name in members]

    def carried(self, stage: LiveStage) -> list[MatchState]:
        """Return the earlier results that count in this stage too: those between members of one group."""
        if not (stage.rules.entry and stage.rules.entry.carry):
            return []
        group_of = {entrant: name for name, members in self.members(stage).items() for entrant in members}
        sources = [self.stages[position] for position in stage.rules.entry.sources]
        earlier = {
            id(state): state  # two sources may have carried the same one
            for source in sources
            if source.kind.can_carry
            for state in (*self.carried(source), *(match.state for match in self.matches_in(source)))
        }
        return [
            state
            for state in earlier.values()
            if state.status is Status.DONE and all(entrant in group_of for entrant in state.entrants)
            if len({group_of[entrant] for entrant in state.entrants}) == 1
        ]

    def not_to_meet_again(self, stage: LiveStage) -> set[frozenset[Occupant]]:
        """Return the pairs whose fixtures a carried result replaces. Paired rounds avoid them instead."""
        if stage.kind.pairer or not (carried := self.carried(stage)) or self._all_have_met(stage):
            return set()
        return {frozenset(one.entrants) for one in carried}

    def _all_have_met(self, stage: LiveStage) -> bool:
        """Those from one all-play-all table meet again, or they would have nothing to play."""
        (source, group), *others = {plan.expected[:2] for plan in self.berths(stage).plans}
        return not others and source is not None and group == "" and self.stages[source].kind.all_play_all

    def _advancement(self, stage: LiveStage) -> Advancement | None:
        takers = list(self.takers_from(stage))
        if not takers or not stage.rules.table:
            return None
        criteria = across_groups(stage.rules.table.ranking)
        advancement = Advancement(criteria)
        for later, intake in takers:
            assert later.rules.entry
            advancement.goes_to.update(dict.fromkeys(range(intake.first, intake.last + 1), later.position))
            advancement.facing_next.update(later.rules.entry.facing_next)
            if later.rules.entry.at_one_table and not intake.best:
                advancement.at_one_table.append(range(intake.first, intake.last + 1))
            if intake.best:
                unplaced = ThirdsRules(criteria=criteria, opponents=(None,) * intake.best)
                advancement.cuts[intake.first] = later.rules.entry.thirds or unplaced
        return advancement

    def qualifiers(self, stage: LiveStage) -> list[Qualifier | None] | None:
        """Return those whom the stage takes, best first, or None while any is undecided.

        A place that nobody is left to take is None.
        """
        assert stage.rules.entry
        found: list[Qualifier | None] = []
        for intake in stage.rules.entry.intakes:
            if intake.stage is None:
                entries = list(self.event.entrants().values())[intake.first - 1 : intake.last]
                found += [Qualifier(one.id, Origin(None, "", one.seed, one.seed)) for one in entries]
                continue
            source = self.stages[intake.stage]
            taken = source.kind.qualifiers(self, source, intake, by_record=stage.rules.entry.by_record)
            if taken is None:
                return None
            found += taken
        return found
