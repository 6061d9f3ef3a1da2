"""The sport of what a board shows: its words, and the terms of its matches."""

from collections.abc import Mapping
from typing import Any

from tournaments.board.shapes import BoardStage, TableScoring
from tournaments.engine.rules import FOOTBALL, SportRules
from tournaments.engine.sports import Sport, sport_named


def sport_of_match(match: Mapping[str, Any]) -> Sport:
    return sport_named(match.get("sport"))


def sport_of_stage(stage: Mapping[str, Any]) -> Sport:
    return sport_named(stage["sport"]["name"] if "sport" in stage else None)


def sport_of_event(options: Mapping[str, Any]) -> Sport:
    """A chain that names none takes that of its first stage with one."""
    stages = (stage.get("options") or {} for stage in options.get("stages") or ())
    return sport_named(next(filter(None, (one.get("sport") for one in (options, *stages))), None))


def table_words(options: Mapping[str, Any]) -> dict[str, str]:
    """Return an event's `table`, `tables`, `Table` and `Tables`, for a sentence to be filled in with."""
    return sport_of_event(options).words.where


def rules_of_stage(stage: Mapping[str, Any]) -> SportRules:
    """Return them as the event plays, which may differ from the sport's usual ones."""
    return SportRules(**stage["sport"]) if "sport" in stage else FOOTBALL


def scoring_of(stage: BoardStage) -> TableScoring | None:
    """Return None unless it has a sport and tables of matches between two."""
    if "sport" not in stage or "points" not in stage or "place_points" in stage:
        return None
    return {
        "kind": stage["kind"],
        "sport": stage["sport"],
        "points": stage["points"],
        "ranking": stage["ranking"],
        "best_of": stage["best_of"],
    }
