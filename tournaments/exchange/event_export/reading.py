"""Loads an export as a new event. All of it is checked first, so that storing it is only inserting rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from tournaments.engine.limits import MAX_ENTRANTS, MAX_MATCHES
from tournaments.exchange.event_export.announcement import logo_in
from tournaments.exchange.event_export.damage import naming_damage
from tournaments.exchange.event_export.rehearsal import in_an_empty_database
from tournaments.exchange.event_export.sections import KIND, SECTIONS, VERSION
from tournaments.exchange.event_export.tables import TableReader
from tournaments.exchange.event_export.upgrades import upgraded
from tournaments.exchange.reading.limits import MAX_EXPORT_BYTES
from tournaments.exchange.reading.source import Source
from tournaments.looks.logos import version_of
from tournaments.models import Event, Logo, User
from tournaments.services.actors import Actor
from tournaments.services.events.importing import Table, arriving, rehearsing


def is_an_export(source: Source) -> bool:
    return source.is_json and f'"{KIND}"' in source.text()


def read_export(source: Source) -> dict[str, Any]:
    """Return the document in the present version's shape."""
    document = source.json(MAX_EXPORT_BYTES)
    with naming_damage(source, _("its first lines")):
        version = document["version"]
        if document["kind"] != KIND or type(version) is not int or version < 1:
            raise ValueError(_("they don't give its kind and version"))
    if version > VERSION:
        message = _(
            "This export is of version %(found)d, and this Cupboard reads up to %(known)d. Upgrade it."
        )
        raise source.refusal(message % {"found": version, "known": VERSION})
    with naming_damage(source, _("its sections")):
        if len(document["entrants"]) > MAX_ENTRANTS or len(document["matches"]) > MAX_MATCHES:
            raise ValueError(_("there are more entrants or matches than an event can hold"))
        document = {section.name: [] for section in SECTIONS if section.is_optional} | upgraded(document)
        if not all(isinstance(document[section.name], list) for section in SECTIONS):
            raise ValueError(_("one is not a list"))
        TableReader(source).event(document)
    return dict(document)


@dataclass(frozen=True)
class CheckedExport:
    source: Source
    event: Mapping[str, Any]
    tables: list[Table]

    def store(self, *, by: Actor, owner: User | None, progress: Callable[[int, int], None]) -> Event:
        done, total = 0, sum(map(len, self.tables))
        with (
            naming_damage(self.source, _("the event as a whole")),  # PostgreSQL may refuse what SQLite took
            arriving(self.event, by=by, owner=owner) as arrival,
        ):
            for table in filter(len, self.tables):
                progress(done, total)
                arrival.insert(table)
                done += len(table)
        return arrival.event


def checked_export(source: Source, details: Mapping[str, str]) -> CheckedExport:
    """Read and check it, and store nothing. `details` replace its own name, visibility or time zone."""
    document, reader = read_export(source), TableReader(source)
    exported, tables = reader.event(document), list(reader.tables(document))
    with naming_damage(source, _("its logo")):
        if logo := logo_in(document["event"]):
            exported["logo_hash"] = version_of(logo)
            tables.append(Table("logo", Logo, {"content": [logo]}))
    del document  # the largest takes hundreds of megabytes
    event = exported | dict(details)
    # An unlisted event's address must neither come from a listed one's, nor show in a listed copy's.
    is_unlisted = [one["visibility"] == Event.Visibility.UNLISTED for one in (exported, event)]
    if "name" in details or is_unlisted[0] != is_unlisted[1]:
        del event["slug"]
    with (
        in_an_empty_database(),
        naming_damage(source, _("the event as a whole")),
        rehearsing(event) as arrival,
    ):
        for table in tables:
            with naming_damage(source, table.name):
                arrival.insert(table)
    return CheckedExport(source, event, tables)
