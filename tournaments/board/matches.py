"""Reads any number of matches as engine values, in at most three queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tournaments.board.sources import SOURCE_LOOKUPS, source_from
from tournaments.engine.paths import BYE, UNDECIDED, EntrantId, Occupant, Source
from tournaments.engine.plan import MatchPlan
from tournaments.engine.resolver import LiveMatch, MatchState, Outcome, Status
from tournaments.engine.scores import Line, Scoreline
from tournaments.models import Match, ResultLine, Side

_LONGEST_ID_LIST = 500  # beyond it a subquery is quicker, and stays within SQLite's parameter limit


class Feeder(NamedTuple):
    id: int
    number: int


@dataclass(eq=False, slots=True)
class StoredMatch(LiveMatch):
    id: int
    version: int
    stage_id: int
    starts_at: datetime | None
    date_only: bool
    feeders: dict[str, Feeder]


class _SideRow(NamedTuple):
    occupant: Occupant
    source: Source
    feeder: Feeder


def load_matches(matches: QuerySet[Match]) -> list[StoredMatch]:
    rows = list(
        matches.values(
            *("id", "key", "number", "label", "assured_place", "starts_at", "date_only"),
            *("version", "status", "result_id", "winner_id"),
            *("round__number", "round__stage_id", "group__name"),
        )
    )
    few = len(rows) <= _LONGEST_ID_LIST
    sides = _load_sides([row["id"] for row in rows] if few else matches.values("id"))
    result_ids = [row["result_id"] for row in rows if row["result_id"]]
    outcomes = load_outcomes(result_ids if few else matches.values("result_id"))
    return [_stored_match(row, sides[row["id"]], outcomes.get(row["result_id"])) for row in rows]


def _stored_match(row: Any, sides: list[_SideRow], outcome: Outcome | None) -> StoredMatch:
    occupants = tuple(side.occupant for side in sides)
    sources = tuple(side.source for side in sides)
    return StoredMatch(
        plan=MatchPlan(
            row["key"], row["round__number"], row["label"], sources, row["group__name"], row["assured_place"]
        ),
        number=row["number"],
        state=MatchState(
            occupants, outcome and outcome.seen_from(occupants), Status(row["status"]), row["winner_id"]
        ),
        id=row["id"],
        version=row["version"],
        stage_id=row["round__stage_id"],
        starts_at=row["starts_at"],
        date_only=row["date_only"],
        feeders={side.source.match: side.feeder for side in sides if hasattr(side.source, "match")},
    )


def _load_sides(match_ids: Iterable[Any]) -> dict[int, list[_SideRow]]:
    rows = (
        Side.objects.filter(match_id__in=match_ids)
        .order_by("match_id", "position")
        .values_list(
            "match_id",
            "entrant_id",
            "is_bye",
            "path__from_match_id",
            "path__from_match__number",
            *SOURCE_LOOKUPS,
        )
    )
    sides = defaultdict(list)
    for match_id, entrant_id, is_bye, feeder_id, feeder_number, *columns in rows:
        occupant = entrant_id or (BYE if is_bye else UNDECIDED)
        sides[match_id].append(_SideRow(occupant, source_from(*columns), Feeder(feeder_id, feeder_number)))
    return sides


def load_outcomes(result_ids: Iterable[Any]) -> dict[int | None, Outcome]:
    rows = (
        ResultLine.objects.filter(result_id__in=result_ids)
        .order_by("result_id", "position")
        .values(
            "result_id",
            "entrant_id",
            "score",
            "penalties",
            "forfeit",
            "result__extra_time",
            "result__simulated",
        )
    )
    outcomes: dict[int | None, Outcome] = {}
    for result_id, group in groupby(rows, itemgetter("result_id")):
        lines = list(group)
        scoreline = Scoreline(
            tuple(Line(line["score"], line["penalties"], line["forfeit"]) for line in lines),
            extra_time=lines[0]["result__extra_time"],
        )
        entrants = tuple(EntrantId(line["entrant_id"]) for line in lines)
        outcomes[result_id] = Outcome(entrants, scoreline, lines[0]["result__simulated"], result_id)
    return outcomes
