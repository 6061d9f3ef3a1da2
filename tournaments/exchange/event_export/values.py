"""Checks one value of an export. It must fit PostgreSQL too, or no backup could be restored there."""

from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import JSONField, SmallIntegerField
from django.utils.translation import gettext as _

from tournaments.engine.clock import FIRST_YEAR, LAST_YEAR
from tournaments.engine.limits import MAX_MATCHES
from tournaments.models import Round

_LARGEST_SMALL, _LARGEST = 2**15 - 1, 10**9  # the latter leaves a version room to rise


def checked_value(name: str, field: Any, given: object) -> Any:
    try:
        value = field.to_python(given)
        field.run_validators(value)
    except ValidationError as invalid:
        raise ValueError(f"{name}: {invalid.messages[0]}") from invalid
    if _holds_a_nul(value) or not _fits(field, value, given):
        raise ValueError(_("its %(name)s can't be %(value)r") % {"name": name, "value": given})
    return value


def _fits(field: Any, value: object, given: object) -> bool:
    if isinstance(field, JSONField):
        return not field.has_default() or isinstance(value, field.default)
    match value:
        case str():
            is_listed = not field.choices or value in dict(field.choices) or (field.blank and not value)
            return isinstance(given, str) and is_listed
        case datetime():  # with a year's grace, for a time at either end that was given in another zone
            return value.tzinfo is not None and FIRST_YEAR - 1 <= value.year <= LAST_YEAR + 1
        case int() if field.model is Round:
            return value <= MAX_MATCHES
        case int():
            return abs(value) <= (_LARGEST_SMALL if isinstance(field, SmallIntegerField) else _LARGEST)
    return True


def _holds_a_nul(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_a_nul, (*value, *value.values())))
    if isinstance(value, list):
        return any(map(_holds_a_nul, value))
    return isinstance(value, str) and "\0" in value
