"""Plays a file's rows out in memory, a stage at a time."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time
from decimal import Decimal

from django.utils.translation import gettext as _

from common.chance import new_seed
from common.errors import BadInput, Conflict
from tournaments.engine.advancing import Edits
from tournaments.engine.clock import moment_of
from tournaments.engine.event import LiveStage
from tournaments.engine.fixtures import check_match_count, with_rounds
from tournaments.engine.implied_orders import Order, implied_orders, implied_upper_half, verdict_for
from tournaments.engine.matches import OPEN, LiveMatch, Outcome, Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.names import name_key
from tournaments.engine.pairing import Pairing
from tournaments.engine.pairing.stage import round_plans
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry, Fixture
from tournaments.engine.qualification import Tie
from tournaments.engine.scores import check_scoreline
from tournaments.engine.stages.chain import key_prefix, shares_a_club
from tournaments.engine.stages.entry import lot_for_upper_half
from tournaments.engine.view import EventView
from tournaments.exchange.entrant_list import ListedEntrant
from tournaments.exchange.layout import Layout
from tournaments.exchange.misfits import why_not_paired, why_not_two_legs
from tournaments.exchange.placing import in_playing_order, is_the_round_named, may_be_in, meetings, meets_once
from tournaments.exchange.reading.byes import Worth
from tournaments.exchange.reading.faults import refuse_rows, row_fault
from tournaments.exchange.results_file import FIELD, FileMatch
from tournaments.hosts.catalogue import find_format
from tournaments.services.events.played import Absent, Adjusted, PlayedEvent, Settled
from tournaments.services.results.adjustments import check_points
from tournaments.services.results.saving import describe_match
from tournaments.store.matches import Slot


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
        self._layout, self._time_zone, self._format = layout, time_zone, find_format(layout.setup.format)
        plans = self._format.plan(draw, layout.setup.options)
        self._event = MemoryEvent.drawn(plans, draw.entries)
        self._played = PlayedEvent(draw.random_seed, plans, self._event)
        self._ids = {name_key(entry.name): entry.id for entry in draw.entries}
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
            self._settle_ties_as_played(self._event.stages[position])
            self._take_lots(self._event.stages[position])
            self._enter_stage(self._event.stages[position])
        if self._left:  # later rows are stuck only because of the earliest, so it alone is named
            row = self._left[0]
            raise BadInput(
                {FIELD: row.fault(why_not_paired(self._event, self._format, row, self._sides(row)))}
            )
        if self._layout.ends_with_cancelled_matches:
            self._event.closed = True
            self._event.settle_again()
        return self._played

    def _sides(self, row: FileMatch) -> tuple[EntrantId, EntrantId]:
        home, away = row.name_keys
        return self._ids[home], self._ids[away]

    def _rows_for(self, stage: LiveStage) -> list[FileMatch]:
        return [row for row in self._left if may_be_in(row, stage.position, stage)]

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
            if (entrant := self._ids[name_key(item.entrant.name)]) not in stage_of:
                raise Conflict(_("%s is in no table yet.") % item.entrant.name, code="no_table")
            self._adjust(stage_of[entrant], entrant, item.adjustment, _("From the entrants file"))

    def _adjust(self, stage: LiveStage, entrant: EntrantId, points: Decimal, reason: str) -> None:
        totals = self._event.points[stage.position]
        totals[entrant] = totals.get(entrant, 0) + float(points)
        self._played.adjustments.append(Adjusted(stage.position, entrant, points, reason))

    def _settle_ties_as_played(self, stage: LiveStage) -> None:
        """Settle those of the tables that feed it, to fit all the stages that can be filled by now."""
        event = self._event
        for source in (event.stages[at] for at in (stage.rules.entry.sources if stage.rules.entry else ())):
            view = EventView(event)
            if not (self._left and any(tie.blocking for tie in source.kind.ties(view, source))):
                continue
            later = {
                taker: meetings(
                    self._rows_for(taker),
                    self._ids,
                    as_ties=meets_once(taker, self._played.plans[taker.position].matches),
                    away_goals=taker.rules.away_goals,
                )
                for taker, _intake in view.takers_from(source)
                if taker.rules.entry and max(taker.rules.entry.sources) < stage.position
            }
            self._decide(source, implied_orders(event, source, later))
            # Berths are filled all at once, so any row of the stage needs the ties that no row shows, too.
            has_begun = any(
                row.stage is not None or stage is event.stages[-1] for row in self._rows_for(stage)
            )
            while has_begun and stage.has_berths and (ties := self._ties_before(stage, source)):
                self._decide(source, [([[entrant] for entrant in tie.entrants], False) for tie in ties])

    def _ties_before(self, stage: LiveStage, source: LiveStage) -> list[Tie]:
        view = EventView(self._event)
        intakes = [intake for taker, intake in view.takers_from(source) if taker is stage]
        return [
            tie
            for tie in source.kind.ties(view, source)
            if tie.blocking and not view.is_filled(stage)
            if tie.group is None
            or any(one.first < tie.place + len(tie.entrants) and tie.place <= one.last for one in intakes)
        ]

    def _decide(self, stage: LiveStage, orders: Sequence[tuple[Order, bool]]) -> None:
        for order, certain in orders:
            reason = _("taken from the file") if certain else _("one of several orders that fit the file")
            self._played.decisions.append(Settled(stage.position, order, reason))
        self._event.decide(stage, *(verdict_for(order) for order, _certain in orders))

    def _take_lots(self, stage: LiveStage) -> None:
        """Nothing shows which half is the upper, so it is the one that the file lists first."""
        entry, rows = stage.rules.entry, self._rows_for(stage)
        if not (entry and entry.lots and rows and self._event.berths(stage).are_known):
            return
        as_listed = (self._sides(row)[0] for row in sorted(rows, key=lambda row: row.row))
        upper = implied_upper_half(self._event.berths(stage), map(self._sides, rows), as_listed)
        given = dict(lot_for_upper_half(one.seed, "file") for one in upper)
        lots = tuple(given.get(index, lot) for index, lot in enumerate(entry.lots))
        rules = stage.rules.model_copy(update={"entry": entry.model_copy(update={"lots": lots})})
        self._event.stages = [
            replace(one, rules=rules) if one is stage else one for one in self._event.stages
        ]
        self._event.apply(Edits(tables_moved=True))
        self._played.upper_half += [one.entrant for one in upper]

    def _enter_stage(self, stage: LiveStage) -> None:
        placed = self._as_fixtures[stage.position]
        if stage.has_berths and stage.kind.rounds_to_pair(EventView(self._event), stage):
            placed = self._add_rounds(stage)
        self._give_byes(stage)
        self._enter_rows(stage, placed)
        while placed := self._paired_rows(stage):  # each pass enters those that are paired by then
            self._enter_rows(stage, placed)

    def _use_up(self, placed: Mapping[LiveMatch, FileMatch]) -> None:
        numbers = {row.row for row in placed.values()}
        self._left = [row for row in self._left if row.row not in numbers]

    def _paired_rows(self, stage: LiveStage) -> dict[LiveMatch, FileMatch]:
        rows, free = self._rows_for(stage), defaultdict(list)
        for match in self._event.matches_in(stage) if rows else ():
            if match.state.status in OPEN and match not in self.taken:
                free[frozenset(match.state.occupants)].append(match)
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

    def _add_rounds(self, stage: LiveStage) -> dict[LiveMatch, FileMatch]:
        """For a stage that is paired round by round, once others have filled it."""
        view = EventView(self._event)
        members = {entrant for own in view.members(stage).values() for entrant in own}
        rows = {str(row.row): row for row in self._rows_for(stage) if members.issuperset(self._sides(row))}
        fixtures = with_rounds([Fixture(key, *self._sides(row), row.round) for key, row in rows.items()])
        rounds, seated, faults = defaultdict(list), Counter[object](), []
        for fixture in sorted(fixtures, key=lambda one: one.round or 1):
            row, number = rows[fixture.key], fixture.round or 1
            if number > stage.rules.paired_rounds and row.stage is None:
                continue  # it may be a later stage's
            seated.update(seats := [(number, fixture.home), (number, fixture.away)])
            if number > stage.rules.paired_rounds:
                about = {"stage": stage.name, "rounds": stage.rules.paired_rounds}
                faults.append(row.fault(_("“%(stage)s” has only %(rounds)d rounds.") % about))
            elif any(seated[seat] > 1 for seat in seats):
                faults.append(row.fault(_("Somebody plays twice in round %d.") % number))
            elif number > 1 and number - 1 not in rounds:
                faults.append(row.fault(_("Round %d has no matches, though a later one has.") % (number - 1)))
            rounds[number].append(row)
        refuse_rows(FIELD, faults)
        pairings = {n: [Pairing(*self._sides(row), ()) for row in own] for n, own in rounds.items()}
        added = self._add_pairings(stage, pairings)
        placed = dict(zip(added, (row for own in rounds.values() for row in own), strict=True))
        self._use_up(placed)
        return placed

    def _add_pairings(self, stage: LiveStage, rounds: Mapping[int, Sequence[Pairing]]) -> list[LiveMatch]:
        view, so_far = (
            EventView(self._event),
            Counter(one.plan.round for one in self._event.matches_in(stage)),
        )
        plans = [
            plan for n, own in rounds.items() for plan in round_plans(view, stage, n, own, so_far[n] + 1)
        ]
        check_match_count(len(self._event.matches) + len(plans))
        return self._event.add_round(stage, plans) if plans else []

    def _give_byes(self, stage: LiveStage) -> None:
        if not (byes := [bye for bye in self._layout.byes if bye.listed.stage == stage.position]):
            return
        assert stage.rules.table
        matches, [members] = self._event.matches_in(stage), EventView(self._event).members(stage).values()
        rounds = {match.plan.round for match in matches}
        seated = {(match.plan.round, entrant) for match in matches for entrant in match.state.entrants}
        won, faults = defaultdict(list), []
        for bye in byes:
            entrant = self._ids[name_key(bye.name)]
            if entrant not in members:
                faults.append(row_fault(bye.listed.row, _("%s did not qualify.") % bye.name))
            elif (bye.round, entrant) in seated or bye.round not in rounds:
                message = _("%(name)s has a bye in round %(round)d, but plays in it, or nobody does.")
                faults.append(row_fault(bye.listed.row, message % {"name": bye.name, "round": bye.round}))
            seated.add((bye.round, entrant))
            if bye.worth is Worth.WIN:
                won[bye.round].append(Pairing(entrant, None, ()))
                continue
            self._played.absences.append(Absent(stage.position, entrant, bye.round))
            if bye.worth is Worth.DRAW and (points := Decimal(f"{stage.rules.table.points.draw:.2f}")):
                self._adjust(stage, entrant, points, _("A bye in round %d, scored as a draw") % bye.round)
        refuse_rows(FIELD, faults)
        self._played.byes += self._add_pairings(stage, won)

    def _enter_rows(self, stage: LiveStage, rows: Mapping[LiveMatch, FileMatch]) -> None:
        """A table's match and a first leg are at the row's home ground. Any other keeps its sides."""
        states, faults = {}, []
        for match, row in rows.items():
            sides, state = self._sides(row), match.state
            if state.occupants != sides and (stage.rules.table or match.plan.leg == 1):
                match.plan = replace(match.plan, sources=match.plan.sources[::-1])
                states[match] = state = replace(state, occupants=sides)
            try:
                self._note_date(match, row)
            except BadInput as refusal:
                faults.append(row.fault(" ".join(refusal.messages)))
            if fault := _fault_in(stage, match, row, sides[0]):
                faults.append(row.fault(fault))
            elif row.scoreline:
                states[match] = replace(state, outcome=Outcome(sides, row.scoreline))
        refuse_rows(FIELD, faults)
        self.taken.update(rows)
        if states:
            self._event.apply(Edits(states))
        entrants = self._event.entrants()
        for match in states:
            if result := match.state.result:
                told = result.scoreline.between([entrants[entrant].name for entrant in result.entrants])
                self._played.results[match] = describe_match(match), told

    def _note_date(self, match: LiveMatch, row: FileMatch) -> None:
        if isinstance(row.when, datetime):
            self._played.slots[match] = Slot(starts_at=moment_of(row.when, self._time_zone, "date"))
        elif row.when:  # in UTC, so that the day stays the same when the event's zone changes
            self._played.slots[match] = Slot(
                starts_at=datetime.combine(row.when, time.min, UTC), date_only=True
            )


def _fault_in(stage: LiveStage, match: LiveMatch, row: FileMatch, home: EntrantId) -> str:
    if not is_the_round_named(match.plan, row):
        return _("the bracket has them meet in another round: %s.") % match.plan.label
    if row.scoreline is None:
        return ""
    if match.state.status is Status.WAITING:
        return _("their first leg has no result.")
    is_turned = match.plan.leg == 2 and match.state.occupants[0] != home
    try:
        check_scoreline(
            row.scoreline.swapped() if is_turned else row.scoreline, stage.terms_of(match.plan, match.state)
        )
    except BadInput as refusal:
        is_misplaced = row.in_knockout and match.plan.group is not None
        hint = [_("For a knockout, choose a format that has one.")] if is_misplaced else []
        return " ".join([*refusal.messages, *hint])
    return ""
