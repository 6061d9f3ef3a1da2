"""Makes a new event from a file: results and fixtures, entrants alone, or an export."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import PurePath
from typing import Any, TypeAlias

from django.db import transaction
from django.utils.translation import gettext as _

from common.chance import new_seed
from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.exchange.collecting import without_collecting
from tournaments.exchange.entering import played_out
from tournaments.exchange.entrant_list import ListedEntrant, read_entrants, without_adjustments
from tournaments.exchange.event_export.reading import CheckedExport, checked_export, is_an_export
from tournaments.exchange.file_matches import FileMatch
from tournaments.exchange.layout import kinds_in, lay_out
from tournaments.exchange.near_misses import near_misses
from tournaments.exchange.other_sports import telling_of_another_sport
from tournaments.exchange.reading.byes import Worth
from tournaments.exchange.reading.headings import ENTRANT_COLUMNS, RESULT_COLUMNS
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.exchange.results_file import read_results
from tournaments.exchange.sport_options import terms_in, with_lengths_shown, with_scores_from_sets
from tournaments.exchange.trf_file import TrfFile, is_a_trf
from tournaments.models import Event
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import Actor
from tournaments.services.events.editing import store_draft
from tournaments.services.events.played import PlayedEvent, store_played
from tournaments.services.events.setup import Details, Setup, checked_details, checked_setup

DEFAULT_FORMAT = "round-robin"
Progress: TypeAlias = Callable[[int, int], None]  # how many rows are stored, and of how many


@dataclass
class Load:
    """What to make an event from. An export brings its own format, options and entrants."""

    file: Source | None
    entrants: Source | None = None
    format: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    details: Mapping[str, str] = field(default_factory=dict)  # whichever of `Details` were given
    reading: Reading = field(default_factory=Reading)
    entrants_reading: Reading = field(default_factory=Reading)
    default_zone: str = "UTC"  # where neither the details nor an export give one
    has_clock_times: bool = False  # set once the file is read: whether the zone decides any match's time

    def choose(self, reading: Reading) -> None:
        """One list of columns serves both files, and each takes those that are its own."""
        theirs = ENTRANT_COLUMNS.names.keys() - (RESULT_COLUMNS.names.keys() if self.file else set())
        columns = reading.columns.items()
        self.reading = replace(reading, columns={name: at for name, at in columns if name not in theirs})
        of_entrants = Reading({name: at for name, at in columns if name in theirs}, controls=reading.controls)
        self.entrants_reading = of_entrants if self.file else reading

    @property
    def notices(self) -> list[str]:
        about_entrants = [_("Entrants: %s") % notice for notice in self.entrants_reading.notices]
        return about_entrants + (self.reading.notices if self.file else [])

    @property
    def is_an_export(self) -> bool:
        return self.file is not None and is_an_export(self.file)

    def check_fits_an_export(self) -> None:
        if self.entrants or self.format or self.options:
            raise BadInput({"file": _("An export brings its own format, options and entrants. Give none.")})
        if self.reading.has_choices or self.entrants_reading.has_choices:
            raise BadInput({"file": _("An export has no columns, sheets or dates to choose.")})

    @without_collecting()
    def understand(self) -> "Understood":
        """Reads the files and works the event out, and stores nothing."""
        listed = self._listed()
        if self.file and is_a_trf(self.file):
            return self._understand_trf(TrfFile(self.file, self.reading), listed)
        format_name = self.format or DEFAULT_FORMAT
        details = self._details()
        if self.file is None:
            if not listed:
                raise BadInput({"file": _("Choose a file of results, or one of entrants.")})
            setup = Setup(format_name, without_adjustments(listed), self.options)
            return Understood(details, checked_setup(setup))
        with telling_of_another_sport(self.reading):
            return self._understand_results(self.file, details, format_name, listed)

    def _understand_results(
        self, file: Source, details: Details, format_name: str, listed: Sequence[ListedEntrant]
    ) -> "Understood":
        entrants, kinds = [item.entrant for item in listed], kinds_in(format_name, self.options)
        known, terms = {name_key(entrant.name) for entrant in entrants}, terms_in(format_name, self.options)
        results = read_results(
            file, self.reading, known, with_byes=True, kinds=kinds, terms=terms, is_new=True
        )
        options = with_lengths_shown(format_name, self.options, results, self.reading.notices)
        results = with_scores_from_sets(results, terms_in(format_name, options))
        layout = lay_out(results, entrants, format_name, options)
        self.reading.notices += layout.notices
        for bye in layout.byes:
            if bye.worth is not Worth.WIN:
                notice = (
                    _("%s's bye is scored as a draw.")
                    if bye.worth is Worth.DRAW
                    else _("%s's bye scores nothing.")
                )
                self.reading.note(bye.listed.row, notice % bye.name)
        rows = layout.rows
        self.has_clock_times = any(isinstance(row.when, datetime) and not row.when.tzinfo for row in rows)
        if not listed:
            self.reading.notices += near_misses(entrant.name for entrant in layout.setup.entrants)
        layout = replace(layout, setup=checked_setup(layout.setup, is_drawn_at_once=True))
        return Understood(details, layout.setup, rows, played_out(layout, listed, details.time_zone))

    def _listed(self) -> list[ListedEntrant]:
        if self.entrants and is_a_trf(self.entrants):
            players = TrfFile(self.entrants, self.entrants_reading).entrants
            return [replace(one, adjustment=None) for one in players]
        return read_entrants(self.entrants, self.entrants_reading) if self.entrants else []

    def _details(self, name: str = "") -> Details:
        named_after = next((source.name for source in (self.file, self.entrants) if source), "")
        defaults = {"name": name or PurePath(named_after).stem or _("Event"), "time_zone": self.default_zone}
        given: dict[str, Any] = {**defaults, **self.details}
        return checked_details(Details(**given))

    def _understand_trf(self, trf: TrfFile, listed: Sequence[ListedEntrant]) -> "Understood":
        format_name, listed = self.format or trf.usual_format, listed or trf.entrants
        details, options = self._details(trf.name), trf.options(format_name, self.options)
        if not self.format:
            self.reading.notices.append(_("The file is a TRF of chess, in the format %s.") % format_name)
        if not trf.rounds_paired:
            return Understood(
                details, checked_setup(Setup(format_name, without_adjustments(listed), options))
            )
        layout = lay_out(
            trf.results(format_name, options), [one.entrant for one in listed], format_name, options
        )
        self.reading.notices += layout.notices
        layout = replace(layout, setup=checked_setup(layout.setup, is_drawn_at_once=True))
        return Understood(details, layout.setup, layout.rows, played_out(layout, listed, details.time_zone))


@dataclass(frozen=True)
class Understood:
    details: Details
    setup: Setup
    rows: Sequence[FileMatch] = ()
    played: PlayedEvent | None = None  # with entrants alone, it is a draft


@without_collecting()
def prepare_load(
    load: Load, *, by: Actor, owner_name: str | None = None, progress: Progress = lambda done, total: None
) -> Callable[[], Event]:
    """Do all that needs no transaction, since SQLite has one writer. Return what then stores the event."""
    by.require_creating()
    found: CheckedExport | Understood
    if load.file and load.is_an_export:
        load.check_fits_an_export()
        found = checked_export(load.file, load.details)
    else:
        found = load.understand()

    @without_collecting()
    @transaction.atomic
    def store() -> Event:
        owner = None if owner_name is None else organiser_named(owner_name)
        if isinstance(found, CheckedExport):
            return found.store(by=by, owner=owner, progress=progress)
        progress(0, len(found.rows))
        seed = found.played.random_seed if found.played else new_seed()
        draft = store_draft(found.details, found.setup, seed, by=by, owner=owner)
        return store_played(draft.pk, found.played, by=by) if found.played else draft

    return store


@without_collecting()
def load_event(
    load: Load, *, by: Actor, owner_name: str | None = None, progress: Progress = lambda done, total: None
) -> Event:
    return prepare_load(load, by=by, owner_name=owner_name, progress=progress)()
