"""Writes an event out whole. Links, keys, accounts, addresses and answers stay behind."""

import json
from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Model

from common.phrases import Phrase, data_of
from tournaments.exchange.event_export.announcement import announced_fields
from tournaments.exchange.event_export.sections import (
    EVENT,
    JOB_SUBJECTS,
    KIND,
    SECTIONS,
    VERSION,
    Part,
    Section,
)
from tournaments.exchange.event_export.views import packed_together
from tournaments.models import Job, Match, Move, Participant, Play, Result, SignUp
from tournaments.store.snapshot import snapshot

_Keys = dict[type[Model], dict[int, Any]]
_Rows = dict[int, dict[str, Any]]  # by id


def export_event(event_id: int) -> bytes:
    """One row on each line, so that a large file can still be searched and compared."""
    keys: _Keys = defaultdict(dict)
    with snapshot():
        [event] = _rows(EVENT, event_id, keys).values()
        event |= announced_fields(event_id)
        parts = [f'"kind": "{KIND}"', f'"version": {VERSION}', f'"event": {_as_json(event)}']
        for section in SECTIONS:
            rows = _rows(section, event_id, keys)
            _complete(section.model, rows, event_id, keys)
            lines = ",\n".join(map(_as_json, rows.values()))
            parts.append(f'"{section.name}": [\n{lines}\n]' if lines else f'"{section.name}": []')
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode()


def _rows(section: Section, event_id: int, keys: _Keys, owners: _Rows | None = None) -> _Rows:
    """Return the section's rows with their parts. A part's are also put into the rows that they belong to."""
    stored: Any = section.model._default_manager.filter(**{section.to_event: event_id})
    if section.model is Job:
        stored = stored.for_play()
    part = section if isinstance(section, Part) else None
    stored = stored.order_by((part and part.position) or "pk")
    links = [
        (name, column.is_relation and keys[column.related_model]) for name, column in section.stored.items()
    ]
    columns = [column.name for column in section.stored.values()]
    rows: _Rows = {}
    for pk, owner, *values in stored.values_list("pk", part.belongs_to if part else "pk", *columns):
        row = {
            name: linked[value] if linked else _plain(value)
            for (name, linked), value in zip(links, values, strict=True)
            if value is not None
        }
        if section.key:
            keys[section.model][pk] = section.key_of(row)
        if part and owners:
            _put_into(owners[owner], part, row)
        rows[pk] = row
    for inner in section.parts:
        for row in rows.values() if inner.name else ():
            row[inner.name] = []
        _rows(inner, event_id, keys, rows)
    return rows


def _put_into(owner: dict[str, Any], part: Part, row: dict[str, Any]) -> None:
    if part.name:
        owner[part.name].append(row.get(part.fields) if part.is_bare else row)
    else:
        owner.update(row)


def _complete(model: type[Model], rows: _Rows, event_id: int, keys: _Keys) -> None:
    """Add the fields that are stored in another form."""
    if model is Participant:
        for pk, key in Participant.objects.filter(event=event_id).values_list("pk", "key"):
            rows[pk]["has_link"] = key is not None
    elif model is SignUp:
        numbers = dict(Participant.objects.filter(event=event_id).values_list("key", "number"))
        for pk, key in SignUp.objects.filter(event=event_id).values_list("pk", "key"):
            if key in numbers:
                rows[pk]["participant"] = numbers[key]
            elif rows[pk]["status"] == SignUp.Status.LEFT and not rows[pk]["paid"]:
                del rows[pk]
    elif model is Result:
        standing = set(Match.objects.filter(event=event_id).values_list("result", flat=True))
        for pk, row in rows.items():
            row["stands"] = pk in standing
    elif model is Play:
        for pk, row in rows.items():
            moves = Move.objects.filter(play=pk).only("packed_view").order_by("pk")
            row["views"] = packed_together(move.view for move in moves)
    elif model is Job:
        for arguments in (row["arguments"] for row in rows.values()):
            # A subject that is gone, or that stands for any game among bots, is null.
            for name in JOB_SUBJECTS.keys() & arguments.keys():
                arguments[name] = keys[JOB_SUBJECTS[name]].get(arguments[name])


def _plain(value: Any) -> Any:
    return data_of(value) if isinstance(value, Phrase) else value


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_as_text)


def _as_text(value: datetime | Decimal | UUID) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)
