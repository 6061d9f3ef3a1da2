"""Writes many rows without making a model of each, which is most of what `bulk_create` costs."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, CharField, ForeignKey, IntegerField, Model
from pydantic_core import to_json

from common.phrases import Phrase
from tournaments.models.phrases import PhraseField

_NEED_NO_PREPARING = (BooleanField, CharField, ForeignKey, IntegerField)
_BATCH = 500
_LITERALS = {None: "NULL", False: "FALSE", True: "TRUE"}


def insert_rows(model: type[Model], rows: Iterable[Mapping[str, Any]]) -> list[int]:
    """Insert them within a transaction, and return their ids.

    All give the same columns in the same order. The other columns get their defaults.
    """
    rows, database = list(rows), connections[DEFAULT_DB_ALIAS]
    if not rows:
        return []
    by_name: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    given = [by_name[name] for name in rows[0]]
    others = [field for field in by_name.values() if field not in given and not field.primary_key]
    columns = dict(zip(given, _columns(given, rows, database), strict=True))
    columns |= {
        field: [field.get_db_prep_save(field.get_default(), database)] * len(rows) for field in others
    }
    # SQLite's driver is slow to bind these, and most columns hold nothing else.
    literals = {
        field: _LITERALS[values[0]]
        for field, values in columns.items()
        if (values[0] is None or isinstance(values[0], bool)) and values.count(values[0]) == len(rows)
    }
    bound = [values for field, values in columns.items() if field not in literals]
    quote, prepared = database.ops.quote_name, list(zip(*bound, strict=True))
    table, key = quote(model._meta.db_table), quote(str(model._meta.pk.column))
    insert = f"INSERT INTO {table} ({', '.join(quote(field.column) for field in columns)}) VALUES "
    one_row = f"({', '.join(literals.get(field, '%s') for field in columns)})"
    batches = (prepared[start : start + _BATCH] for start in range(0, len(rows), _BATCH))
    # SQLite is quicker when it returns nothing. It has one writer, so the newest ids are these.
    ids, reads_back = [], database.vendor == "sqlite" and len(rows) > _BATCH
    with database.cursor() as cursor:
        for size, alike in groupby(batches, len):
            statement = insert + ", ".join([one_row] * size)
            flat = [list(chain.from_iterable(batch)) for batch in alike]
            if reads_back:
                cursor.executemany(statement, flat)
                continue
            for values in flat:
                cursor.execute(f"{statement} RETURNING {key}", values)
                ids += [row[0] for row in cursor.fetchall()]
        if reads_back:
            cursor.execute(f"SELECT {key} FROM {table} ORDER BY {key} DESC LIMIT %s", [len(rows)])
            ids = [row[0] for row in reversed(cursor.fetchall())]
    return ids


def update_rows(model: type[Model], rows: Iterable[Mapping[str, Any]], *, keys: Sequence[str]) -> None:
    """Give each row its own values. All give the same columns in the same order, and the `keys` last."""
    rows, database = list(rows), connections[DEFAULT_DB_ALIAS]
    if not rows:
        return
    by_name: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    given, quote = [by_name[name] for name in rows[0]], database.ops.quote_name
    equal = [f"{quote(field.column)} = %s" for field in given]
    values, where = ", ".join(equal[: -len(keys)]), " AND ".join(equal[-len(keys) :])
    with database.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {values} WHERE {where}",
            list(zip(*_columns(given, rows, database), strict=True)),
        )


def _columns(fields: Sequence[Any], rows: Sequence[Mapping[str, Any]], database: Any) -> list[Sequence[Any]]:
    return [
        values if isinstance(field, _NEED_NO_PREPARING) else _prepared(field, values, database)
        for field, values in zip(fields, zip(*(row.values() for row in rows), strict=True), strict=True)
    ]


def _prepared(field: Any, values: Sequence[Any], database: Any) -> list[Any]:
    """Most values of a column are one of a few, such as a round's label or an empty list."""
    distinct = dict(zip(map(id, values), values, strict=True))
    prepared = {key: _for_saving(field, value, database) for key, value in distinct.items()}
    return list(map(prepared.__getitem__, map(id, values)))


def _for_saving(field: Any, value: Any, database: Any) -> Any:
    if isinstance(value, Phrase) and isinstance(field, PhraseField) and database.vendor == "sqlite":
        return to_json(value.data).decode()  # in a third of the time, and the history has two for each result
    return field.get_db_prep_save(value, database)
