"""Adds a file's results to an event that is under way. The same file again changes nothing."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import product
from operator import attrgetter
from typing import TypeAlias

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict
from tournaments.engine.matches import PLAYABLE, Status
from tournaments.engine.names import name_key
from tournaments.engine.paths import EntrantId
from tournaments.engine.scores import Scoreline
from tournaments.exchange.event_export.reading import is_an_export
from tournaments.exchange.near_misses import near_misses
from tournaments.exchange.placing import (
    in_playing_order,
    in_their_stages,
    is_the_round_named,
    without_play_offs,
)
from tournaments.exchange.reading.faults import refuse_rows
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.exchange.redrawing import play_first_legs_at, take_lots
from tournaments.exchange.results_file import FIELD, FileMatch, read_results
from tournaments.models import Event, LogEntry, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.errors import Stale
from tournaments.services.results.recording import Report, checked_scoreline, record_results
from tournaments.store.matches import StoredMatch, load_matches

_Wanted: TypeAlias = Callable[[FileMatch], Hashable]
_Offered: TypeAlias = Callable[[StoredMatch], Iterable[Hashable]]


@dataclass
class Added:
    entered: list[FileMatch] = field(default_factory=list)
    corrected: list[tuple[FileMatch, str]] = field(default_factory=list)  # each with the result it replaces
    unchanged: int = 0
    voided: list[str] = field(default_factory=list)  # each is a match, with the result that it loses
    restored: list[str] = field(default_factory=list)  # and here, with the voided result that returns
    match_ids: dict[int, int] = field(default_factory=dict)  # by row, of those entered or corrected

    @property
    def digest(self) -> str:
        """The same for two uploads only if they change the same matches in the same way."""
        changes = [
            (self.match_ids[row.row], row.home, row.away, row.scoreline, before)
            for row, before in [*((row, "") for row in self.entered), *self.corrected]
        ]
        return sha256(repr([changes, self.voided, self.restored]).encode()).hexdigest()


class ChangedSincePreview(Stale):
    """The file would not do what its preview showed. `added` is what it would do."""

    def __init__(self, added: Added) -> None:
        super().__init__(_("The event's results have changed since the preview. Check the new one."))
        self.added = added


def preview_results(event: Event, source: Source, reading: Reading, *, by: Actor) -> Added:
    """What the file would do, were all its corrections allowed. It stores nothing."""
    rows = _rows_for(event, source, reading)
    with transaction.atomic():
        added = _add(event, rows, by, confirm=True, no_corrections="")
        transaction.set_rollback(True)
    return added


def add_previewed_results(event: Event, source: Source, reading: Reading, digest: str, *, by: Actor) -> Added:
    """Does exactly what the preview with this digest showed, or nothing."""
    rows = _rows_for(event, source, reading)
    with transaction.atomic():
        added = _add(event, rows, by, confirm=True, no_corrections="")
        if added.digest != digest and added.match_ids:
            raise ChangedSincePreview(added)
    return added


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
    rows = _rows_for(event, source, reading)
    with transaction.atomic():
        return _add(event, rows, by, confirm, "" if correct else reading.controls.allow_corrections())


def _rows_for(event: Event, source: Source, reading: Reading) -> list[FileMatch]:
    if is_an_export(source):
        raise source.refusal(_("This is a whole event's export. Load it as a new event."))
    ids = dict(event.entrants.values_list("name_key", "id"))
    stages = [stage.live for stage in event.stages.all()]
    rows = in_their_stages(read_results(source, reading, ids).matches, stages)
    if stages and all(stage.rules.table for stage in stages):
        rows = without_play_offs(rows, reading.notices)
    return in_playing_order(rows)


def _add(event: Event, rows: list[FileMatch], by: Actor, confirm: Confirmation, no_corrections: str) -> Added:
    """In a transaction, which keeps the event locked from the first look at its matches to the last result.

    Corrections are refused if `no_corrections` says how to allow them.
    """
    with changing(event.pk, by=by, role=Role.SCOREKEEPER) as change:
        change.require_typed_results()
        if change.event.status == Event.Status.DRAFT:
            raise Conflict(_("Start the event first."), code="not_started")
    ids = {key: EntrantId(pk) for key, pk in event.entrants.values_list("name_key", "id")}
    _refuse_strangers(event, rows, ids)
    added = _Adder(event, ids, by, confirm).add(rows, no_corrections)
    since = event.history.filter(event_version__gt=change.event.version).order_by("id")
    added.voided = [f"{one.subject}: {one.before}" for one in since.filter(action=LogEntry.Action.VOIDED)]
    added.restored = [f"{one.subject}: {one.after}" for one in since.filter(action=LogEntry.Action.RESTORED)]
    return added


def _refuse_strangers(event: Event, rows: Sequence[FileMatch], ids: Mapping[str, int]) -> None:
    strangers = [(row, name) for row in rows for name in (row.home, row.away) if name_key(name) not in ids]
    faults = [row.fault(_("%s is not in this event.") % name) for row, name in strangers]
    if faults:
        names = [*event.entrants.values_list("name", flat=True), *(name for _row, name in strangers)]
        faults += near_misses(names)
    refuse_rows(FIELD, faults)


class _Adder:
    def __init__(self, event: Event, ids: Mapping[str, EntrantId], by: Actor, confirm: Confirmation) -> None:
        self._event, self._ids, self._by, self._confirm = event, ids, by, confirm
        self._taken: set[int] = set()
        self._rows: list[FileMatch] = []
        self._matches: list[StoredMatch] = []
        self._in_brackets: dict[frozenset[int], list[StoredMatch]] = {}
        self._legs: dict[int, int] = {}  # by row

    def add(self, rows: list[FileMatch], no_corrections: str) -> Added:
        """Each pass enters what has been paired by then. A row is a correction only if nothing else fits."""
        added, self._rows, rules = Added(), rows, [stage.live.rules for stage in self._event.stages.all()]
        self._legs = _legs_of(rows, has_tables=any(one.table for one in rules))
        has_lots = any(one.entry and one.entry.lots for one in rules)
        while any(row.scoreline for row in self._rows):
            if has_lots:  # they are taken as soon as the table is final, and before any row of the bracket
                has_lots = not take_lots(self._event, rows, self._ids, self._by, self._confirm)
            self._look_at_the_event()
            added.unchanged += len(self._claim(self._result_in, _ways_to_tell))
            self._claim(lambda row: None if row.scoreline else True, _if_playable)
            if new := self._claim(_if_played, _if_playable):
                added.entered += new.values()
                added.match_ids |= self._record(new)
            elif changed := self._claim(_if_played, lambda match: [True]):
                before = [(row, self._stored(row, match)) for match, row in changed.items()]
                if no_corrections:
                    message = _("the event has %(result)s. %(how)s")
                    told = ((row, {"result": stored, "how": no_corrections}) for row, stored in before)
                    refuse_rows(FIELD, [row.fault(message % about) for row, about in told])
                added.corrected += before
                added.match_ids |= self._record(changed)
            else:
                unplaced = _("the event has no such match left to play, as it stands.")
                refuse_rows(FIELD, [row.fault(unplaced) for row in self._rows if row.scoreline])
        return added

    def _look_at_the_event(self) -> None:
        matches = load_matches(self._event.matches.filter(status__in=[*PLAYABLE, Status.DONE]))
        self._matches = [m for m in matches if m.id not in self._taken and len(m.state.entrants) == 2]
        self._in_brackets = defaultdict(list)
        for match in self._matches:
            if match.plan.group is None:
                self._in_brackets[frozenset(match.state.entrants)].append(match)

    def _claim(self, wanted: _Wanted, offered: _Offered) -> dict[StoredMatch, FileMatch]:
        """Gives each row the first of its meetings that offers what it wants, unless that is None."""
        shelves: dict[Hashable, deque[StoredMatch]] = defaultdict(deque)
        by_stage = any(row.stage is not None for row in self._rows)
        for match in self._matches:
            for place in _places_of(match, by_stage=by_stage):
                shelves[place].append(match)
                for offer in offered(match):
                    shelves[place, offer].append(match)

        def first(shelf: Hashable) -> StoredMatch | None:
            matches = shelves.get(shelf)
            while matches and matches[0].id in self._taken:
                matches.popleft()
            return matches[0] if matches else None

        claimed, left = {}, []
        for row in self._rows:
            want = wanted(row)
            fitting = [] if want is None else [first((at, want)) for at in self._places_for(row, first)]
            if found := min(filter(None, fitting), key=attrgetter("number"), default=None):
                claimed[found] = row
                self._taken.add(found.id)
            else:
                left.append(row)
        self._rows = left
        return claimed

    def _places_for(self, row: FileMatch, first: Callable[[Hashable], StoredMatch | None]) -> list[Hashable]:
        """Of a pair's meetings, those of the row's stage; and if any are left, of its round or home side."""
        sides = tuple(self._ids[key] for key in row.name_keys)
        pair = frozenset(sides)
        in_brackets: list[Hashable] = [
            (pair, "match", match.id)
            for match in self._in_brackets.get(pair, ())
            if match.id not in self._taken
            and row.in_knockout is not False
            and row.stage in (None, match.stage)
            and is_the_round_named(match.plan, row)
            and self._is_the_leg(row, match)
        ]
        if row.in_knockout:
            return in_brackets
        if first(in_round := (row.stage, pair, "round", row.round)):
            return [in_round]
        if not in_brackets and first((row.stage, sides)):  # a bracket has no home side
            return [(row.stage, sides)]
        return [(row.stage, pair), *in_brackets]

    def _is_the_leg(self, row: FileMatch, match: StoredMatch) -> bool:
        """Unless the file shows which leg it is, the ground does, once the first has been played."""
        if match.plan.leg is None or row.row in self._legs:
            return match.plan.leg in (None, self._legs.get(row.row))
        return (match.plan.leg == 1 and not match.state.result) or self._is_same_way_round(row, match)

    def _is_same_way_round(self, row: FileMatch, match: StoredMatch) -> bool:
        return match.state.entrants[0] == self._ids[row.name_keys[0]]

    def _turned(self, scoreline: Scoreline, row: FileMatch, match: StoredMatch) -> Scoreline:
        return scoreline if self._is_same_way_round(row, match) else scoreline.swapped()

    def _stored(self, row: FileMatch, match: StoredMatch) -> str:
        assert match.state.outcome
        return str(self._turned(match.state.outcome.scoreline, row, match))

    def _result_in(self, row: FileMatch) -> Hashable:
        if not (scoreline := row.scoreline):
            return None
        return self._ids[row.name_keys[0]], _figures(scoreline), scoreline.extra_time, scoreline.games

    def _at_their_grounds(self, rows: Mapping[StoredMatch, FileMatch]) -> Mapping[StoredMatch, FileMatch]:
        """Turn round each tie whose first leg is entered at the other ground."""
        turned = {
            match.state.entrants[::-1]
            for match, row in rows.items()
            if match.plan.leg == 1 and not self._is_same_way_round(row, match)
        }
        if not turned:
            return rows
        play_first_legs_at(self._event, turned, self._by, self._confirm)
        fresh = {match.id: match for match in load_matches(self._event.matches.exclude(leg=None))}
        return {fresh.get(match.id, match): row for match, row in rows.items()}

    def _record(self, rows: Mapping[StoredMatch, FileMatch]) -> dict[int, int]:
        """Returns each row's match."""
        reports, faults = {}, []
        rows = self._at_their_grounds(rows)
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
        return {row.row: match.id for match, row in rows.items()}


