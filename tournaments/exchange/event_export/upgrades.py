"""Turns an export of an earlier version into one of the next."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from tournaments.exchange.event_export.views import packed_together
from tournaments.migrations._logged_moves import moved_by_hand
from tournaments.migrations._stage_entries import with_entries

_Document = dict[str, Any]


def from_version_1(document: _Document) -> _Document:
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
    event.update(show_forecast="if-rated", secrets_kept=False)
    return document | {"former_entries": []}


def from_version_2(document: _Document) -> _Document:
    views = defaultdict(list)
    for move in document["moves"]:
        views[move["play"]].append(move.pop("view"))
    for play in document["plays"]:
        play["views"] = packed_together(views[play["key"]])
    return document


def from_version_3(document: _Document) -> _Document:
    stages = sorted(document["stages"], key=lambda stage: stage["position"])
    for stage, rules in zip(stages, with_entries([stage["stored_rules"] for stage in stages]), strict=True):
        stage.update(stored_rules=rules, is_filled=False)
    for match in document["matches"]:
        match.update(pool="", best_of=stages[match["round"][0]]["stored_rules"]["best_of"])
    for entrant in document["entrants"]:
        entrant.update(club="", left_in_stage=0)
    for row in (*document["sit_outs"], *document["adjustments"]):
        row["stage"] = 0
    return document | {"berths": []}
