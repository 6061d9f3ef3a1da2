"""Writes an event out whole. Links, keys and accounts stay behind."""

import json
from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Model

from common.phrases import Phrase, data_of
from tournaments.exchange.event_export.sections import (
    EVENT_COLUMNS,
    JOB_SUBJECTS,
    KIND,
    SECTIONS,
    VERSION,
    Section,
)
from tournaments.exchange.event_export.views import packed_together
from tournaments.models import Event, Job, Match, Participant, Play, Result
from tournaments.store.snapshot import snapshot

_Keys = dict[type[Model], dict[int, Any]]


def export_event(event_id: int) -> bytes:
    """One row on each line, so that a large file can still be searched and compared."""
    keys: _Keys = defaultdict(dict)
    with snapshot():
        event = Event.objects.values(*EVENT_COLUMNS).get(pk=event_id)
        parts = [f'"kind": "{KIND}"', f'"version": {VERSION}', f'"event": {_as_json(event)}']
        for section in SECTIONS:
            rows = ",\n".join(map(_as_json, _rows(section, event_id, keys)))
            parts.append(f'"{section.name}": [\n{rows}\n]' if rows else f'"{section.name}": []')
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode()


def _rows(section: Section, event_id: int, keys: _Keys) -> list[dict[str, Any]]:
    model, columns = section.model, section.columns.split()
    targets: dict[str, Any] = {name: model._meta.get_field(name).related_model for name in columns}
    stored: Any = model._default_manager.filter(**{section.to_event: event_id}).order_by("pk")
    if model is Job:
        stored = stored.for_play()
    attributes = {name: f"{name}_id" if target else name for name, target in targets.items()}
    standing = (
        set(Match.objects.filter(event=event_id).values_list("result", flat=True)) if model is Result else ()
    )
    rows = []
    for number, found in enumerate(stored.iterator()):
        values = {name: getattr(found, attribute) for name, attribute in attributes.items()}
        row = {
            name: keys[targets[name]][value] if targets[name] else _plain(value)
            for name, value in values.items()
            if value is not None
        }
        key = [row[name] for name in section.key.split()] or [number]
        keys[model][found.pk] = key[0] if len(key) == 1 else key
        match found:
            case Participant():
                row["has_link"] = found.key is not None
            case Result():
                row["stands"] = found.pk in standing
            case Play():
                row["views"] = packed_together(
                    move.view for move in found.moves.only("play", "packed_view").order_by("pk")
                )
            case Job():
                # A subject that is gone, or that stands for any game among bots, is null.
                named = {
                    n: keys[of].get(found.arguments[n])
                    for n, of in JOB_SUBJECTS.items()
                    if n in found.arguments
                }
                row["arguments"] = found.arguments | named
        rows.append(row)
    return rows


def _plain(value: Any) -> Any:
    return data_of(value) if isinstance(value, Phrase) else value


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_as_text)


def _as_text(value: datetime | Decimal | UUID) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)
