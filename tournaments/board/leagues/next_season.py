"""Who would play where next season, as the tables stand."""

import re

from django.utils.translation import gettext as _

from tournaments.board.leagues.document import read_season
from tournaments.board.leagues.shapes import NextSeason
from tournaments.engine.leagues.promotion import STEPS
from tournaments.models import Season


def read_proposal(after: Season) -> NextSeason:
    """Each division lists those who came down, then those who stayed, then those who came up."""
    season = read_season(after)
    lists: list[list[int]] = [[] for _division in season["divisions"]]
    level = []
    for position, division in enumerate(season["divisions"]):
        rows = [row for row in division["standings"] if not row["withdrawn"]]
        for row in rows:
            heading_for = lists[position + STEPS[row["move"]]]
            if row["player"] and row["player"] not in heading_for:
                heading_for.append(row["player"])
            if row["player"] and any(
                other["rank"] == row["rank"] and other["move"] != row["move"] for other in rows
            ):
                level.append(row["player"])
    return {
        "name": _following(season["name"]) or _("Season %d") % (season["number"] + 1),
        "divisions": [
            {"name": division["name"], "players": players}
            for division, players in zip(season["divisions"], lists, strict=True)
        ],
        "level": level,
    }


def _following(name: str) -> str | None:
    """`2026/27` is followed by `2027/28`."""
    raised = re.sub(r"[0-9]{1,4}", lambda number: str(int(number[0]) + 1).zfill(len(number[0])), name)
    return raised if raised != name else None
