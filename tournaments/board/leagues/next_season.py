"""Who would play where next season, as the tables stand."""

import re

from django.utils.translation import gettext as _

from tournaments.board.leagues.document import read_season
from tournaments.board.leagues.shapes import DivisionDocument, NextSeason
from tournaments.engine.leagues.promotion import STEPS
from tournaments.models import Season


def read_proposal(after: Season) -> NextSeason:
    """Each division lists those who came down, then those who stayed, then those who came up.

    Newcomers start in the lowest.
    """
    season = read_season(after)
    lists: list[list[int]] = [[] for _division in season["divisions"]]
    for position, division in enumerate(season["divisions"]):
        for row in (row for row in division["standings"] if not row["withdrawn"]):
            heading_for = lists[position + STEPS[row["move"]]]
            if row["player"] and row["player"] not in heading_for:
                heading_for.append(row["player"])
    return {
        "name": _following(season["name"]) or _("Season %d") % (season["number"] + 1),
        "divisions": [
            {"name": division["name"], "players": players}
            for division, players in zip(season["divisions"], lists, strict=True)
        ],
        "newcomers": [
            {"id": row.pk, "name": row.name, "division": len(lists)}
            for row in after.league.sign_ups.newcomers()
            if lists
        ],
        "level": [player for division in season["divisions"] for player in level_across_a_line(division)],
    }


def level_across_a_line(division: DivisionDocument) -> list[int]:
    """The players who share a place with someone who is going another way."""
    rows = [row for row in division["standings"] if not row["withdrawn"]]
    return [
        row["player"]
        for row in rows
        if row["player"]
        and any(other["rank"] == row["rank"] and other["move"] != row["move"] for other in rows)
    ]


def _following(name: str) -> str | None:
    """`2026/27` is followed by `2027/28`."""
    raised = re.sub(r"[0-9]{1,4}", lambda number: str(int(number[0]) + 1).zfill(len(number[0])), name)
    return raised if raised != name else None
