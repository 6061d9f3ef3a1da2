"""Plays a file's rows on from where a running event stands, in memory."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.errors import BadInput
from tournaments.engine.advancing import Edits
from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.fixtures import first_free_rounds
from tournaments.engine.implied_orders import implied_upper_half
from tournaments.engine.matches import LiveMatch, Outcome, Status
from tournaments.engine.names import name_key
from tournaments.engine.paths import EntrantId
from tournaments.engine.scores import Scoreline
from tournaments.engine.stages.entry import lot_for_upper_half
from tournaments.engine.view import EventView
from tournaments.exchange.claiming import Claimed, Claims
from tournaments.exchange.file_matches import FIELD, FileBye, FileMatch
from tournaments.exchange.fitting import Fitting, rows_for, turned_round
from tournaments.exchange.misfits import why_not_seated
from tournaments.exchange.reading.byes import Worth
from tournaments.exchange.reading.faults import refuse_rows
from tournaments.exchange.reading.limits import MAX_FAULTS_SHOWN
from tournaments.exchange.reading.statuses import Called
from tournaments.exchange.sport_options import option_to_blame
from tournaments.services.events.played import Played
from tournaments.store import queries
from tournaments.store.plays import read_hosted_event
from tournaments.store.working_copy import WorkingCopy


class Continuation:
    def __init__(self, copy: WorkingCopy, rows: list[FileMatch], byes: Sequence[FileBye]) -> None:
        self._event, self._rows, self.played = copy, rows, Played(copy)
        self._fitting = Fitting(self.played, copy.stored.event.time_zone)
        self._sides = self._fitting.sides
        self._claims = Claims(copy, rows, self._sides)
        self._awaits_lots = {one.position for one in copy.stages if one.rules.entry and one.rules.entry.lots}
        self.entered: Claimed = {}
        self.corrected: dict[LiveMatch, tuple[FileMatch, str]] = {}  # each with the result that it replaces
        self.unchanged = 0
        self.byes_left = list(byes)
        self.rulings: list[str] = []  # in words, all that only an organiser may do

    def play(self, no_corrections: str, *, heeds_fixtures: bool) -> None:
        """Each pass enters what has been paired by then. A row is a correction only if nothing else fits.

        Corrections are refused if `no_corrections` says how to allow them.
        Unless it `heeds_fixtures`, it stops at the last result.
        """
        claims = self._claims
        while heeds_fixtures or any(row.scoreline for row in claims.rows):
            self._take_lots()
            claims.look_at_the_event()
            self.unchanged += len(claims.unchanged())
            if any(self._pair(stage, heeds_fixtures) for stage in self._event.stages):
                continue
            claims.still_to_play()
            if new := claims.new_results():
                self._enter(new)
            elif changed := claims.corrections(self._has_one_table):
                self._correct(changed, no_corrections)
            elif self._settle_ties():
                continue
            elif changed := claims.corrections():
                self._correct(changed, no_corrections)
            elif not self._seat_heats():
                self._refuse([row for row in claims.rows if row.scoreline])
                break
        self._check_that_all_stand()
        if self.entered or self.corrected or self.rulings:
            self._event.apply(Edits(tables_moved=True))

    def _refuse(self, rows: Sequence[FileMatch]) -> None:
        unplaced = _("the event has no such match left to play, as it stands.")
        why = (why_not_seated(self._event, row, self._sides(row)) for row in rows[:MAX_FAULTS_SHOWN])
        refuse_rows(FIELD, [row.fault(next(why, "") or unplaced) for row in rows])

    def _check_that_all_stand(self) -> None:
        """One row's correction may unseat those of another."""
        if self.corrected:
            rows = {**self.entered, **{match: row for match, (row, _before) in self.corrected.items()}}
            moved = self._event.handed_on
            self._refuse([row for m, row in rows.items() if m not in moved and not self._stands(row, m)])

    def _stands(self, row: FileMatch, match: LiveMatch) -> bool:
        return bool(match.state.result) and set(match.state.entrants) == set(self._sides(row))

    # Results

    def _as_seen(self, scoreline: Scoreline, row: FileMatch, match: LiveMatch) -> Scoreline:
        """Turn the match's scoreline into the row's."""
        order = list(map(match.state.entrants.index, self._sides(row)))
        return scoreline if order == sorted(order) else scoreline.reordered(order)

    def _has_one_table(self, row: FileMatch) -> bool:
        """Whether it can belong to no later stage."""
        tables = sum(bool(stage.rules.table) for stage in self._event.stages)
        return row.in_knockout is False and (row.stage is not None or tables == 1)

    def _enter(self, rows: Claimed) -> None:
        self._record(rows)
        self.entered |= rows

    def _correct(self, rows: Claimed, no_corrections: str) -> None:
        before = {
            match: (row, row.in_words(self._as_seen(match.state.outcome.scoreline, row, match)))
            for match, row in rows.items()
            if match.state.outcome
        }
        if no_corrections:
            message = _("the event has %(result)s. %(how)s")
            told = ((row, {"result": stored, "how": no_corrections}) for row, stored in before.values())
            refuse_rows(FIELD, [row.fault(message % about) for row, about in told])
        self._record(rows)
        self.corrected |= before

    def _record(self, rows: Claimed) -> None:
        self._play_first_legs_at(
            {self._sides(row) for match, row in rows.items() if match.plan.leg == 1}, rows
        )
        stored, states, faults = self._event.stored, {}, []
        hosted = read_hosted_event(stored.event, self._event.matches) if stored.host else None
        for match, row in rows.items():
            assert row.scoreline
            stage, scoreline, state = self._event.stages[match.stage], row.scoreline, match.state
            try:
                if stage.kind.takes_tables:
                    scoreline = self._fitting.checked(stage, match, row)
                else:
                    scoreline = scoreline if state.entrants == self._sides(row) else scoreline.swapped()
                    if stored.host and hosted and stored.host.covers(stage):
                        scoreline = stored.host.read_result(hosted, match, scoreline)
                    else:
                        scoreline = stage.terms_of(match.plan, state).checked(scoreline)
            except BadInput as refusal:
                hint = (
                    option_to_blame(refusal, stage.terms_of(match.plan, state)) if stage.rules.sport else []
                )
                faults.append(row.fault(" ".join([*refusal.messages, *hint])))
            played_by = state.result.played_by if state.result else ()
            states[match] = replace(state, outcome=Outcome(state.entrants, scoreline, played_by=played_by))
        refuse_rows(FIELD, faults)
        if states:
            self._event.apply(Edits(states))

    def _play_first_legs_at(
        self, home_and_away: Collection[tuple[EntrantId, ...]], among: Collection[LiveMatch]
    ) -> None:
        turned = {
            match: turned_round(match)
            for match in among
            if match.plan.leg == 1 and match.state.entrants not in home_and_away
            if match.state.entrants[::-1] in home_and_away
        }
        if turned:
            self._event.apply(Edits(turned))

    # Ties and lots

    def _settle_ties(self) -> bool:
        """A row that may be a correction of a table shows nothing about who went on."""
        claims, decisions, entrants = self._claims, self.played.decisions, self._event.entrants()
        rows, count = (
            [r for r in claims.rows if r.in_knockout or not self._may_be_a_correction(r)],
            len(decisions),
        )
        for stage in self._event.stages:
            if rows_for(stage, rows) and len(decisions) == count:
                self._fitting.settle_ties(stage, rows)
        for _stage, order, reason in decisions[count:]:
            names = ", ".join(" = ".join(entrants[one].name for one in level) for level in order)
            self.rulings.append(
                _("A tie is settled: %(order)s (%(reason)s).") % {"order": names, "reason": reason}
            )
        return len(decisions) > count

    def _may_be_a_correction(self, row: FileMatch) -> bool:
        return any(row.stage in (None, match.stage) for match in self._claims.table_meetings(row))

    def _take_lots(self) -> None:
        """They are taken as soon as the table is final, and before any row of the bracket."""
        for stage in [self._event.stages[position] for position in self._awaits_lots]:
            if not self._event.berths(stage).are_known:
                continue
            self._awaits_lots.remove(stage.position)
            if not (upper_half := self._new_upper_half(stage)):
                continue
            matches, originals = self._event.matches_in(stage), self._event.originals
            paired = {match.state.entrants: match for match in matches if match.state.entrants[1:]}
            self._fitting.take_lots(stage, upper_half)
            # New lots move a tie to other matches, and only its results follow by themselves.
            self._play_first_legs_at({sides for sides in paired if paired[sides].plan.leg == 1}, matches)
            for match in (match for match in matches if match.state.entrants in paired):
                self.played.slots[match] = originals[paired[match.state.entrants]].slot
            self.rulings.append(_("The bracket's lots are taken from the file."))

    def _new_upper_half(self, stage: LiveStage) -> list[Qualifier]:
        """Nobody if the lots fit as they are. Or else one for each lot that changes or that rows show."""
        assert stage.rules.entry
        event, lots, berths = self._event, stage.rules.entry.lots, self._event.berths(stage)
        earlier = (match for one in event.stages[: stage.position] for match in event.matches_in(one))
        met_before = {frozenset(match.state.entrants) for match in earlier}
        own = ((row, self._sides(row)) for row in rows_for(stage, self._rows))
        met = [sides for row, sides in own if row.in_knockout or frozenset(sides) not in met_before]
        if_upper = {one.entrant: lot_for_upper_half(one.seed, "file") for _n, one in berths.in_seed_order()}
        upper_now = [entrant for entrant, (at, lot) in if_upper.items() if lot.swapped == lots[at].swapped]
        played = [match.state.entrants for match in event.matches_in(stage) if match.state.result]
        upper = implied_upper_half(berths, [*played, *met], upper_now)
        if all(one.entrant in upper_now for one in upper):
            return []
        shown = {if_upper[entrant][0] for sides in met for entrant in sides if entrant in if_upper}
        return [one for one in upper if one.entrant not in upper_now or if_upper[one.entrant][0] in shown]

    # Rounds

    def _pair(self, stage: LiveStage, heeds_fixtures: bool) -> bool:
        """Pair the rounds that the rows show, enter their results, and return whether there were any."""
        view = EventView(self._event)
        if view.is_closed or not (view.is_filled(stage) and stage.kind.rounds_to_pair(view, stage)):
            return False
        members = self._fitting.members(stage)
        rows = [
            row
            for row in rows_for(stage, self._claims.rows)
            if row.scoreline or (heeds_fixtures and row.called is not Called.OFF)
            if members.issuperset(self._sides(row))
        ]
        is_replaced = self._make_way(
            stage, [row for row in rows if not self._has_a_match(row, stage, Status.DONE)]
        )
        if is_replaced:
            self._claims.look_at_the_event()
        # While a round is being played, a row that names no round and fits no match is more likely a slip.
        is_due, earlier = not self._event.count_open(1, stage), list(self._event.matches_in(stage))
        rows = [row for row in rows if (row.round or is_due) and not self._has_a_match(row, stage)]
        placed, rulings = self._fitting.pair_rounds(stage, rows), len(self.rulings)
        for number, count in Counter(match.plan.round for match in placed).items():
            message = ngettext(
                "Round %(round)d gets %(count)d match from the file.",
                "Round %(round)d gets %(count)d matches from the file.",
                count,
            )
            self.rulings.append(message % {"round": number, "count": count})
        self._give_byes(stage)
        if placed:
            self._keep_walkovers([m for m in earlier if m.plan.round < self._event.rounds_in(stage)])
            self._claims.take(placed)
            self._note_dates(placed)
            self._enter({match: row for match, row in placed.items() if row.scoreline})
        if has_changed := is_replaced or len(self.rulings) > rulings:
            self._event.apply(Edits(tables_moved=True))
        return has_changed

    def _seat_heats(self) -> bool:
        """Seat heats that haven't begun as the rows do, and return whether any changed."""
        for stage in self._event.stages:
            if heats := self._fitting.seat_heats(stage, self._claims.rows, self._claims.taken, whole=True):
                label = min((heat.plan for heat in heats), key=lambda plan: plan.round).label
                self.rulings.append(_("The file's tables replace those of: %s.") % label)
                return True
        return False

    def _has_a_match(self, row: FileMatch, stage: LiveStage, status: Status | None = None) -> bool:
        """Whether its pair has a meeting, in this stage or an earlier one, that it may be about."""
        return any(
            match.stage <= stage.position
            and row.stage in (None, match.stage)
            and row.round in (None, match.plan.round)
            and status in (None, match.state.status)
            for match in self._claims.table_meetings(row)
        )

    def _make_way(self, stage: LiveStage, rows: Sequence[FileMatch]) -> bool:
        """Drop a round that hasn't begun, if the rows pair the whole of it in another way."""
        number = self._event.rounds_in(stage)
        latest = [match for match in self._event.matches_in(stage) if match.plan.round == number]
        if not rows or any(match.state.result or match.state.status is Status.PLAYING for match in latest):
            return False
        pairs = {frozenset(match.state.entrants) for match in latest if match.state.entrants[1:]}
        numbers = first_free_rounds([(self._sides(row), row.round) for row in rows], number)
        given = {frozenset(self._sides(row)) for row, n in zip(rows, numbers, strict=True) if n == number}
        left_out = sum(map(len, pairs)) - sum(map(len, given))
        if not pairs or left_out >= min(map(len, pairs)) or pairs <= given:
            return False
        self._event.drop(set(latest))
        self.rulings.append(_("The file's pairings replace those of round %d.") % number)
        return True

    def _keep_walkovers(self, matches: Sequence[LiveMatch]) -> None:
        """A later round is paired on them, so reinstating someone must no longer reopen them."""
        states = {
            match: replace(match.state, outcome=replace(outcome, by_withdrawal=False))
            for match in matches
            if (outcome := match.state.outcome) and outcome.by_withdrawal
        }
        if states:
            self._event.apply(Edits(states))

    def _note_dates(self, rows: Mapping[LiveMatch, FileMatch]) -> None:
        faults = []
        for match, row in rows.items():
            try:
                self._fitting.note_date(match, row)
            except BadInput as refusal:
                faults.append(row.fault(" ".join(refusal.messages)))
        refuse_rows(FIELD, faults)

    def _give_byes(self, stage: LiveStage) -> None:
        """Give those of the rounds that are paired by now, unless the event has them."""
        if not (own := [bye for bye in self.byes_left if bye.listed.stage == stage.position]):
            return
        matches, last = self._event.matches_in(stage), self._event.rounds_in(stage)
        playing = {(m.plan.round, one) for m in matches if m.state.entrants[1:] for one in m.state.entrants}
        resting = self._fitting.seats(stage) - playing
        stored = queries.sit_outs(self._event.stored.event.pk)
        excused = {(number, entrant) for entrant, at, number, _kind in stored if at == stage.position}
        new = []
        for bye in own:
            entrant, number = self._fitting.ids[name_key(bye.name)], bye.round
            while not bye.listed.round and (number, entrant) in playing:  # counted from the file's start
                number += 1
            if number > last:
                continue
            self.byes_left.remove(bye)
            if (number, entrant) not in (resting if bye.worth is Worth.WIN else resting | excused):
                new.append(replace(bye, round=number))
                about = {"name": bye.name, "round": number}
                self.rulings.append(_("%(name)s has a bye in round %(round)d.") % about)
        self._fitting.give_byes(stage, new)
