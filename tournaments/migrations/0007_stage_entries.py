"""Gives each stage its entry and each match its length, and turns stored text into JSON."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations

from tournaments.migrations._stage_entries import with_entries

_TEXT = {"match": ["label"], "stage": ["name"], "logentry": ["subject", "before", "after"]}


def give_entries(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    stages, matches = (
        apps.get_model("tournaments", name).objects.using(alias) for name in ("Stage", "Match")
    )
    for _event, group in groupby(list(stages.order_by("event_id", "position")), attrgetter("event_id")):
        own = list(group)
        for stage, rules in zip(own, with_entries([stage.stored_rules for stage in own]), strict=True):
            stages.filter(pk=stage.pk).update(stored_rules=rules)
            if rules["best_of"] > 1:
                matches.filter(round__stage=stage.pk).update(best_of=rules["best_of"])


def quote_text(apps: Any, schema_editor: Any) -> None:
    quoted = "json_quote(%s)" if schema_editor.connection.vendor == "sqlite" else "to_json(%s)::text"
    for table, columns in _TEXT.items():
        changes = ", ".join(f"{name} = {quoted % name}" for name in map(schema_editor.quote_name, columns))
        schema_editor.execute(f"UPDATE tournaments_{table} SET {changes}")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_stage_graph")]

    operations = [migrations.RunPython(give_entries), migrations.RunPython(quote_text)]
