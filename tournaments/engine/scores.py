"""What a result says, who it makes the winner, and when it can't be right."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from operator import attrgetter
from typing import Any, TypeAlias

from common.errors import BadInput
from common.phrases import joined
from common.phrases import phrase as _
from games.core.game import MatchResult, Step
from tournaments.engine.limits import MAX_SCORE

Game: TypeAlias = tuple[int, int] | None  # None where nobody noted the score
_FORFEIT = attrgetter("forfeit")


@dataclass(frozen=True, slots=True)
class Line:
    """One side's part of a result. The score includes extra time and never penalties."""

    score: int | None = None
    penalties: int | None = None
    forfeit: bool = False
    place: int | None = None  # where a game's own rules order the sides
    details: Mapping[str, Any] = field(default_factory=dict)  # whatever else the game notes


@dataclass(frozen=True, slots=True)
class Scoreline:
    lines: tuple[Line, ...]
    extra_time: bool = False
    games: tuple[Game, ...] = ()  # of a best-of-N match, whose score is the games won
    account: Sequence[Step] = field(default=(), compare=False)  # of a match that Cupboard played

    @classmethod
    def of(cls, home: int, away: int) -> "Scoreline":
        return cls((Line(home), Line(away)))

    @classmethod
    def from_play(cls, result: MatchResult) -> "Scoreline":
        lines = (Line(s.score, s.penalties, place=s.place, details=s.details) for s in result.sides)
        return cls(tuple(lines), games=result.games, account=result.account)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Scoreline":
        games = tuple(game and tuple(game) for game in data["games"])
        return cls(tuple(Line(**side) for side in data["sides"]), data["extra_time"], games)

    def as_data(self) -> dict[str, Any]:
        return {"sides": list(map(asdict, self.lines)), "extra_time": self.extra_time, "games": self.games}

    @property
    def forfeited(self) -> bool:
        return any(map(_FORFEIT, self.lines))

    @property
    def bare(self) -> "Scoreline":
        return replace(self, lines=tuple(replace(line, details={}) for line in self.lines))

    @property
    def is_placed(self) -> bool:
        return self.lines[0].place is not None

    @property
    def winning_side(self) -> int | None:
        """The winner's position, or None for a draw, a double forfeit or a one-sided match that was lost."""
        if self.is_placed or len(self.lines) == 1:
            return next((side for side, line in enumerate(self.lines) if line.place == 1), None)
        home, away = (
            (-1, -1) if line.forfeit else (line.score or 0, line.penalties or 0) for line in self.lines
        )
        return None if home == away else int(away > home)

    @property
    def goals_that_count(self) -> tuple[int, ...]:
        """A forfeited match's score counts in a table only if it favours the winner."""
        goals = tuple([line.score or 0 for line in self.lines])
        if not self.forfeited:
            return goals
        side = self.winning_side
        return (0, 0) if side is None or goals[side] <= goals[1 - side] else goals

    def swapped(self) -> "Scoreline":
        games = tuple(game and (game[1], game[0]) for game in self.games)
        account = [_from_the_other_side(step) for step in self.account]
        return replace(self, lines=self.lines[::-1], games=games, account=account)

    def reordered(self, order: Sequence[int]) -> "Scoreline":
        """`order` has the present position of each side."""
        if list(order) == [1, 0]:
            return self.swapped()
        return replace(self, lines=tuple(self.lines[position] for position in order))

    def between(self, names: Sequence[str]) -> str:
        if len(names) == 1:
            outcome = _("lost") if self.winning_side is None else _("won with %s") % self.lines[0].score
            return joined(", ", [names[0], outcome])
        if len(names) == 2 and (self.forfeited or self.lines[0].score is not None):
            return _("%(home)s v %(away)s, %(score)s") % {
                "home": names[0],
                "away": names[1],
                "score": self._told(names),
            }
        placed = sorted(zip(self.lines, names, strict=True), key=lambda side: (side[0].place or 0, side[1]))
        return joined(", ", (_placed(line, name) for line, name in placed))

    def __str__(self) -> str:
        return self._told((_("the first named"), _("the second named")))

    def _told(self, names: Sequence[str]) -> str:
        home, away = self.lines
        if self.forfeited:
            return joined("–", (_("forfeit") if line.forfeit else _("walkover") for line in self.lines))
        notes = [games_as_text(self.games)] if self.games else []
        if self.extra_time:
            notes.append(_("after extra time"))
        if home.penalties is not None and (home.score == away.score or not self.is_placed):
            notes.append(_("%s on penalties") % f"{home.penalties}–{away.penalties}")
        elif self.is_placed and home.score == away.score and home.place != away.place:
            notes.append(_("won by %s") % names[home.place != 1])
        score = f"{home.score}–{away.score}"
        return _("%(score)s (%(notes)s)") % {"score": score, "notes": joined(", ", notes)} if notes else score


