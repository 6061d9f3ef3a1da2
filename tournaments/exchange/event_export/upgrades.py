"""Turns an export of an earlier version into one of the present. Optional fields need no step."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from operator import itemgetter
from typing import Any

from django.utils.translation import gettext as _

from tournaments.exchange.event_export.views import packed_together
from tournaments.migrations._logged_moves import moved_by_hand
from tournaments.migrations._stage_entries import with_entries

_Document = dict[str, Any]


def upgraded(document: _Document) -> _Document:
    for step in (_from_version_1, _from_version_2, _from_version_3, _from_version_4)[
        document["version"] - 1 :
    ]:
        document = step(document)
    return document


def _from_version_1(document: _Document) -> _Document:
    event, matches = document["event"], document["matches"]
    moved = moved_by_hand(
        ((entry["action"], entry["subject"], entry["after"]) for entry in document["history"]),
        {
            m["number"]: datetime.fromisoformat(m["starts_at"]) if m.get("starts_at") else None
            for m in matches
        },
        event["time_zone"],
    )
    for match in matches:
        match.update(revisions=match.pop("times_moved"), by_hand=match["number"] in moved)
    return document


def _from_version_2(document: _Document) -> _Document:
    views = defaultdict(list)
    for move in document["moves"]:
        views[move["play"]].append(move.pop("view"))
    for play in document["plays"]:
        play["views"] = packed_together(views[play["key"]])
    return document


def _from_version_3(document: _Document) -> _Document:
    stages = sorted(document["stages"], key=lambda stage: stage["position"])
    for stage, rules in zip(stages, with_entries([stage["stored_rules"] for stage in stages]), strict=True):
        stage["stored_rules"] = rules
    for match in document["matches"]:
        match["best_of"] = stages[match["round"][0]]["stored_rules"]["best_of"]
    return document


def _from_version_4(document: _Document) -> _Document:
    """Until then, each table had a list of its own, under the names of its columns."""
    document["former_calendar_entries"] = document.pop("former_entries", [])
    for section, names in {
        "participants": {"actions_digest": "offered_actions_hash"},
        "sit_outs": {"round_number": "round"},
        "stages": {"stored_rules": "rules", "is_filled": "berths_filled"},
        "former_calendar_entries": {"key": "match"},
        "sides": {"is_bye": "bye"},
        "paths": {
            "kind": "source",
            "number": "source_number",
            "entrant": "source_entrant",
            "group_names": "from_groups",
        },
        "reports": {"stored_scoreline": "scoreline"},
    }.items():
        for row in document[section]:
            row.update({new: row.pop(old) for old, new in names.items() if old in row})

    sides = _by_key(document["sides"], "match", "position")
    for path in document.pop("paths"):
        _owner(path, "side", sides).update(path)
    for parts, link, owners, name in (
        ("sides", "match", _by_key(document["matches"], "key"), "sides"),
        ("result_lines", "result", _by_key(document["results"], "match", "match_version"), "sides"),
        ("seats", "play", _by_key(document["plays"], "key"), "seats"),
        ("group_members", "group", _by_key(document["groups"], "stage", "name"), "entrants"),
        ("decision_places", "decision", dict(enumerate(document["decisions"])), "places"),
    ):
        for owner in owners.values():
            owner[name] = []
        for row in sorted(document.pop(parts), key=lambda row: row.get("position", 0)):
            _owner(row, link, owners)[name].append(row)
    for play in document["plays"]:
        play["seats"] = [seat["participant"] for seat in play["seats"]]
    for group in document["groups"]:
        group["entrants"] = [member["entrant"] for member in group["entrants"]]
    return document


def _by_key(rows: list[_Document], *key: str) -> dict[Any, _Document]:
    found = dict(zip(map(itemgetter(*key), rows), rows, strict=True))
    if len(found) < len(rows):
        raise ValueError(_("two rows have the same %s") % ", ".join(key))
    return found


def _owner(row: _Document, link: str, owners: Mapping[Any, _Document]) -> _Document:
    key = row.pop(link)
    if (owner := owners.get(tuple(key) if isinstance(key, list) else key)) is None:
        raise ValueError(_("%(name)s %(key)s is not in the file") % {"name": link, "key": key})
    return owner
