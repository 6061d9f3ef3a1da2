"""What one match's result must settle, and by which sport's rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.rules import FOOTBALL, SportRules
from tournaments.engine.scores import Scoreline
from tournaments.engine.scoring.base import Count, Scoring
from tournaments.engine.scoring.chess import CHESS
from tournaments.engine.scoring.games import GAMES
from tournaments.engine.scoring.goals import GOALS
from tournaments.engine.scoring.sets import SETS

_SCORINGS: dict[str, Scoring] = {one.name: one for one in (GOALS, SETS, GAMES, CHESS)}


@dataclass(frozen=True, slots=True)
class Terms:
    best_of: int = 1
    needs_winner: bool = True
    leg: int | None = None
    first_leg: tuple[int, ...] | None = None  # in a second leg: its sides' goals in the first, once played
    away_goals: bool = False
    sport: SportRules = FOOTBALL

    @property
    def scoring(self) -> Scoring:
        """A series of matches in any sport is scored in games won."""
        return GAMES if self.best_of > 1 and not self.sport.sets else _SCORINGS[self.sport.scoring]

    @property
    def to_win(self) -> int:
        """The games or sets that take the match."""
        return self.best_of // 2 + 1

    @property
    def may_be_drawn(self) -> bool:
        return not self.needs_winner and (self.sport.draws or self.leg == 1)

    def leader(self, goals: Sequence[int]) -> int | None:
        """Return the side that is ahead before any penalties, on aggregate if this is a second leg."""
        before = self.first_leg or (0, 0)
        lead = goals[0] + before[0] - goals[1] - before[1]
        if not lead and self.away_goals and self.first_leg:
            lead = before[0] - goals[1]
        return int(lead < 0) if lead else None

    def winning_side(self, scoreline: Scoreline) -> int | None:
        if self.first_leg is None or scoreline.forfeited or scoreline.has_a_retirement:
            return scoreline.winning_side
        leader = self.leader(scoreline.goals_that_count)
        home, away = (line.penalties or 0 for line in scoreline.lines)
        return int(away > home) if leader is None else leader

    def still_fits(self, scoreline: Scoreline) -> bool:
        """A corrected first leg can leave the second with a needless shoot-out, or without one."""
        if self.first_leg is None or scoreline.forfeited or scoreline.has_a_retirement:
            return True
        return (self.leader(scoreline.goals_that_count) is None) == (scoreline.lines[0].penalties is not None)

    def checked(self, scoreline: Scoreline, is_gone: Sequence[bool] = (False, False)) -> Scoreline:
        """Return the result complete, or refuse it. `is_gone` says of each side whether it has left."""
        if any(line.place is not None for line in scoreline.lines):
            raise BadInput({"sides.place": _("Only a table of several has places. Give the scores.")})
        return self.scoring.checked(scoreline, self)

    def counted(self, scoreline: Scoreline) -> Count:
        return self.scoring.counted(scoreline, self)

    def simulate(self, ratings: Sequence[float], chance: Chance) -> Scoreline:
        home, away = ratings
        return self.scoring.simulate(home, away, chance, self)


KNOCKOUT_MATCH = Terms()