@dataclass(frozen=True, slots=True)
class Terms:
    """What a match's result must settle."""

    best_of: int = 1
    needs_winner: bool = True
    leg: int | None = None
    first_leg: tuple[int, ...] | None = None  # in a second leg: its sides' goals in the first, once played
    away_goals: bool = False

    def leader(self, goals: Sequence[int]) -> int | None:
        """Return the side that is ahead before any penalties, on aggregate if this is a second leg."""
        before = self.first_leg or (0, 0)
        lead = goals[0] + before[0] - goals[1] - before[1]
        if not lead and self.away_goals and self.first_leg:
            lead = before[0] - goals[1]
        return int(lead < 0) if lead else None

    def winning_side(self, scoreline: Scoreline) -> int | None:
        if self.first_leg is None or scoreline.forfeited:
            return scoreline.winning_side
        leader = self.leader(scoreline.goals_that_count)
        home, away = (line.penalties or 0 for line in scoreline.lines)
        return int(away > home) if leader is None else leader

    def still_fits(self, scoreline: Scoreline) -> bool:
        """A corrected first leg can leave the second with a needless shoot-out, or without one."""
        if self.first_leg is None or scoreline.forfeited:
            return True
        return (self.leader(scoreline.goals_that_count) is None) == (scoreline.lines[0].penalties is not None)

    def checked(self, scoreline: Scoreline, is_gone: Sequence[bool] = (False, False)) -> Scoreline:
        """Return the result complete, or refuse it. `is_gone` says of each side whether it has left."""
        if any(line.place is not None for line in scoreline.lines):
            raise BadInput({"sides.place": _("Only a table of several has places. Give the scores.")})
        check_scoreline(scoreline, self)
        return scoreline


KNOCKOUT_MATCH = Terms()


def _placed(line: Line, name: str) -> str:
    about = {"place": line.place, "name": name, "score": line.score}
    if line.forfeit:
        return _("%(name)s (forfeit)") % about
    if line.place is None:
        return name
    return (_("%(place)d. %(name)s") if line.score is None else _("%(place)d. %(name)s (%(score)d)")) % about


def in_order_of_place(sides: Iterable[tuple[int | None, str]]) -> str:
    return ", ".join(f"{place}. {name}" for place, name in sorted(sides))


def games_as_text(games: Iterable[Sequence[int] | None]) -> str:
    return ", ".join(f"{game[0]}–{game[1]}" if game else "?" for game in games)


def games_from_text(text: str) -> tuple[Game, ...]:
    games: list[Game] = []
    for game in re.sub(r" ?[-–:] ?", "-", " ".join(text.split())).replace(",", " ").split():
        scores = re.fullmatch(r"([0-9]{1,4})-([0-9]{1,4})", game)
        if not scores and game != "?":
            raise BadInput({"games": _("“%s” is not a score like 11-7.") % game[:60]})
        games.append((int(scores[1]), int(scores[2])) if scores else None)
    return tuple(games)


def check_side_count(scoreline: Scoreline, sides: int) -> None:
    if len(scoreline.lines) != sides:
        raise BadInput({"sides": _("This match has %d sides. Give one entry for each.") % sides})


def check_numbers(scoreline: Scoreline, *, sides: int) -> None:
    check_side_count(scoreline, sides)
    for line in scoreline.lines:
        for part, value in (("score", line.score), ("penalties", line.penalties)):
            if value is not None and not 0 <= value <= MAX_SCORE:
                message = _("%(value)d is not between 0 and %(most)d.")
                raise BadInput({f"sides.{part}": message % {"value": value, "most": MAX_SCORE}})


