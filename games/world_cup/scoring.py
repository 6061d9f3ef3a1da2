"""Who goes through and who wins. Games at a table and online are both scored here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from games.world_cup.layout import THIRDS_THROUGH, Half, KnockoutGame, Layout, entry_labels


class Score(NamedTuple):
    """A rating, a card or a total. Goals compare first, then penalties."""

    goals: int
    penalties: int

    def __str__(self) -> str:
        return f"{self.goals}/{self.penalties}"


def total_of(scores: Iterable[Score]) -> Score:
    goals = penalties = 0
    for score in scores:
        goals, penalties = goals + score.goals, penalties + score.penalties
    return Score(goals, penalties)


def best_first(teams: Iterable[int], total: Callable[[int], Score]) -> list[int]:
    """Level teams stay in the order given, which is by position, group letter or label."""
    return sorted(teams, key=total, reverse=True)


class Finish(StrEnum):
    """Best first."""

    CHAMPION = "champion"
    RUNNER_UP = "runner_up"
    THIRD = "third"
    FOURTH = "fourth"
    QUARTER_FINAL = "quarter_final"
    FINAL_SIXTEEN = "final_sixteen"
    GROUPS = "groups"


_FINISH_OF_PLACE = dict(zip((1, 2, 3, 4, 8, 16), Finish, strict=False))


@dataclass
class Progress:
    """What has been decided so far."""

    orders: dict[str, list[int]] = field(default_factory=dict)  # by group, best first
    entries: dict[str, int] = field(default_factory=dict)  # by the label that leads into the bracket
    winners: dict[int, int] = field(default_factory=dict)  # by match number


@dataclass(frozen=True)
class Tournament:
    layout: Layout
    progress: Progress
    longer_version: bool

    @property
    def decides_groups_one_by_one(self) -> bool:
        return self.longer_version and self.layout.board == "world-cup"

    def occupant(self, half: Half) -> int | None:
        if half.from_match is None:
            return self.progress.entries.get(half.entry or "")
        winner = self.progress.winners.get(half.from_match)
        if winner is None or not half.takes_loser:
            return winner
        return next(team for team in self.teams_in(self.layout.game(half.from_match)) if team != winner)

    def teams_in(self, game: KnockoutGame) -> list[int]:
        return [team for half in game.halves if (team := self.occupant(half)) is not None]

    def by_label(self, teams: Iterable[int]) -> list[int]:
        """A team keeps the label by which it entered the bracket."""
        in_order = [self.progress.entries.get(label) for label in entry_labels(self.layout.board)]
        return sorted(teams, key=in_order.index)

    def decided_games(self) -> list[KnockoutGame]:
        return [game for game in self.layout.games if game.number in self.progress.winners]

    def eliminated(self) -> set[int]:
        entries = self.progress.entries
        thirds_wait = THIRDS_THROUGH[self.layout.board] and "X1" not in entries
        below = {team for order in self.progress.orders.values() for team in order[3 if thirds_wait else 2 :]}
        beaten = {
            team
            for game in self.decided_games()
            for team in self.teams_in(game)
            if team != self.progress.winners[game.number] and not game.is_semi_final
        }
        return (below - set(entries.values())) | beaten

    def revealed(self) -> set[int]:
        """The teams whose owners everyone knows."""
        if self.decides_groups_one_by_one and "X1" not in self.progress.entries:
            return set()  # cards are still being laid on other groups, or the thirds are unranked
        return self.eliminated().union(*map(self.teams_in, self.decided_games()))

    def finishes(self) -> list[Finish]:
        """By team. Until the final is decided, none counts as further on than the earliest open round."""
        final, open_games = (
            self.layout.games[-1],
            [g for g in self.layout.games if g not in self.decided_games()],
        )
        best = (
            max(game.assured_place for game in open_games if not game.is_play_off)
            if final in open_games
            else 1
        )
        finishes = [Finish.GROUPS] * len(self.layout.group_fields)
        for game in self.layout.games:
            for team in self.teams_in(game):
                won_a_place = game.round == self.layout.games[-1].round and (
                    self.progress.winners.get(game.number) == team
                )
                finishes[team] = _FINISH_OF_PLACE[max(game.assured_place - won_a_place, best)]
        return finishes


class ManagerStanding(NamedTuple):
    rank: int  # by the best team's finish, then by points
    series_rank: int  # by points, then by the best team's finish
    points: int
    best: Finish


def rank_managers(
    teams_of: Sequence[Sequence[int]],
    finishes: Sequence[Finish],
    ratings: Sequence[Score],
    worth: Mapping[Finish, int],
) -> list[ManagerStanding]:
    """By manager. Points are Team Scoring's: each team's finish, less its rating in goals."""
    order = list(Finish)
    points = [sum(worth[finishes[team]] - ratings[team].goals for team in teams) for teams in teams_of]
    best = [min((order.index(finishes[t]) for t in teams), default=len(order) - 1) for teams in teams_of]
    for_the_game = [(finish, -scored) for finish, scored in zip(best, points, strict=True)]
    ranks, series_ranks = _ranks(for_the_game), _ranks([key[::-1] for key in for_the_game])
    return [
        ManagerStanding(ranks[manager], series_ranks[manager], points[manager], order[best[manager]])
        for manager in range(len(teams_of))
    ]


def _ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    return [1 + sum(other < key for other in keys) for key in keys]
