"""Reads JSON that someone sent. Its size is checked before any of it is built."""

import json
import math
from collections import Counter
from typing import Any

from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.limits import (
    MAX_DESCRIPTION_LENGTH,
    MAX_REQUEST_FIELDS,
    MAX_REQUEST_TEXT,
    MAX_REQUEST_VALUES,
)

_DEEPEST = 32


def read_json(text: str, *, most_values: int, field: str) -> Any:
    """Return the value in `text`. A refusal names `field`; text that isn't JSON raises `ValueError`.

    Built, a value takes up to a hundred bytes however short its text, so `most_values` bounds the memory.
    """
    # Each value but the outermost follows one of these. For speed, those in strings count too.
    if sum(map(text.count, ",[{")) > most_values:
        raise BadInput({field: _("This holds more than %s values.") % f"{most_values:,}"})
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)
    except RecursionError as error:
        raise BadInput({field: _("The JSON is nested too deeply.")}) from error


def read_request_json(text: str, field: str = "body") -> Any:
    """As `read_json`, for a request, which holds no long text, wide object or deep nesting."""
    value = read_json(text, most_values=MAX_REQUEST_VALUES, field=field)
    _check_small(value, (), field)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(name, _count)] = Counter(name for name, _value in pairs).most_common(1)
        raise BadInput({name: _("This is given twice in one object. Give it once.")})
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(_("%s is not a finite number") % text[:20])
    return number


def _check_small(value: Any, path: tuple[str | int, ...], field: str) -> None:
    fault = None
    if len(path) > _DEEPEST:
        path, fault = path[:1], _("The JSON is nested too deeply.")
    elif isinstance(value, str) and path == ("description",):
        if len(value) > MAX_DESCRIPTION_LENGTH:
            fault = _("This is longer than %s characters.") % f"{MAX_DESCRIPTION_LENGTH:,}"
    elif isinstance(value, str) and len(value) > MAX_REQUEST_TEXT:
        fault = _("This text is too long, at %s characters.") % f"{len(value):,}"
    elif isinstance(value, dict) and len(value) > MAX_REQUEST_FIELDS:
        fault = _("This has more than %d fields.") % MAX_REQUEST_FIELDS
    if fault:
        raise BadInput({".".join(map(str, path)) or field: fault})
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_small(inner, (*path, key), field)
