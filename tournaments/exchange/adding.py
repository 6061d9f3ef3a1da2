"""Adds a file's results to an event that is under way. The same file again changes nothing."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils.translation import gettext as _

from games.core.errors import BadInput, Conflict
from tournaments.board.matches import StoredMatch, load_matches
from tournaments.engine.names import name_key
from tournaments.engine.resolver import PLAYABLE, Status
from tournaments.engine.scores import Scoreline
from tournaments.exchange.entering import is_the_round_named
from tournaments.exchange.event_export.reading import is_an_export
from tournaments.exchange.layout import in_playing_order
from tournaments.exchange.near_misses import near_misses
from tournaments.exchange.reading.faults import refuse_rows
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.exchange.results_file import FIELD, FileMatch, read_results
from tournaments.models import Event, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.results import Report, checked_scoreline, record_results


@dataclass
class Added:
    entered: list[FileMatch] = field(default_factory=list)
    corrected: list[tuple[FileMatch, str]] = field(default_factory=list)  # each with the result it replaces
    unchanged: int = 0


def add_results(
    event: Event,
    source: Source,
    reading: Reading,
    *,
    by: Actor,
    correct: bool = False,
    confirm: Confirmation = False,
) -> Added:
    """A row that differs from a stored result is refused, unless it is to `correct` it."""
    if is_an_export(source):
        raise source.refusal(_("This is a whole event's export. Load it as a new event."))
    ids = dict(event.entrants.values_list("name_key", "id"))
    rows = read_results(source, reading, ids).matches
    _refuse_strangers(event, rows, ids)
    # The event stays locked from the first look at its matches to the last result.
    with transaction.atomic():
        with changing(event.pk, by=by, role=Role.SCOREKEEPER) as change:
            change.require_typed_results()
            if change.event.status == Event.Status.DRAFT:
                raise Conflict(_("Start the event first."), code="not_started")
        return _Adder(event, ids, by, confirm).add(in_playing_order(rows), correct=correct)


def _refuse_strangers(event: Event, rows: Sequence[FileMatch], ids: Mapping[str, int]) -> None:
    strangers = [(row, name) for row in rows for name in (row.home, row.away) if name_key(name) not in ids]
    faults = [row.fault(_("%s is not in this event.") % name) for row, name in strangers]
    if faults:
        names = [*event.entrants.values_list("name", flat=True), *(name for _row, name in strangers)]
        faults += near_misses(names)
    refuse_rows(FIELD, faults)


class _Adder:
    def __init__(self, event: Event, ids: Mapping[str, int], by: Actor, confirm: Confirmation) -> None:
        self._event, self._ids, self._by, self._confirm = event, ids, by, confirm
        self._taken: set[int] = set()
        self._rows: list[FileMatch] = []
        self._meetings: dict[frozenset[int], list[StoredMatch]] = {}

    def add(self, rows: list[FileMatch], *, correct: bool) -> Added:
        """Each pass enters what has been paired by then. A row is a correction only if nothing else fits."""
        added, self._rows = Added(), rows
        while any(row.scoreline for row in self._rows):
            self._look_at_the_event()
            added.unchanged += len(self._claim(self._says_the_same))
            self._claim(lambda row, match: not row.scoreline and match.state.status in PLAYABLE)
            if new := self._claim(lambda row, match: bool(row.scoreline) and match.state.status in PLAYABLE):
                added.entered += self._record(new)
            elif changed := self._claim(lambda row, match: bool(row.scoreline)):
                before = [(row, self._stored(row, match)) for match, row in changed.items()]
                if not correct:
                    message = _("the event has %s. To replace that, allow corrections.")
                    refuse_rows(FIELD, [row.fault(message % stored) for row, stored in before])
                added.corrected += before
                self._record(changed)
            else:
                unplaced = _("the event has no such match left to play, as it stands.")
                refuse_rows(FIELD, [row.fault(unplaced) for row in self._rows if row.scoreline])
        return added

    def _look_at_the_event(self) -> None:
        self._meetings = defaultdict(list)
        for match in load_matches(self._event.matches.filter(status__in=[*PLAYABLE, Status.DONE])):
            self._meetings[frozenset(match.state.entrants)].append(match)

    def _claim(self, fits: Callable[[FileMatch, StoredMatch], bool]) -> dict[StoredMatch, FileMatch]:
        claimed, left = {}, []
        for row in self._rows:
            if match := next((match for match in self._candidates(row) if fits(row, match)), None):
                claimed[match] = row
                self._taken.add(match.id)
            else:
                left.append(row)
        self._rows = left
        return claimed

    def _candidates(self, row: FileMatch) -> list[StoredMatch]:
        """Of a pair's meetings, those of the row's stage; and if any are, of its round or home side."""
        meetings = [
            match
            for match in self._meetings.get(frozenset(self._ids[key] for key in row.name_keys), ())
            if match.id not in self._taken
            and row.in_knockout in (None, match.plan.group is None)
            and is_the_round_named(match.plan, row)
        ]
        in_round = [m for m in meetings if m.plan.group is not None and m.plan.round == row.round]
        if in_round or any(match.plan.group is None for match in meetings):  # a bracket has no home side
            return in_round or meetings
        return [match for match in meetings if self._is_same_way_round(row, match)] or meetings

    def _is_same_way_round(self, row: FileMatch, match: StoredMatch) -> bool:
        return match.state.entrants[0] == self._ids[row.name_keys[0]]

    def _turned(self, scoreline: Scoreline, row: FileMatch, match: StoredMatch) -> Scoreline:
        return scoreline if self._is_same_way_round(row, match) else scoreline.swapped()

    def _stored(self, row: FileMatch, match: StoredMatch) -> str:
        assert match.state.outcome
        return str(self._turned(match.state.outcome.scoreline, row, match))

    def _says_the_same(self, row: FileMatch, match: StoredMatch) -> bool:
        """What a file has no column for, such as a game's details, is no difference."""
        if not (row.scoreline and match.state.outcome):
            return False
        stored = self._turned(match.state.outcome.scoreline, row, match)
        return (
            tuple(replace(line, place=None) for line in stored.bare.lines) == row.scoreline.lines
            and row.scoreline.extra_time <= stored.extra_time
            and row.scoreline.games in ((), stored.games)
        )

    def _record(self, rows: Mapping[StoredMatch, FileMatch]) -> list[FileMatch]:
        reports, faults = {}, []
        with changing(self._event.pk, by=self._by, role=Role.SCOREKEEPER) as change:
            for match, row in rows.items():
                assert row.scoreline
                reports[match.id] = Report(self._turned(row.scoreline, row, match), match.version)
                try:
                    checked_scoreline(change, match, reports[match.id].scoreline)
                except BadInput as refusal:
                    faults.append(row.fault(" ".join(refusal.messages)))
        refuse_rows(FIELD, faults)
        record_results(self._event.pk, reports, by=self._by, confirm=self._confirm)
        return list(rows.values())
