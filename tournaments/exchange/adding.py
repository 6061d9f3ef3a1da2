"""Adds a file's results to an event that is under way. The same file again changes nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.errors import Conflict
from common.text import in_one_language
from tournaments.engine.names import name_key
from tournaments.exchange.collecting import without_collecting
from tournaments.exchange.continuing import Continuation
from tournaments.exchange.event_export.reading import is_an_export
from tournaments.exchange.file_matches import FIELD, FileBye, FileMatch
from tournaments.exchange.layout import kinds_in
from tournaments.exchange.near_misses import near_misses
from tournaments.exchange.other_sports import telling_of_another_sport
from tournaments.exchange.placing import byes_that_score, in_playing_order, in_their_stages, without_play_offs
from tournaments.exchange.reading.faults import refuse_rows
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.exchange.results_file import read_results
from tournaments.exchange.sport_options import terms_in, with_scores_from_sets
from tournaments.exchange.trf_file import TrfFile, is_a_trf
from tournaments.hosts.catalogue import hosting_of
from tournaments.models import Event, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.errors import Forbidden, NotFound, Stale
from tournaments.services.events.played_on import PlayedOn
from tournaments.services.results.saving import describe_match
from tournaments.store.event import StoredEvent
from tournaments.store.snapshot import snapshot
from tournaments.store.working_copy import WorkingCopy

MOST_NAMED = 12


class Correction(NamedTuple):
    row: FileMatch
    before: str  # the result that it replaces
    match: str  # in words


@dataclass(frozen=True)
class Added:
    entered: list[FileMatch]
    corrected: list[Correction]
    unchanged: int
    voided: list[str]  # each is a match, with the result that it loses
    restored: list[str]  # and here, with the voided result that returns
    rulings: list[str]  # rounds paired, ties settled and the like, in words
    digest: str  # the same for two uploads only if they change the same matches in the same way

    @property
    def changes_anything(self) -> bool:
        return bool(self.entered or self.corrected or self.rulings)

    @property
    def changed_matches(self) -> list[str]:
        """Name the first few whose results are replaced, and say how many more there are."""
        message = _("%(match)s: %(sides)s, from %(before)s to %(after)s (row %(row)d)")
        named = [
            message
            % {
                "match": match,
                "sides": row.title,
                "before": before,
                "after": row.result,
                "row": row.row,
            }
            for row, before, match in self.corrected[:MOST_NAMED]
        ]
        return first_few(named, len(self.corrected))


def first_few(lines: Sequence[str], count: int | None = None) -> list[str]:
    more = (len(lines) if count is None else count) - MOST_NAMED
    return [*lines[:MOST_NAMED], *([_("And %d more.") % more] if more > 0 else [])]


class ChangedSincePreview(Stale):
    """The file would not do what its preview showed. `added` is what it would do."""

    def __init__(self, added: Added) -> None:
        super().__init__(_("The event's results have changed since the preview. Check the new one."))
        self.added = added


@without_collecting()
def preview_results(event: Event, source: Source, reading: Reading, *, by: Actor) -> Added:
    """What the file would do, were all its corrections allowed. It stores and locks nothing."""
    with telling_of_another_sport(reading):
        upload = _Upload(event, source, reading, by)
        upload.work_out()
        return upload.reported()


@without_collecting()
def add_previewed_results(event: Event, source: Source, reading: Reading, digest: str, *, by: Actor) -> Added:
    """Does exactly what the preview with this digest showed, or nothing."""
    with telling_of_another_sport(reading):
        return _Upload(event, source, reading, by, digest=digest).store(confirm=True)


@without_collecting()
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
    no_corrections = "" if correct else reading.controls.allow_corrections()
    with telling_of_another_sport(reading):
        return _Upload(event, source, reading, by, no_corrections=no_corrections).store(confirm)


class _Upload:
    """Corrections are refused if `no_corrections` says how to allow them."""

    def __init__(
        self,
        event: Event,
        source: Source,
        reading: Reading,
        by: Actor,
        *,
        no_corrections: str = "",
        digest: str | None = None,
    ) -> None:
        by.require(event, Role.SCOREKEEPER)
        if is_an_export(source):
            raise source.refusal(_("This is a whole event's export. Load it as a new event."))
        self._event_id, self._reading, self._by = event.pk, reading, by
        self._no_corrections, self._digest = no_corrections, digest
        known = set(event.entrants.values_list("name_key", flat=True))
        kinds = kinds_in(event.format, event.options)
        if is_a_trf(source):
            self._file = TrfFile(source, reading).results_for(event.options)
        else:
            terms = terms_in(event.format, event.options)
            found = read_results(source, reading, known, with_byes=True, kinds=kinds, terms=terms)
            self._file = with_scores_from_sets(found, terms)

    @in_one_language()
    def work_out(self) -> None:
        with snapshot():
            if (event := Event.objects.filter(pk=self._event_id).first()) is None:
                raise NotFound
            stored, notices = StoredEvent(event), list[str]()
            hosting_of(event).mode.check_takes_results()
            if event.status == Event.Status.DRAFT:
                raise Conflict(_("Start the event first."), code="not_started")
            rows = in_their_stages(self._file.matches, stored.stages)
            if all(stage.rules.table for stage in stored.stages):
                rows = without_play_offs(rows, notices)
            rows, names = in_playing_order(rows), [entry.name for entry in stored.entrants().values()]
            keys = set(map(name_key, names))
            _refuse_strangers(rows, names, keys)
            byes = [b for b in byes_that_score(self._file.byes, stored.stages) if name_key(b.name) in keys]
            copy, organises = WorkingCopy.of(stored), self._by.may(event, Role.ORGANISER)
            done = Continuation(copy, rows, byes if organises else ())
            done.play(self._no_corrections, heeds_fixtures=organises)
        if done.rulings and not organises:
            raise Forbidden(_("Only an organiser can add these rows. %s") % " ".join(first_few(done.rulings)))
        self._version, self._changes = event.version, PlayedOn(copy, done.played)
        self._added = _added(done, *self._changes.voided_and_restored())
        counted: list[FileBye] = [bye for bye in byes if organises and bye not in done.byes_left]
        self._notices = self._file.skipped_notices(counted) + notices + first_few(done.rulings)
        if self._digest not in (None, self._added.digest) and self._added.changes_anything:
            raise ChangedSincePreview(self.reported())

    def store(self, confirm: Confirmation) -> Added:
        self.work_out()
        if self._added.changes_anything:
            role = Role.ORGANISER if self._added.rulings else Role.SCOREKEEPER
            with changing(self._event_id, by=self._by, role=role, confirm=confirm) as change:
                if change.event.version != self._version:  # under the lock, since a busy event never rests
                    self.work_out()
                if self._added.changes_anything:
                    self._changes.store(change)
        return self.reported()

    def reported(self) -> Added:
        self._reading.notices += self._notices
        return self._added


def _added(done: Continuation, voided: list[str], restored: list[str]) -> Added:
    corrected = [Correction(row, before, describe_match(m)) for m, (row, before) in done.corrected.items()]
    rows = {match: (row, "") for match, row in done.entered.items()} | done.corrected
    distinct = {id(row.scoreline): row.scoreline for row, _before in rows.values()}
    scores = {key: repr(scoreline) for key, scoreline in distinct.items()}  # most rows share one of a few
    changes = [
        (match.plan.key, *row.names, scores[id(row.scoreline)], before)
        for match, (row, before) in rows.items()
    ]
    digest = sha256(repr([changes, voided, restored, done.rulings]).encode()).hexdigest()
    return Added(
        list(done.entered.values()), corrected, done.unchanged, voided, restored, done.rulings, digest
    )


def _refuse_strangers(rows: Sequence[FileMatch], names: Sequence[str], keys: Collection[str]) -> None:
    strangers = [
        (row, name)
        for row in rows
        for name, key in zip(row.names, row.name_keys, strict=True)
        if key not in keys
    ]
    faults = [row.fault(_("%s is not in this event.") % name) for row, name in strangers]
    if faults:
        faults += near_misses([*names, *(name for _row, name in strangers)])
    refuse_rows(FIELD, faults)
