"""An empty database in memory, in which an export is stored and read back before the real one is touched."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections

from tournaments.exchange.side_databases import opened_as

_IN_MEMORY = Path(":memory:")  # given as text, Django would never close it


@contextmanager
def in_an_empty_database() -> Iterator[None]:
    """Send this thread's queries there, and then throw it away."""
    original = connections[DEFAULT_DB_ALIAS]
    try:
        with opened_as(DEFAULT_DB_ALIAS, _IN_MEMORY):
            connection.ensure_connection()
            connection.connection.executescript(_schema())
            connection.disable_constraint_checking()  # of links, which were all found in the file
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = original


@cache
def _schema() -> str:
    with connection.schema_editor(collect_sql=True) as editor:
        for model in apps.get_app_config("tournaments").get_models():
            editor.create_model(model)
    return "\n".join(editor.collected_sql)
