"""Work that Django would repeat for every test, and that no test is about."""

import sqlite3
from contextlib import closing

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.test.utils import instrumented_test_render


def record_every_migration():
    """Mark tables that were made straight from the models as up to date."""
    for app, name in sorted(MigrationLoader(None).graph.nodes):
        MigrationRecorder(connection).record_applied(app, name)


class MigratingOnce(MigrationExecutor):
    """Migrates the first empty SQLite database, and gives each later one a copy of it."""

    made = {}

    def migrate(self, targets):
        self.connection.ensure_connection()
        database, key = self.connection.connection, tuple(targets)
        if key not in self.made:
            self.made[key] = super().migrate(targets), database.serialize()
        state, content = self.made[key]
        with closing(sqlite3.connect(":memory:")) as kept:
            kept.deserialize(content)
            kept.backup(database)
        return state


def render_noting_only_pages(template, context):
    """Give `response.context` a page's own values, without another copy for each part that it includes."""
    if context.template is template:
        return instrumented_test_render(template, context)
    return template.nodelist.render(context)
