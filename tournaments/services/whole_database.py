"""Copies every row of Cupboard's from one database to another, ids and all."""

from itertools import islice
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

from tournaments.models import Event, League, User

_BATCH = 2000


def _tables(registry: Apps) -> list[type[Model]]:
    """Permission groups are left out: access follows memberships, and their ids differ between databases."""
    unused = (User.groups.through._meta.db_table, User.user_permissions.through._meta.db_table)
    models = registry.get_app_config("tournaments").get_models(include_auto_created=True)
    return [model for model in models if model._meta.db_table not in unused]


def has_data() -> bool:
    return any(model._default_manager.exists() for model in (Event, League, User))


def copy_tables(source: str, target: str, registry: Apps = apps) -> None:
    """Copy into empty tables. `registry` has the models of the release that both databases are at.

    These are plain inserts, since saving a model would stamp it with the present time.
    """
    database = connections[target]
    with transaction.atomic(using=target), database.cursor() as cursor:
        for model in _tables(registry):
            fields: list[Any] = list(model._meta.concrete_fields)
            table, *columns = map(
                database.ops.quote_name, [model._meta.db_table, *(f.column for f in fields)]
            )
            insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(fields))})"
            rows = model._default_manager.using(source).order_by().values_list(*(f.attname for f in fields))
            prepared = (
                [
                    None if value is None and field.null else field.get_db_prep_value(value, database)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in rows.iterator(_BATCH)
            )
            while batch := list(islice(prepared, _BATCH)):
                cursor.executemany(insert, batch)
        for statement in database.ops.sequence_reset_sql(no_style(), _tables(registry)):
            cursor.execute(statement)


@transaction.atomic
def replace_everything(source: str) -> None:
    """Everyone is signed out, since a session names its account by an id."""
    connection.check_constraints()  # PostgreSQL empties no table that has checks waiting
    names = [Session._meta.db_table, *(model._meta.db_table for model in _tables(apps))]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names, allow_cascade=True))
    copy_tables(source, DEFAULT_DB_ALIAS)
    connection.check_constraints()
