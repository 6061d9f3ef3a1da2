"""Enters a file's rows into the event that was made for them, through the ordinary services."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import TypeAlias

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.board.one_match import read_match
from tournaments.engine.clock import moment_of
from tournaments.engine.hindsight import implied_orders
from tournaments.engine.knockout import THIRD_PLACE_KEY
from tournaments.engine.matches import OPEN, PLAYABLE
from tournaments.engine.names import name_key
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import MatchPlan
from tournaments.engine.scores import check_scoreline
from tournaments.engine.view import EventView
from tournaments.exchange.entrant_list import ListedEntrant
from tournaments.exchange.layout import Layout, in_playing_order, meetings
from tournaments.exchange.reading.byes import Worth
from tournaments.exchange.reading.faults import refuse_rows, row_fault
from tournaments.exchange.reading.rounds import THIRD_PLACE
from tournaments.exchange.results_file import FIELD, FileBye, FileMatch
from tournaments.hosts.catalogue import find_format
from tournaments.models import Decision, Event, Match
from tournaments.services.actors import Actor
from tournaments.services.events.finishing import finish_now
from tournaments.services.events.importing import note_absences
from tournaments.services.pairing.rounds import give_byes
from tournaments.services.results.adjustments import adjust_points
from tournaments.services.results.recording import Report, record_results
from tournaments.services.results.ties import settle_tie
from tournaments.services.scheduling.dates import set_dates
from tournaments.store.event import StoredEvent
from tournaments.store.matches import StoredMatch, load_matches

Progress: TypeAlias = Callable[[int, int], None]  # how many rows are entered, and of how many

_MOST_STEPS, _SMALLEST_STEP = 10, 1000
_SEMI_FINALISTS = 4


def enter_rows(
    event: Event, layout: Layout, listed: Sequence[ListedEntrant], by: Actor, progress: Progress
) -> None:
    _Loader(event, by, lambda done: progress(done, len(layout.fixtures) + len(layout.knockout))).enter(
        layout, listed
    )


def is_the_round_named(plan: MatchPlan, row: FileMatch) -> bool:
    if row.last_of is None or plan.group is not None or plan.bracket:
        return True
    return row.last_of == (THIRD_PLACE if plan.key == THIRD_PLACE_KEY else plan.assured_place)


def _latest_match(entrant: EntrantId) -> Match | None:
    return Match.objects.filter(group=None, sides__entrant=entrant).last()


class _Loader:
    def __init__(self, event: Event, by: Actor, progress: Callable[[int], None]) -> None:
        self._event, self._by = event, by
        self._progress, self._entered = progress, 0
        self._ids = {key: EntrantId(pk) for key, pk in event.entrants.values_list("name_key", "id")}
        self._dates: dict[int, date] = {}
        self._stages = [row.live for row in event.stages.all()]

    def enter(self, layout: Layout, listed: Sequence[ListedEntrant]) -> None:
        self._adjust_points(listed)
        matches = {match.plan.key: match for match in load_matches(self._event.matches.exclude(group=None))}
        if layout.byes:
            self._give_byes(layout.byes, matches.values())
        self._enter_rows({matches[fixture.key]: row for fixture, row in layout.fixtures.items()})
        if layout.knockout:
            self._settle_ties_as_played(layout.knockout)
            self._enter_knockout(in_playing_order(layout.knockout))
        set_dates(self._event.pk, self._dates, by=self._by)
        if layout.ends_with_cancelled_matches:
            finish_now(self._event.pk, by=self._by)

    def _give_byes(self, byes: Sequence[FileBye], matches: Collection[StoredMatch]) -> None:
        rounds = {match.plan.round for match in matches}
        seated = {(match.plan.round, entrant) for match in matches for entrant in match.state.entrants}
        seats, faults = [(bye.round, self._ids[name_key(bye.name)]) for bye in byes], []
        for bye, seat in zip(byes, seats, strict=True):
            if seat in seated or bye.round not in rounds:
                message = _("%(name)s has a bye in round %(round)d, but plays in it, or nobody does.")
                faults.append(row_fault(bye.row, message % {"name": bye.name, "round": bye.round}))
            seated.add(seat)
        refuse_rows(FIELD, faults)
        worths = dict(zip(seats, (bye.worth for bye in byes), strict=True))
        if won := [seat for seat in seats if worths[seat] is Worth.WIN]:
            give_byes(self._event.pk, won, by=self._by)
        note_absences(self._event.pk, [seat for seat in seats if worths[seat] is not Worth.WIN], by=self._by)
        table = next(stage.rules.table for stage in self._stages if stage.rules.table)
        if points := Decimal(f"{table.points.draw:.2f}"):
            for number, entrant in (seat for seat in seats if worths[seat] is Worth.DRAW):
                reason = _("A bye in round %d, scored as a draw") % number
                adjust_points(self._event.pk, entrant, points, reason, by=self._by)

    def _adjust_points(self, listed: Sequence[ListedEntrant]) -> None:
        for item in listed:
            if item.adjustment:
                entrant = self._ids[name_key(item.entrant.name)]
                try:
                    adjust_points(
                        self._event.pk, entrant, item.adjustment, _("From the entrants file"), by=self._by
                    )
                except BadInput as refusal:
                    raise BadInput({"entrants": row_fault(item.row, refusal.detail)}) from refusal

    def _enter_rows(self, rows: Mapping[StoredMatch, FileMatch]) -> None:
        reports, faults = {}, []
        for match, row in rows.items():
            try:
                if isinstance(row.when, datetime):
                    self._dates[match.id] = moment_of(row.when, self._event.time_zone, "date")
                elif row.when:
                    self._dates[match.id] = row.when
            except BadInput as refusal:
                faults.append(row.fault(" ".join(refusal.messages)))
            if not is_the_round_named(match.plan, row):
                faults.append(
                    row.fault(_("the bracket has them meet in another round: %s.") % match.plan.label)
                )
            elif row.scoreline:
                try:
                    check_scoreline(
                        row.scoreline, self._stages[match.stage].terms_of(match.plan, match.state)
                    )
                except BadInput as refusal:
                    misplaced = row.in_knockout and match.plan.group is not None
                    hint = [_("For a knockout, choose a format that has one.")] if misplaced else []
                    faults.append(row.fault(" ".join([*refusal.messages, *hint])))
                same_way_round = match.state.entrants[0] == self._ids[row.name_keys[0]]
                reports[match.id] = Report(
                    row.scoreline if same_way_round else row.scoreline.swapped(), match.version
                )
        refuse_rows(FIELD, faults)
        # Each step ranks the tables again, so a long file takes no more steps than a short one.
        pairs, size = list(reports.items()), max(_SMALLEST_STEP, -(-len(reports) // _MOST_STEPS))
        for start in range(0, len(pairs), size):
            self._progress(self._entered + start)
            record_results(self._event.pk, dict(pairs[start : start + size]), by=self._by)
        self._entered += len(rows)

    def _settle_ties_as_played(self, rows: Sequence[FileMatch]) -> None:
        view = EventView(StoredEvent(self._event))
        for stage in self._stages:
            if stage.rules.table and any(view.takers_from(stage)):
                bracket = [match.plan for match in load_matches(self._event.matches.filter(group=None))]
                tables = view.tables(stage)
                for order, certain in implied_orders(tables, bracket, meetings(rows, self._ids)):
                    reason = (
                        _("taken from the file") if certain else _("one of several orders that fit the file")
                    )
                    settle_tie(self._event.pk, order, reason, by=self._by, kind=Decision.Kind.FILE)

    def _enter_knockout(self, rows: Sequence[FileMatch]) -> None:
        """Each pass enters the rows that the resolver has paired by then."""
        taken: set[int] = set()
        while rows:
            playable = load_matches(self._event.matches.filter(group=None, status__in=PLAYABLE))
            paired = {frozenset(match.state.entrants): match for match in playable if match.id not in taken}
            placed, waiting = {}, []
            for row in rows:
                if match := paired.pop(frozenset(self._ids[key] for key in row.name_keys), None):
                    placed[match] = row
                else:
                    waiting.append(row)
            if not placed:
                # Later rows are stuck only because of the earliest, so it alone is named.
                raise BadInput({FIELD: waiting[0].fault(self._why_not_paired(waiting[0]))})
            self._enter_rows(placed)
            taken.update(match.id for match in placed)
            rows = waiting

    def _why_not_paired(self, row: FileMatch) -> str:
        unplayed = self._event.matches.exclude(group=None).filter(status__in=OPEN).count()
        if unplayed:
            return _("the bracket has no such match while %d of the group matches have no result.") % unplayed
        if self._would_be_for_third_place(row):
            return _("both lost a semi-final. Turn on the format's third-place match (third_place).")
        whereabouts = [self._whereabouts(name) for name in (row.home, row.away)]
        return _("the bracket has no such match. %s") % " ".join(whereabouts)

    def _would_be_for_third_place(self, row: FileMatch) -> bool:
        if "third_place" not in find_format(self._event.format).options.model_fields:
            return False
        ended = {match for key in row.name_keys if (match := _latest_match(self._ids[key]))}
        return len(ended) == 2 and all(
            match.status not in OPEN and match.assured_place == _SEMI_FINALISTS for match in ended
        )

    def _whereabouts(self, name: str) -> str:
        entrant = self._ids[name_key(name)]
        latest = _latest_match(entrant)
        if latest is None:
            return _("%s did not qualify.") % name
        if latest.status not in OPEN:
            return _("%(name)s has no match after the one in: %(label)s.") % {
                "name": name,
                "label": latest.label,
            }
        other = next(side for side in read_match(latest.pk)["sides"] if side["entrant"] != entrant)
        message = _("%(name)s's next opponent is %(other)s (%(label)s).")
        return message % {"name": name, "other": other["name"] or other["source"], "label": latest.label}
