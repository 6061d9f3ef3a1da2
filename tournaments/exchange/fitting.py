"""Makes an event in memory fit a file's rows: its ties, its lots, and the rounds that the rows pair."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time
from decimal import Decimal
from itertools import count, pairwise
from operator import itemgetter

from django.utils.translation import gettext as _

from tournaments.engine.advancing import Edits
from tournaments.engine.clock import moment_of
from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.fixtures import check_match_count, first_free_rounds
from tournaments.engine.implied_orders import Meeting, Order, implied_orders, verdict_for
from tournaments.engine.matches import LiveMatch, MatchState, Outcome
from tournaments.engine.names import name_key
from tournaments.engine.pairing.notes import Note
from tournaments.engine.pairing.stage import round_plans
from tournaments.engine.paths import BYE, EntrantId
from tournaments.engine.qualification import Tie
from tournaments.engine.scores import Scoreline
from tournaments.engine.seating.rounds import Pod
from tournaments.engine.stages.entry import lot_for_upper_half
from tournaments.engine.view import EventView
from tournaments.exchange.file_matches import FIELD, FileBye, FileMatch
from tournaments.exchange.placing import by_round_reached, may_be_in, meetings, meets_once
from tournaments.exchange.reading.byes import Worth
from tournaments.exchange.reading.faults import refuse_rows
from tournaments.exchange.reseating import reseat
from tournaments.models import SitOut
from tournaments.services.events.played import Absent, Adjusted, Played, Settled
from tournaments.store.matches import Slot


def rows_for(stage: LiveStage, rows: Iterable[FileMatch]) -> list[FileMatch]:
    return [row for row in rows if may_be_in(row, stage.position, stage)]


def turned_round(match: LiveMatch) -> MatchState:
    """Swap its paths, and return the state to apply."""
    match.plan = replace(match.plan, sources=match.plan.sources[::-1])
    return replace(match.state, occupants=match.state.occupants[::-1])


class Fitting:
    """It serves a new event and a running one alike, and notes in `played` what it rules."""

    def __init__(self, played: Played, time_zone: str) -> None:
        self._played, self._event, self._time_zone = played, played.event, time_zone
        self.ids = {name_key(entry.name): entry.id for entry in played.event.entrants().values()}

    def sides(self, row: FileMatch) -> tuple[EntrantId, ...]:
        return tuple(map(self.ids.__getitem__, row.name_keys))

    def checked(self, stage: LiveStage, match: LiveMatch, row: FileMatch) -> Scoreline:
        """Return a table's result complete and in the order of the match's sides, or refuse it."""
        seen = row.scoreline and Outcome(self.sides(row), row.scoreline).seen_from(match.state.occupants)
        assert seen
        return stage.checked(match, seen.scoreline, EventView(self._event).departures(stage).gone)

    def adjust(self, stage: LiveStage, entrant: EntrantId, points: Decimal, reason: str) -> None:
        totals = self._event.points[stage.position]
        totals[entrant] = totals.get(entrant, 0) + float(points)
        self._played.adjustments.append(Adjusted(stage.position, entrant, points, reason))

    def note_date(self, match: LiveMatch, row: FileMatch) -> None:
        if isinstance(row.when, datetime):
            self._played.slots[match] = Slot(starts_at=moment_of(row.when, self._time_zone, "date"))
        elif row.when:  # in UTC, so that the day stays the same when the event's zone changes
            starts_at = datetime.combine(row.when, time.min, UTC)
            self._played.slots[match] = Slot(starts_at=starts_at, date_only=True)

    # Ties and lots

    def settle_ties(self, stage: LiveStage, rows: Sequence[FileMatch]) -> None:
        """Settle those of the tables that feed it, to fit all the stages that can be filled by now."""
        event = self._event
        for source in (event.stages[at] for at in (stage.rules.entry.sources if stage.rules.entry else ())):
            view = EventView(event)
            if not (rows and any(tie.blocking for tie in source.kind.ties(view, source))):
                continue
            later = {
                taker: self._meetings(taker, rows_for(taker, rows))
                for taker, _intake in view.takers_from(source)
                if taker.rules.entry and max(taker.rules.entry.sources) < stage.position
            }
            self._decide(source, implied_orders(event, source, later))
            # Berths are filled all at once, so any row of the stage needs the ties that no row shows, too.
            has_begun = any(
                row.stage is not None or stage is event.stages[-1] for row in rows_for(stage, rows)
            )
            while has_begun and stage.has_berths and (ties := self._ties_before(stage, source)):
                self._decide(source, [([[entrant] for entrant in tie.entrants], False) for tie in ties])

    def _meetings(self, stage: LiveStage, rows: Sequence[FileMatch]) -> list[Meeting]:
        """Return those that the stage has decided, and then those of the rows."""
        matches = self._event.matches_in(stage)
        if stage.kind.takes_tables:
            tables = [*(one.state.entrants for one in matches if one.state.result), *map(self.sides, rows)]
            return [Meeting(one, other, None) for table in tables for one, other in pairwise(table)]
        decided = [
            Meeting(sides[0], sides[1], match.state.winner)
            for match in matches
            if match.state.winner and match.plan.leg != 1 and len(sides := match.state.entrants) == 2
        ]
        as_ties = meets_once(stage, (match.plan for match in matches))
        return decided + meetings(rows, self.ids, as_ties=as_ties, away_goals=stage.rules.away_goals)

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
        if orders:
            self._event.decide(stage, *(verdict_for(order) for order, _certain in orders))

    def take_lots(self, stage: LiveStage, upper_half: Sequence[Qualifier]) -> None:
        """The event then has another object for the stage."""
        entry = stage.rules.entry
        assert entry
        given = dict(lot_for_upper_half(one.seed, "file") for one in upper_half)
        lots = tuple(given.get(index, lot) for index, lot in enumerate(entry.lots))
        rules = stage.rules.model_copy(update={"entry": entry.model_copy(update={"lots": lots})})
        self._event.stages = [
            replace(one, rules=rules) if one is stage else one for one in self._event.stages
        ]
        self._event.apply(Edits(tables_moved=True))
        self._played.upper_half += [one.entrant for one in upper_half]

    # Rounds

    def members(self, stage: LiveStage) -> set[EntrantId]:
        return {entrant for own in EventView(self._event).members(stage).values() for entrant in own}

    def seats(self, stage: LiveStage) -> set[tuple[int, EntrantId]]:
        """Return each round with each entrant who has a match or a bye in it."""
        return {(m.plan.round, one) for m in self._event.matches_in(stage) for one in m.state.entrants}

    def pair_rounds(self, stage: LiveStage, rows: Sequence[FileMatch]) -> dict[LiveMatch, FileMatch]:
        """Add a match for each row that belongs to a round that is still to pair, and return them."""
        if not (rows and (open_rounds := stage.kind.rounds_to_pair(EventView(self._event), stage))):
            return {}
        members, taken, last = self.members(stage), self.seats(stage), open_rounds[-1]
        own = sorted((r for r in rows if members.issuperset(self.sides(r))), key=lambda row: not row.round)
        busy = [((one,), number) for number, one in taken if number in open_rounds]
        numbers = first_free_rounds([*((self.sides(r), r.round) for r in own), *busy], open_rounds.start)
        most = stage.rules.seating.seats if stage.rules.seating else 2
        rounds, seated, faults = defaultdict(list), Counter[object](), []
        begun = {number for number, _entrant in taken}
        for number, row in sorted(zip(numbers, own, strict=False), key=itemgetter(0)):
            seats = [(number, one) for one in self.sides(row)]
            if number < open_rounds.start or not taken.isdisjoint(seats):
                continue
            if number > last and row.stage is None:
                continue  # it may be a later stage's
            seated.update(seats)
            if number > last:
                about = {"stage": stage.name, "rounds": last}
                faults.append(row.fault(_("“%(stage)s” has only %(rounds)d rounds.") % about))
            elif len(seats) > most:
                faults.append(row.fault(_("A table has only %d seats. Raise the option seats.") % most))
            elif twice := [name for name, seat in zip(row.names, seats, strict=True) if seated[seat] > 1]:
                message = _("%(name)s plays twice in round %(round)d.")
                faults.append(row.fault(message % {"name": twice[0], "round": number}))
            elif number > 1 and number - 1 not in rounds and number - 1 not in begun:
                faults.append(row.fault(_("Round %d has no matches, though a later one has.") % (number - 1)))
            rounds[number].append(row)
        refuse_rows(FIELD, faults)
        pairings = {n: [Pod(self.sides(row)) for row in listed] for n, listed in rounds.items()}
        added = self._add_pairings(stage, pairings, {n: [r.table for r in own] for n, own in rounds.items()})
        return dict(zip(added, (row for listed in rounds.values() for row in listed), strict=True))

    def _add_pairings(
        self,
        stage: LiveStage,
        rounds: Mapping[int, Sequence[Pod]],
        tables: Mapping[int, Sequence[int | None]],
    ) -> list[LiveMatch]:
        """They keep the file's numbers for their tables, if each has its own."""
        view, last = EventView(self._event), Counter[int]()  # by round, the number that ends its last key
        for plan in (one.plan for one in self._event.matches_in(stage) if one.plan.round in rounds):
            last[plan.round] = max(last[plan.round], int(plan.key.rpartition("-")[2]))
        plans = []
        for n, own in rounds.items():
            given = list(dict.fromkeys(one for one in tables.get(n, ()) if one and one > last[n]))
            plans += round_plans(view, stage, n, own, given if len(given) == len(own) else count(last[n] + 1))
        check_match_count(len(self._event.matches) + len(plans))
        return self._event.add_round(stage, plans) if plans else []

    def seat_heats(
        self, stage: LiveStage, rows: Iterable[FileMatch], kept: Collection[LiveMatch], *, whole: bool
    ) -> list[LiveMatch]:
        """Return the heats that were changed to fit the rows. A club's needn't follow Cupboard's paths."""
        if not stage.kind.takes_tables or stage.kind.pairer:
            return []
        tables = list(map(self.sides, by_round_reached(rows_for(stage, rows))))
        return reseat(self._event, stage, tables, kept, whole=whole)

    def give_byes(self, stage: LiveStage, byes: Sequence[FileBye]) -> None:
        if not byes:
            return
        members, seated = self.members(stage), self.seats(stage)
        rounds, won, faults = {number for number, _entrant in seated}, defaultdict(list), []
        to_come = range(max(rounds, default=0) + 1, stage.rules.paired_rounds + 1)
        for bye in byes:
            entrant = self.ids[name_key(bye.name)]
            is_to_come = bye.is_requested and bye.round in to_come
            if entrant not in members:
                faults.append(bye.listed.placed(_("%s did not qualify.") % bye.name))
            elif (bye.round, entrant) in seated or not (bye.round in rounds or is_to_come):
                message = _("%(name)s has a bye in round %(round)d, but plays in it, or nobody does.")
                faults.append(bye.listed.placed(message % {"name": bye.name, "round": bye.round}))
            seated.add((bye.round, entrant))
            if bye.worth is Worth.WIN and not is_to_come:
                won[bye.round].append(Pod((entrant, BYE), (Note.AWARDED_BYE,) if bye.is_requested else ()))
            if bye.worth is not Worth.WIN or bye.is_requested:
                self._sit_out(stage, entrant, bye)
        refuse_rows(FIELD, faults)
        self._played.byes += self._add_pairings(stage, won, {})

    def _sit_out(self, stage: LiveStage, entrant: EntrantId, bye: FileBye) -> None:
        assert stage.rules.table
        kind = SitOut.Kind.BYE if bye.worth is Worth.WIN else SitOut.Kind.ABSENCE
        if bye.worth is Worth.DRAW and stage.rules.sport and stage.kind.takes_half_byes(stage.rules):
            kind = SitOut.Kind.HALF_BYE
            self._event.halves[stage.position].add((entrant, bye.round))
        elif bye.worth is Worth.DRAW and (points := Decimal(f"{stage.rules.table.points.draw:.2f}")):
            self.adjust(stage, entrant, points, _("A bye in round %d, scored as a draw") % bye.round)
        self._played.absences.append(Absent(stage.position, entrant, bye.round, kind))
