"""Plays a file's rows out in memory, a stage at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from common.chance import new_seed
from common.errors import BadInput, Conflict
from common.text import in_one_language
from tournaments.engine.advancing import Edits
from tournaments.engine.departures import Leaver
from tournaments.engine.event import LiveStage
from tournaments.engine.implied_orders import implied_upper_half
from tournaments.engine.matches import OPEN, LiveMatch, MatchState, Outcome, Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.names import name_key
from tournaments.engine.paths import BYE, EntrantId
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.stages.chain import key_prefix, shares_a_club
from tournaments.engine.view import EventView
from tournaments.exchange.entrant_list import ListedEntrant
from tournaments.exchange.file_matches import FIELD, FileMatch
from tournaments.exchange.fitting import Fitting, rows_for, turned_round
from tournaments.exchange.layout import Layout
from tournaments.exchange.misfits import why_not_paired, why_not_two_legs
from tournaments.exchange.placing import in_playing_order, is_the_round_named, meets_once
from tournaments.exchange.reading.faults import refuse_rows, row_fault
from tournaments.exchange.sport_options import option_to_blame
from tournaments.hosts.catalogue import find_format
from tournaments.services.events.played import PlayedEvent, told
from tournaments.services.results.adjustments import check_points


@in_one_language()
def played_out(layout: Layout, listed: Sequence[ListedEntrant], time_zone: str) -> PlayedEvent:
    """The rows may follow a draw that kept clubs apart, or plain seeding."""
    entries = tuple(
        Entry(EntrantId(seed), seed, one.group, one.name, club=name_key(one.club))
        for seed, one in enumerate(layout.setup.entrants, 1)
    )
    draws = [draw := Draw(entries, new_seed(), tuple(layout.fixtures))]
    if layout.later and shares_a_club(entries):
        draws.append(replace(draw, entries=tuple(replace(entry, club="") for entry in entries)))
    refusals = []
    for draw in draws:
        player = _Player(layout, draw, time_zone)
        try:
            return player.play(listed)
        except BadInput as refusal:
            refusals.append((len(player.taken), refusal))
    raise max(refusals, key=lambda one: one[0])[1]


class _Player:
    def __init__(self, layout: Layout, draw: Draw, time_zone: str) -> None:
        self._layout, self._format = layout, find_format(layout.setup.format)
        plans = self._format.plan(draw, layout.setup.options)
        self._event = MemoryEvent.drawn(plans, draw.entries)
        self._played = PlayedEvent(self._event, random_seed=draw.random_seed, plans=plans)
        self._fitting = Fitting(self._played, time_zone)
        self._sides = self._fitting.sides
        rows = {fixture.key: row for fixture, row in layout.fixtures.items() if row}
        self._as_fixtures = [
            {
                match: row
                for match in self._event.matches_in(stage)
                if stage.rules.table and (row := rows.pop(match.plan.key.removeprefix(prefix), None))
            }
            for stage in self._event.stages
            for prefix in [key_prefix(stage.mark)]
        ]
        # A stage may draw its own matches whatever fixtures it is given. Its rows must then fit those.
        self._left = in_playing_order([*rows.values(), *layout.later])
        self.taken: set[LiveMatch] = set()

    def play(self, listed: Sequence[ListedEntrant]) -> PlayedEvent:
        self._adjust_points(listed)
        for position in range(len(self._event.stages)):
            self._fitting.settle_ties(self._event.stages[position], self._left)
            self._take_lots(self._event.stages[position])
            self._enter_stage(self._event.stages[position])
            self._see_off_leavers(position)
        if self._left:  # later rows are stuck only because of the earliest, so it alone is named
            row = self._left[0]
            raise BadInput(
                {FIELD: row.fault(why_not_paired(self._event, self._format, row, self._sides(row)))}
            )
        if self._layout.ends_with_cancelled_matches:
            self._event.closed = True
            self._event.settle_again()
        return self._played

    def _adjust_points(self, listed: Sequence[ListedEntrant]) -> None:
        drawn = [stage for stage in self._event.stages if stage.rules.table and not stage.has_berths]
        stage_of = {
            one: stage for stage in drawn for own in self._event.members(stage).values() for one in own
        }
        for item in listed:
            if not item.adjustment:
                continue
            try:
                check_points(item.adjustment)
            except BadInput as refusal:
                raise BadInput({"entrants": row_fault(item.row, refusal.detail)}) from refusal
            if not any(stage.rules.table for stage in self._event.stages):
                raise Conflict(_("This event has no table, so it has no points to adjust."), code="no_table")
            if (entrant := self._fitting.ids[name_key(item.entrant.name)]) not in stage_of:
                raise Conflict(_("%s is in no table yet.") % item.entrant.name, code="no_table")
            self._fitting.adjust(stage_of[entrant], entrant, item.adjustment, _("From the entrants file"))

    def _take_lots(self, stage: LiveStage) -> None:
        """Nothing shows which half is the upper, so it is the one that the file lists first."""
        entry, rows = stage.rules.entry, rows_for(stage, self._left)
        if not (entry and entry.lots and rows and self._event.berths(stage).are_known):
            return
        as_listed = (self._sides(row)[0] for row in sorted(rows, key=lambda row: row.row))
        upper = implied_upper_half(self._event.berths(stage), map(self._sides, rows), as_listed)
        self._fitting.take_lots(stage, upper)

    def _enter_stage(self, stage: LiveStage) -> None:
        placed = self._as_fixtures[stage.position]
        if stage.has_berths or stage.kind.takes_tables:
            placed = self._fitting.pair_rounds(stage, rows_for(stage, self._left))
            self._use_up(placed)
        self._fitting.give_byes(
            stage, [bye for bye in self._layout.byes if bye.listed.stage == stage.position]
        )
        self._enter_rows(stage, placed)
        while placed := self._paired_rows(stage):  # each pass enters those that are paired by then
            self._enter_rows(stage, placed)

    def _see_off_leavers(self, position: int) -> None:
        """Each left the last stage in which the file has them, so the next in its table goes on."""
        if not self._layout.leavers:
            return
        later = [*self._left, *(row for own in self._as_fixtures[position + 1 :] for row in own.values())]
        later += [bye.listed for bye in self._layout.byes if (bye.listed.stage or 0) > position]
        keys = self._layout.leavers.difference(*(row.pair for row in later))
        if gone := {self._fitting.ids[key] for key in keys} - self._event.leavers.keys():
            stage = self._event.stages[position]
            sends_on = bool(stage.rules.table and [*EventView(self._event).takers_from(stage)])
            struck = self._to_strike(stage)
            leavers = {one: Leaver(position, sends_on or one in struck, one in struck) for one in gone}
            self._event.leavers = {**self._event.leavers, **leavers}
            self._event.settle_again()

    def _to_strike(self, stage: LiveStage) -> set[EntrantId]:
        """Return those whose results the sport would strike if they had left, since they didn't finish."""
        if not (stage.rules.sport and stage.rules.sport.strikes_leavers and stage.kind.can_strike_results):
            return set()
        return {
            entrant
            for match in self._event.matches_in(stage)
            for result in [match.state.result]
            for at, entrant in enumerate(result.entrants if result else match.state.entrants)
            if not result or result.scoreline.lines[at].has_given_up
        }

    def _use_up(self, placed: Mapping[LiveMatch, FileMatch]) -> None:
        numbers = {row.row for row in placed.values()}
        self._left = [row for row in self._left if row.row not in numbers]

    def _paired_rows(self, stage: LiveStage) -> dict[LiveMatch, FileMatch]:
        self._fitting.seat_heats(stage, self._left, self.taken, whole=False)
        rows, free = rows_for(stage, self._left), defaultdict(list)
        for match in self._event.matches_in(stage) if rows else ():
            if match.state.status in OPEN and match not in self.taken:
                free[frozenset(match.state.occupants) - {BYE}].append(match)
        placed, later = {}, {(row.pair, row.stage): row for row in rows}
        is_one_tie = meets_once(stage, self._played.plans[stage.position].matches)
        for row in rows:
            sides = self._sides(row)
            if not (matches := free.get(frozenset(sides))):
                continue
            match = matches[0]
            if stage.rules.table:
                match = min(
                    matches, key=lambda one: (one.plan.round != row.round, one.state.occupants != sides)
                )
                matches.remove(match)
            elif match.plan.leg and row.leg not in (None, match.plan.leg):
                continue
            else:
                matches.clear()  # a second leg waits for the next pass
            again = later[row.pair, row.stage]
            has_no_other_stage = row.stage is not None or stage is self._event.stages[-1]
            if is_one_tie and not match.plan.leg and again is not row and has_no_other_stage:
                raise BadInput({FIELD: again.fault(why_not_two_legs(self._event, self._format, match, row))})
            placed[match] = row
        self._use_up(placed)
        return placed

    def _enter_rows(self, stage: LiveStage, rows: Mapping[LiveMatch, FileMatch]) -> None:
        """A table's match and a first leg are at the row's home ground. Any other keeps its sides."""
        states, faults = {}, []
        for match, row in rows.items():
            sides, state = self._sides(row), match.state
            if state.occupants != sides and (stage.rules.table or match.plan.leg == 1):
                states[match] = state = turned_round(match)
            try:
                self._fitting.note_date(match, row)
                if row.scoreline and stage.kind.takes_tables:
                    result = Outcome(state.entrants, self._fitting.checked(stage, match, row))
                    states[match] = MatchState(state.occupants, result)
            except BadInput as refusal:
                faults.append(row.fault(" ".join(refusal.messages)))
            if stage.kind.takes_tables:
                continue
            try:
                if outcome := _result_of(stage, match, row, sides):
                    states[match] = MatchState(state.occupants, outcome, first_leg=state.first_leg)
            except BadInput as refusal:
                faults.append(row.fault(" ".join(refusal.messages)))
        refuse_rows(FIELD, faults)
        self.taken.update(rows)
        if states:
            self._event.apply(Edits(states))
        self._played.results |= {match: told(self._event, match) for match in states if match.state.result}


def _result_of(
    stage: LiveStage, match: LiveMatch, row: FileMatch, sides: tuple[EntrantId, ...]
) -> Outcome | None:
    """Return the row's result complete, if it has one, or refuse it."""
    if not is_the_round_named(match.plan, row):
        raise BadInput({FIELD: _("the bracket has them meet in another round: %s.") % match.plan.label})
    if row.scoreline is None:
        return None
    if match.state.status is Status.WAITING:
        raise BadInput({FIELD: _("their first leg has no result.")})
    terms = stage.terms_of(match.plan, match.state)
    try:
        if match.plan.leg == 2 and match.state.occupants[0] != sides[0]:
            return Outcome(sides, terms.checked(row.scoreline.swapped()).swapped())
        return Outcome(sides, terms.checked(row.scoreline))
    except BadInput as refusal:
        is_misplaced = row.in_knockout and match.plan.group is not None
        hint = [_("For a knockout, choose a format that has one.")] if is_misplaced else []
        raise BadInput({FIELD: [*refusal.messages, *hint, *option_to_blame(refusal, terms)]}) from refusal
