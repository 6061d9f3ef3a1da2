"""What a result says, who it makes the winner, and when it can't be right."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from math import inf
from operator import attrgetter
from typing import Any, TypeAlias

from common.errors import BadInput
from common.phrases import joined
from common.phrases import phrase as _
from games.core.game import MatchResult, Step
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.sports import NO_SPORT, Sport

Game: TypeAlias = tuple[int, int] | None  # None where nobody noted the score
_FORFEIT, _RETIRED = attrgetter("forfeit"), attrgetter("retired")
HALF = 0.5
TRIES, POINTS_IN_SETS = "tries", "points"  # the details that a sport may note


@dataclass(frozen=True, slots=True)
class Line:
    """One side's part of a result. The score includes extra time and never penalties."""

    score: int | None = None
    penalties: int | None = None
    forfeit: bool = False
    place: int | None = None  # where a game's own rules order the sides
    details: Mapping[str, Any] = field(default_factory=dict)  # whatever else the game or sport notes
    retired: bool = False  # gave up after the start, and so lost. The score is as it then stood
    half: bool = False  # the score is half a point more

    @classmethod
    def scoring(cls, score: float | None, **more: Any) -> "Line":
        """Return one whose score may end in a half."""
        if score is None or score % 1 == 0:
            return cls(None if score is None else int(score), **more)
        if score < 0 or score % 1 != HALF:
            raise BadInput({"sides.score": _("%s is not a whole number or a half.") % score})
        return replace(cls(int(score), **more), half=True)

    @property
    def shown_score(self) -> float | None:
        return (self.score or 0) + HALF if self.half else self.score

    @property
    def has_given_up(self) -> bool:
        return self.forfeit or self.retired


@dataclass(frozen=True, slots=True)
class Scoreline:
    lines: tuple[Line, ...]
    extra_time: bool = False
    games: tuple[Game, ...] = ()  # of a best-of-N match, whose score is the games won
    account: Sequence[Step] = field(default=(), compare=False)  # of a match that Cupboard played
    drawn_games: int = 0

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
        lines = tuple(Line.scoring(**{"score": None, **side}) for side in data["sides"])
        return cls(lines, data["extra_time"], games, drawn_games=data.get("drawn_games", 0))

    def as_data(self) -> dict[str, Any]:
        more = {"extra_time": self.extra_time, "games": self.games, "drawn_games": self.drawn_games}
        return {"sides": list(map(asdict, self.lines)), **more}

    @property
    def forfeited(self) -> bool:
        return any(map(_FORFEIT, self.lines))

    @property
    def has_a_retirement(self) -> bool:
        return any(map(_RETIRED, self.lines))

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
            (-inf, 0) if line.has_given_up else (line.score or 0, line.penalties or 0) for line in self.lines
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

    def between(self, names: Sequence[str], sport: Sport = NO_SPORT) -> str:
        if len(names) == 1:
            outcome = _("lost") if self.winning_side is None else _("won with %s") % self.lines[0].score
            return joined(", ", [names[0], outcome])
        if len(names) == 2 and (self.forfeited or self.lines[0].score is not None):
            return _("%(home)s v %(away)s, %(score)s") % {
                "home": names[0],
                "away": names[1],
                "score": self.told(names, sport),
            }
        placed = sorted(zip(self.lines, names, strict=True), key=lambda side: (side[0].place or 0, side[1]))
        return joined(", ", (_placed(line, name) for line, name in placed))

    def __str__(self) -> str:
        return self.told((_("the first named"), _("the second named")))

    def told(self, names: Sequence[str], sport: Sport = NO_SPORT) -> str:
        home, away = self.lines
        if self.forfeited:
            return joined("–", (_("forfeit") if line.forfeit else _("walkover") for line in self.lines))
        notes = [games_as_text(self.games)] if self.games else []
        if self.extra_time and not (sport.rules.shoot_out_goal and home.penalties is not None):
            notes.append(_(sport.words.after_extra_time))
        if home.penalties is not None and (home.score == away.score or not self.is_placed):
            notes.append(_(sport.words.in_shoot_out) % f"{home.penalties}–{away.penalties}")
        elif self.is_placed and home.score == away.score and home.place != away.place:
            notes.append(_("won by %s") % names[home.place != 1])
        if self.drawn_games:
            notes.append(_("%d drawn") % self.drawn_games)
        if self.has_a_retirement:
            notes.append(_("%s retired") % names[away.retired])
        if TRIES in home.details and TRIES in away.details:
            notes.append(_("tries %s") % f"{home.details[TRIES]}–{away.details[TRIES]}")
        score = f"{score_as_text(home.shown_score)}–{score_as_text(away.shown_score)}"
        return _("%(score)s (%(notes)s)") % {"score": score, "notes": joined(", ", notes)} if notes else score


def _placed(line: Line, name: str) -> str:
    about = {"place": line.place, "name": name, "score": line.score}
    if line.forfeit:
        return _("%(name)s (forfeit)") % about
    if line.place is None:
        return name
    return (_("%(place)d. %(name)s") if line.score is None else _("%(place)d. %(name)s (%(score)d)")) % about


def in_order_of_place(sides: Iterable[tuple[int | None, str]]) -> str:
    return ", ".join(f"{place}. {name}" for place, name in sorted(sides))


def score_as_text(score: float | None) -> str:
    """Return 2½ for 2.5."""
    if score is None or score % 1 != HALF or score < 0:
        return "" if score is None else f"{score:.10g}"
    return f"{int(score) or ''}½"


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


def check_numbers(scoreline: Scoreline, *, sides: int, scores: tuple[int, int] = (0, MAX_SCORE)) -> None:
    check_side_count(scoreline, sides)
    for line in scoreline.lines:
        for part, value, (least, most) in (
            ("score", line.score, scores),
            ("penalties", line.penalties, (0, MAX_SCORE)),
        ):
            if value is not None and not least <= value <= most:
                message = _("%(value)d is not between %(least)d and %(most)d.")
                raise BadInput({f"sides.{part}": message % {"value": value, "least": least, "most": most}})


def check_is_plain(scoreline: Scoreline) -> None:
    """Refuse what only some sports have."""
    if any(line.half for line in scoreline.lines):
        raise BadInput({"sides.score": _("Only chess has half points.")})
    if scoreline.drawn_games:
        raise BadInput({"drawn_games": _("No game is drawn here.")})
    if scoreline.has_a_retirement:
        raise BadInput({"sides.retired": _("Nobody retires here. Enter a forfeit.")})


def _from_the_other_side(step: Step) -> Step:
    turned = step.copy()
    turned["side"] = None if step["side"] is None else 1 - step["side"]
    if "sides" in step:
        turned["sides"] = step["sides"][::-1]
    return turned
