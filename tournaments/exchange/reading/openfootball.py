"""The JSON of the openfootball projects as a grid. Its rows are numbered by match, from 1."""

from typing import Any

from django.utils.translation import gettext as _

from tournaments.exchange.reading.grids import Grid, Lines
from tournaments.exchange.reading.limits import MAX_CELL_LENGTH, MAX_SHEET_BYTES
from tournaments.exchange.reading.source import Source

_PLAIN = ("stage", "group", "round", "date", "time", "status", "season", "division", "league", "competition")
_HEADER = (*_PLAIN, "home", "away", "score", "extra_time", "penalties")


def openfootball_grid(source: Source) -> Grid:
    document = source.json(MAX_SHEET_BYTES)
    rounds = document.get("rounds", [document]) if isinstance(document, dict) else [{"matches": document}]
    if not _all_objects(rounds) or not all(_all_objects(one.get("matches")) for one in rounds):
        raise source.refusal(_("This JSON is neither a Cupboard export nor openfootball's list of matches."))

    def lines() -> Lines:
        yield 0, _HEADER
        matches = (
            match if one is document else {"round": one.get("name")} | match
            for one in rounds
            for match in one["matches"]
        )
        for number, match in enumerate(matches, 1):
            named = [_text(match.get(key)) for key in (*_PLAIN, "team1", "team2")]
            yield (
                number,
                [*named, _score(match, "ft", ""), _score(match, "et", "et"), _score(match, "p", "p")],
            )

    return Grid(lines)


def _all_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _text(value: object) -> str:
    value = value.get("name") if isinstance(value, dict) else value
    return "" if value is None or isinstance(value, list | dict) else str(value)[:MAX_CELL_LENGTH]


def _score(match: dict[str, Any], key: str, older_suffix: str) -> str:
    """Whatever has the wrong shape is passed on, to be refused with its row."""
    score = match.get("score")
    if isinstance(score, dict):
        goals = score.get(key)
    elif score is None:
        goals = [match.get(f"score{side}{older_suffix}") for side in (1, 2)]
    else:
        goals = score if key == "ft" else None
    if goals is None or goals in ([], [None, None]):
        return ""
    return "-".join(map(repr, goals)) if isinstance(goals, list) else str(goals)
