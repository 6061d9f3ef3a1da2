"""Loads an export as a new event. Anyone may have edited the file, so nothing in it is trusted."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError
from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from common.errors import BadInput
from games.core.game import Step
from tournaments.engine.limits import MAX_ENTRANTS, MAX_MATCHES, MAX_NAME_LENGTH
from tournaments.engine.names import checked_text, name_key
from tournaments.exchange.event_export.sections import (
    EVENT_COLUMNS,
    JOB_SUBJECTS,
    KIND,
    SECTIONS,
    UPGRADES,
    VERSION,
    Section,
)
from tournaments.exchange.event_export.values import checked_value
from tournaments.exchange.event_export.views import Views
from tournaments.exchange.reading.faults import shortened
from tournaments.exchange.reading.limits import MAX_EXPORT_BYTES
from tournaments.exchange.reading.source import Source
from tournaments.models import Entrant, Event, Job, Move, Participant, Play, Result, User
from tournaments.models.keys import new_key
from tournaments.services.actors import Actor
from tournaments.services.errors import Forbidden
from tournaments.services.events.importing import Arrival, arriving
from tournaments.services.games.play_upkeep import BOTS

_Ids = dict[type[Model], dict[str, int]]
_STEPS = TypeAdapter(list[Step])


def is_an_export(source: Source) -> bool:
    return source.is_json and f'"{KIND}"' in source.text()


def read_export(source: Source) -> dict[str, Any]:
    """In the present version's shape."""
    document = source.json(MAX_EXPORT_BYTES)
    with _naming_damage(source, _("its first lines")):
        version = document["version"]
        if document["kind"] != KIND or type(version) is not int or version < 1:
            raise ValueError(_("they don't give its kind and version"))
    if version > VERSION:
        message = _(
            "This export is of version %(found)d, and this Cupboard reads up to %(known)d. Upgrade it."
        )
        raise source.refusal(message % {"found": version, "known": VERSION})
    with _naming_damage(source, _("its sections")):
        for older in range(version, VERSION):
            document = UPGRADES[older](document)
        if not all(isinstance(document[section.name], list) for section in SECTIONS):
            raise ValueError(_("one is not a list"))
        if len(document["entrants"]) > MAX_ENTRANTS or len(document["matches"]) > MAX_MATCHES:
            raise ValueError(_("there are more entrants or matches than an event can hold"))
        _values(Event, EVENT_COLUMNS, document["event"], {})
    return dict(document)


def load_export(
    source: Source,
    details: Mapping[str, str],
    *,
    by: Actor,
    owner: User | None,
    progress: Callable[[int, int], None],
) -> Event:
    """`details` replace the export's own name, visibility or time zone."""
    document, ids = read_export(source), defaultdict[type[Model], dict[str, int]](dict)
    columns = _values(Event, EVENT_COLUMNS, document["event"], ids) | dict(details)
    if "name" in details:
        del columns["slug"]
    views = Views()
    done, total = 0, sum(len(document[section.name]) for section in SECTIONS)
    with _naming_damage(source, _("the event as a whole")), arriving(columns, by=by, owner=owner) as arrival:
        for section in SECTIONS:
            progress(done, total)
            _store(source, section, document[section.name], arrival, ids, views)
            done += len(document[section.name])
    return arrival.event


def _store(
    source: Source, section: Section, rows: list[Any], arrival: Arrival, ids: _Ids, views: Views
) -> None:
    model, columns, made = section.model, section.columns.split(), []
    in_event = {"event": arrival.event} if section.to_event == "event" else {}
    for number, row in enumerate(rows, 1):
        with _naming_damage(source, f"{section.name} {number}"):
            made.append(_completed(model(**_values(model, columns, row, ids), **in_event), row, ids, views))
    with _naming_damage(source, section.name):
        arrival.insert(made)
        for number, (row, stored) in enumerate(zip(rows, made, strict=True)):
            key = [row[name] for name in section.key.split()] or [number]
            ids[model][repr(key[0] if len(key) == 1 else key)] = stored.pk
        if model is Result:
            arrival.let_stand([stored for row, stored in zip(rows, made, strict=True) if row["stands"]])


def _values(model: type[Model], columns: list[str], row: Mapping[str, Any], ids: _Ids) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name in columns:
        field: Any = model._meta.get_field(name)
        if (value := row.get(name)) is None:
            if not field.null:
                raise KeyError(name)
        elif field.is_relation:
            if (value := ids[field.related_model].get(repr(value))) is None:
                raise ValueError(_("its %s is not in the file") % name)
        else:
            value = checked_value(field, value)
        values[field.attname] = value
    return values


def _completed(made: Model, row: Mapping[str, Any], ids: _Ids, views: Views) -> Model:
    """Adds the columns that an export holds in another form, or not at all."""
    match made:
        case Entrant():
            made.name_key = name_key(checked_text("name", made.name, longest=MAX_NAME_LENGTH))
        case Participant():
            made.key = new_key() if row["has_link"] else None
        case Play():
            views.unpack(row["key"], row["views"])
        case Move():
            if not isinstance(made.account, list):
                raise ValueError(_("its account has the wrong shape"))
            made.packed_view = Move.packed(views.next_of(row["play"]))
        case Result():
            _STEPS.validate_python(made.account, strict=True)
        case Job():
            for name in JOB_SUBJECTS.keys() & made.arguments.keys():
                made.arguments[name] = ids[JOB_SUBJECTS[name]].get(repr(made.arguments[name]), BOTS)
    return made


class _Damaged(BadInput):
    pass


@contextmanager
def _naming_damage(source: Source, place: str) -> Iterator[None]:
    try:
        yield
    except (_Damaged, Forbidden, OperationalError):
        raise
    except Exception as error:  # a wrong value can trip any of the code that reads the event
        cause = (
            _("%s is missing") % error if isinstance(error, KeyError) else str(error) or type(error).__name__
        )
        message = _("The export is damaged, in %(place)s: %(cause)s")
        raise _Damaged({source.field: message % {"place": place, "cause": shortened(cause, 200)}}) from error