def check_scoreline(scoreline: Scoreline, terms: Terms) -> None:
    check_numbers(scoreline, sides=2)
    if any(line.details for line in scoreline.lines):
        raise BadInput({"sides.details": _("Only the result of a tabletop game has details.")})
    if scoreline.games and (terms.best_of == 1 or scoreline.forfeited):
        raise BadInput({"games": _("Only a best-of match that was played out has games.")})
    home, away = (line.score for line in scoreline.lines)
    if scoreline.forfeited:
        _check_forfeit(scoreline, terms.best_of)
    elif home is None or away is None:
        raise BadInput({"sides.score": _("Give both scores, or say who forfeited.")})
    elif terms.best_of > 1:
        _check_games_won(scoreline, (home, away), terms.best_of)
    else:
        _check_penalties(scoreline, terms)


def _check_forfeit(scoreline: Scoreline, best_of: int) -> None:
    if best_of > 1 and any((line.score or 0) > best_of // 2 + 1 for line in scoreline.lines):
        raise BadInput({"sides.score": _("Nobody wins that many games in a best of %d.") % best_of})
    if any(line.penalties is not None for line in scoreline.lines):
        raise BadInput({"sides.penalties": _("A forfeited match has no penalties.")})


def _check_games_won(scoreline: Scoreline, won: tuple[int, int], best_of: int) -> None:
    needed = best_of // 2 + 1
    if max(won) != needed or min(won) == needed:
        message = _(
            "In a best of %(best_of)d the score is games won, and it ends when one side has %(needed)d."
        )
        raise BadInput({"sides.score": message % {"best_of": best_of, "needed": needed}})
    if any(line.penalties is not None for line in scoreline.lines):
        raise BadInput({"sides.penalties": _("A best-of match has no penalties.")})
    if not scoreline.games:
        return
    noted = [game for game in scoreline.games if game]
    if any(game[0] == game[1] or min(game) < 0 or max(game) > MAX_SCORE for game in noted):
        raise BadInput({"games": _("Each game needs a winner, and scores from 0 to %d.") % MAX_SCORE})
    winners = [None if game is None else int(game[1] > game[0]) for game in scoreline.games]
    match_winner = scoreline.winning_side
    if (
        len(winners) != sum(won)
        or winners[-1] not in (None, match_winner)
        or any(winners[:-1].count(side) > won[side] - (side == match_winner) for side in (0, 1))
    ):
        message = _(
            "These games don't make %(home)d–%(away)d. List them all in order, ending with the decider."
        )
        raise BadInput({"games": message % {"home": won[0], "away": won[1]}})


def _check_penalties(scoreline: Scoreline, terms: Terms) -> None:
    (home, away), is_level = scoreline.lines, terms.leader(scoreline.goals_that_count) is None
    has_penalties = home.penalties is not None or away.penalties is not None
    if terms.leg == 1 and (has_penalties or scoreline.extra_time):
        field = "sides.penalties" if has_penalties else "extra_time"
        raise BadInput({field: _("A first leg may be drawn, so it has no extra time or penalties.")})
    if scoreline.extra_time and (before := terms.first_leg):
        behind = int(before[0] > before[1])
        if scoreline.goals_that_count[behind] < abs(before[0] - before[1]):
            raise BadInput(
                {"extra_time": _("With these goals the tie was never level, so it had no extra time.")}
            )
    if not has_penalties:
        if terms.leg == 2 and is_level:
            raise BadInput({"sides.penalties": _("The tie is level over both legs. Add the penalties.")})
        if terms.needs_winner and is_level:
            raise BadInput({"sides.penalties": _("A knockout match needs a winner. Add the penalties.")})
    elif not terms.needs_winner:
        raise BadInput({"sides.penalties": _("A match in a table may be drawn, so it has no penalties.")})
    elif terms.leg == 2 and not is_level:
        raise BadInput({"sides.penalties": _("The two legs decide this tie, so it has no penalties.")})
    elif not is_level:
        raise BadInput({"sides.penalties": _("Penalties only follow a level score.")})
    elif home.penalties is None or away.penalties is None:
        raise BadInput({"sides.penalties": _("Give the penalties of both sides.")})
    elif home.penalties == away.penalties:
        raise BadInput({"sides.penalties": _("A shoot-out can't end level.")})


def _from_the_other_side(step: Step) -> Step:
    turned = step.copy()
    turned["side"] = None if step["side"] is None else 1 - step["side"]
    if "sides" in step:
        turned["sides"] = step["sides"][::-1]
    return turned
