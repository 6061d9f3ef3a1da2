"""The managers' table, made from whatever is publicly known of who owns which team."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from games.world_cup.scoring import Finish, Score, rank_managers

BANK = "bank"


def as_names(owners: Sequence[int | None], managers: Sequence[str]) -> list[str | None]:
    return [BANK if owner is None else managers[owner] for owner in owners]


class Roll(NamedTuple):
    managers: Sequence[str]
    teams: Sequence[str]
    ratings: Sequence[Score]
    owners: Sequence[str | None]  # by team: a manager, the bank, or None while it isn't known

    def summary(
        self, finishes: Sequence[Finish], worth: Mapping[Finish, int], team_scoring: bool, *, over: bool
    ) -> dict[str, Any]:
        """Managers are ranked once the game is over and every owner is known."""
        teams_of = [
            [team for team, owner in enumerate(self.owners) if owner == name] for name in self.managers
        ]
        rows: list[dict[str, Any]] = [
            {"name": name, "teams": [self.teams[team] for team in teams]}
            | dict.fromkeys(("rank", "best", "series_rank", "points"))
            for name, teams in zip(self.managers, teams_of, strict=True)
        ]
        if over and None not in self.owners:
            for row, standing in zip(
                rows, rank_managers(teams_of, finishes, self.ratings, worth), strict=True
            ):
                row |= {"rank": standing.rank, "best": standing.best.value}
                if team_scoring:
                    row |= {"series_rank": standing.series_rank, "points": standing.points}
            rows.sort(key=lambda row: row["rank"])
        champion = finishes.index(Finish.CHAMPION) if Finish.CHAMPION in finishes else None
        return {
            "managers": rows,
            "champion": None if champion is None else self.teams[champion],
            "winner": None if champion is None else self.owners[champion],
            "managers_of_the_series": [row["name"] for row in rows if row["series_rank"] == 1],
        }
