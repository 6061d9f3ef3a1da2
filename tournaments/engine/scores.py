"""What a result says, who it makes the winner, and when it can't be right."""

from dataclasses import dataclass, replace

from tournaments.engine.errors import BadInput
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.text import gettext as _


@dataclass(frozen=True, slots=True)
class Line:
    """One side's part of a result. The score includes extra time and never penalties."""

    score: int | None = None
    penalties: int | None = None
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class Scoreline:
    lines: tuple[Line, ...]
    extra_time: bool = False

    @classmethod
    def of(cls, home: int, away: int) -> "Scoreline":
        return cls((Line(home), Line(away)))

    @property
    def forfeited(self) -> bool:
        return any(line.forfeit for line in self.lines)

    @property
    def winning_side(self) -> int | None:
        """The winner's position, or None for a draw or a double forfeit."""
        home, away = (
            (-1, -1) if line.forfeit else (line.score or 0, line.penalties or 0) for line in self.lines
        )
        return None if home == away else int(away > home)

    def swapped(self) -> "Scoreline":
        return replace(self, lines=self.lines[::-1])

    def __str__(self) -> str:
        home, away = self.lines
        if self.forfeited:
            return "–".join(_("forfeit") if line.forfeit else _("walkover") for line in self.lines)
        notes = [_("after extra time")] if self.extra_time else []
        if home.penalties is not None:
            notes.append(_("%s on penalties") % f"{home.penalties}–{away.penalties}")
        return f"{home.score}–{away.score}" + (f" ({', '.join(notes)})" if notes else "")


def check_scoreline(scoreline: Scoreline, *, needs_winner: bool) -> None:
    if len(scoreline.lines) != 2:
        raise BadInput({"sides": _("This match has two sides. Give one entry for each.")})
    for line in scoreline.lines:
        for field, value in (("score", line.score), ("penalties", line.penalties)):
            if value is not None and not 0 <= value <= MAX_SCORE:
                message = _("%(value)d is not between 0 and %(most)d.")
                raise BadInput({f"sides.{field}": message % {"value": value, "most": MAX_SCORE}})
    if scoreline.forfeited:
        _check_forfeit(scoreline)
    else:
        _check_played(scoreline, needs_winner)


def _check_forfeit(scoreline: Scoreline) -> None:
    if any(line.penalties is not None for line in scoreline.lines):
        raise BadInput({"sides.penalties": _("A forfeited match has no penalties.")})


def _check_played(scoreline: Scoreline, needs_winner: bool) -> None:
    home, away = scoreline.lines
    if home.score is None or away.score is None:
        raise BadInput({"sides.score": _("Give both scores, or say who forfeited.")})
    if home.penalties is None and away.penalties is None:
        if needs_winner and home.score == away.score:
            raise BadInput({"sides.penalties": _("A knockout match needs a winner. Add the penalties.")})
    elif not needs_winner:
        raise BadInput({"sides.penalties": _("A match in a table may be drawn, so it has no penalties.")})
    elif home.score != away.score:
        raise BadInput({"sides.penalties": _("Penalties only follow a level score.")})
    elif home.penalties is None or away.penalties is None:
        raise BadInput({"sides.penalties": _("Give the penalties of both sides.")})
    elif home.penalties == away.penalties:
        raise BadInput({"sides.penalties": _("A shoot-out can't end level.")})
