"""What a TRF says, in plain values."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tournaments.engine.fide.values import TIEBREAKS, USUAL_POINTS, Game, worth
from tournaments.engine.rules import Points

NAME_WIDTH = 33
OWN_COMMENT = "### Cupboard"  # starts a line with what no record can hold. Other programs skip it
# The criteria that have a code in records 202 and 212.
TIEBREAK_CODES = {"points": "PTS", **TIEBREAKS, "wins": "WIN"}
_SPELT_OUT = str.maketrans(
    dict(zip("øØłŁđĐðÐı’‘–—", "oOlLdDdDi''--", strict=True))  # noqa: RUF001
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)


@dataclass
class Player:
    number: int  # the start rank
    name: str
    title: str = ""
    rating: int | None = None
    club: str = ""  # or federation
    fide_id: int | None = None
    # By round, and with any bye that is asked for in one still to come. A blank cell has no entry.
    games: dict[int, Game] = field(default_factory=dict)
    points: float | None = None  # as the file states them
    place: int = 0
    adjustment: float = 0
    has_left: bool = False
    line: int = 0

    def score(self, points: Points, rounds: int) -> float:
        """Return the points from so many rounds, without any adjustment."""
        return sum(worth(game.result, points) for number, game in self.games.items() if number <= rounds)


@dataclass
class Report:
    name: str
    players: Sequence[Player]  # by start rank
    rounds: int  # in all, or 0 if it doesn't say
    is_swiss: bool | None  # or else a round robin. None if it doesn't say
    points: Points = USUAL_POINTS
    ranking: Sequence[str] = ()
    dates: Mapping[int, str] = field(default_factory=dict)  # by round, as 2026-12-31

    @property
    def rounds_paired(self) -> int:
        return max((n for one in self.players for n, game in one.games.items() if game.opponent), default=0)


def in_ascii(text: str) -> str:
    """Some programs count a line's columns in bytes and some in letters. Only in ASCII do they agree."""
    letters = unicodedata.normalize("NFKD", text.translate(_SPELT_OUT))
    return " ".join(re.sub(r"[^!-~\s]", "", letters).split())


def name_for_its_column(name: str, number: int) -> str:
    fitted = in_ascii(name)[:NAME_WIDTH].rstrip()
    return fitted if any(map(str.isalnum, fitted)) else f"Player {number}"
