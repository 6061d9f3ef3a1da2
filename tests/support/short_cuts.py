"""Work that Django would repeat for every test, and that no test is about."""

import sqlite3
from contextlib import closing
from functools import lru_cache

from django.apps import apps
from django.db import connection
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.test.utils import instrumented_test_render


def record_every_migration(database=connection):
    """Mark tables that were made straight from the models as up to date."""
    for app, name in sorted(MigrationLoader(None).graph.nodes):
        MigrationRecorder(database).record_applied(app, name)


class MigratingOnce(MigrationExecutor):
    """Sets up the first empty SQLite database, and gives each later one a copy of it.

    Today's tables come from the models. The commands' own processes go through the migrations.
    """

    made = {}

    def migrate(self, targets):
        self.connection.ensure_connection()
        database, key = self.connection.connection, tuple(targets)
        if key not in self.made:
            self.made[key] = self._set_up(targets), database.serialize()
        state, content = self.made[key]
        with closing(sqlite3.connect(":memory:")) as kept:
            kept.deserialize(content)
            kept.backup(database)
        return state

    def _set_up(self, targets):
        if set(targets) != set(self.loader.graph.leaf_nodes()):
            return super().migrate(targets)
        with self.connection.schema_editor() as editor:
            for model in (one for one in apps.get_models() if one._meta.managed and not one._meta.proxy):
                editor.create_model(model)
        record_every_migration(self.connection)
        return ProjectState.from_apps(apps)


def render_noting_only_pages(template, context):
    """Give `response.context` a page's own values, without another copy for each part that it includes."""
    if context.template is template:
        return instrumented_test_render(template, context)
    return template.nodelist.render(context)


_convert_query = SQLiteCursorWrapper.convert_query
_converted = lru_cache(maxsize=4096)(lambda query: _convert_query(None, query))


def convert_each_query_once(cursor, query, *, param_names=None):
    """Django rewrites a statement's placeholders for SQLite every time that it is run."""
    if param_names is None and len(query) < 10_000:
        return _converted(query)
    return _convert_query(cursor, query, param_names=param_names)