def _legs_of(rows: Sequence[FileMatch], *, has_tables: bool) -> dict[int, int]:
    """Return, by row, the leg that it names, or that it is as one of a pair's two knockout rows."""
    ties = defaultdict(list)
    for row in (row for row in rows if row.in_knockout or (row.in_knockout is None and not has_tables)):
        ties[row.pair, row.stage].append(row.row)
    in_order = {number: leg for tie in ties.values() if len(tie) == 2 for leg, number in enumerate(tie, 1)}
    return in_order | {row.row: row.leg for row in rows if row.leg}


def _places_of(match: StoredMatch, *, by_stage: bool) -> list[Hashable]:
    """What a row can find it by, without going through all the meetings of its pair."""
    pair = frozenset(match.state.entrants)
    if match.plan.group is None:
        return [(pair, "match", match.id)]
    return [
        place
        for stage in ((None, match.stage) if by_stage else (None,))
        for place in ((stage, pair), (stage, match.state.entrants), (stage, pair, "round", match.plan.round))
    ]


def _ways_to_tell(match: StoredMatch) -> Iterator[Hashable]:
    """What a file has no column for, such as extra time or a game's details, is no difference."""
    if outcome := match.state.outcome:
        for home, told in zip(
            match.state.entrants, (outcome.scoreline, outcome.scoreline.swapped()), strict=True
        ):
            yield from product([home], [_figures(told)], {False, told.extra_time}, {(), told.games})


def _figures(scoreline: Scoreline) -> Hashable:
    return tuple((line.score, line.penalties, line.forfeit) for line in scoreline.lines)


def _if_playable(match: StoredMatch) -> list[bool]:
    return [True] if match.state.status in PLAYABLE else []


def _if_played(row: FileMatch) -> bool | None:
    return True if row.scoreline else None
