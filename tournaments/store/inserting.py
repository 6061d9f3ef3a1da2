"""Inserts many rows without making a model of each, which is most of what `bulk_create` costs."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, CharField, ForeignKey, IntegerField, Model

_NEED_NO_PREPARING = (BooleanField, CharField, ForeignKey, IntegerField)
_MOST_VALUES = 30_000  # in one statement. SQLite takes 32,766


def insert_rows(model: type[Model], rows: Iterable[Mapping[str, Any]]) -> list[int]:
    """Return their ids. All rows give the same two or more columns, and the others get their defaults."""
    remaining, database = iter(rows), connections[DEFAULT_DB_ALIAS]
    if (first := next(remaining, None)) is None:
        return []
    fields: list[Any] = list(model._meta.concrete_fields)
    by_name = {field.attname: field for field in fields}
    given = [by_name[name] for name in first]
    others = [field for field in fields if field not in given and not field.primary_key]
    defaults = [field.get_db_prep_save(field.get_default(), database) for field in others]
    preparers = {
        at: _preparer(field, database)
        for at, field in enumerate(given)
        if not isinstance(field, _NEED_NO_PREPARING)
    }
    quote, width = database.ops.quote_name, len(given) + len(others)
    into = f"{quote(model._meta.db_table)} ({', '.join(quote(field.column) for field in given + others)})"
    key, one_row = quote(str(model._meta.pk.column)), f"({', '.join(['%s'] * width)})"
    values_of, remaining, ids = itemgetter(*first), chain([first], remaining), []
    with database.cursor() as cursor:
        while batch := list(islice(remaining, _MOST_VALUES // width)):
            values = [value for row in batch for value in (*values_of(row), *defaults)]
            for at, prepared in preparers.items():
                values[at::width] = map(prepared, values[at::width])
            cursor.execute(
                f"INSERT INTO {into} VALUES {', '.join([one_row] * len(batch))} RETURNING {key}", values
            )
            ids += [row[0] for row in cursor.fetchall()]
    return ids


def _preparer(field: Any, database: Any) -> Callable[[Any], Any]:
    """Most values of a column are one of a few, such as a round's label or an empty list."""
    seen: dict[int, tuple[Any, Any]] = {}  # it keeps each value, so that no other gets its identity

    def prepared(value: Any) -> Any:
        if id(value) not in seen:
            seen[id(value)] = value, field.get_db_prep_save(value, database)
        return seen[id(value)][1]

    return prepared
