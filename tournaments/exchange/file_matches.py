"""The matches that a file lists, however it is laid out."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.engine.fide.trf.reading import line_fault
from tournaments.engine.limits import MAX_ENTRANTS, MAX_GROUP_NAME_LENGTH
from tournaments.engine.names import checked_text, name_key, tidy_group
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.sports import NO_SPORT, Sport
from tournaments.exchange.reading import rounds
from tournaments.exchange.reading.byes import Worth
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.faults import row_fault
from tournaments.exchange.reading.statuses import Called

FIELD = "file"
PLACEHOLDER = re.compile(
    r"to be (announced|confirmed|decided|determined)\b.*|t\.?b\.?[acd]\.?( ?[0-9]+)?|n\.n\.|\?+"
    r"|(?!(first|second|third) [a-z]$)"  # a club's squads
    r"(winners?|losers?|runners?[- ]up|(best )?([1-4](st|nd|rd|th)|first|second|third)([- ]placed?)?)"
    r"( of| in)? (group|pool|match|game|play-?off|semi|quarter|round|[qs]f|r?[0-9]|[a-z](/[a-z])*$).*"
    r"|(group|pool|match|play-?off|uefa path|ic path|[qs]f) ?\S+ (winners?|losers?|runners?[- ]up)"
)
_key_of = lru_cache(maxsize=2 * MAX_ENTRANTS)(name_key)  # for checked names, which are short


class FileSide(NamedTuple):
    name: str
    seed: int | None
    club: str
    members: str = ""  # as they are written


@dataclass(slots=True)  # not frozen, which would make it several times slower to build
class FileMatch:
    row: int
    names: tuple[str, ...]
    scoreline: Scoreline | None
    group: str
    round: int | None
    when: date | None
    in_knockout: bool | None  # None where the row doesn't say
    last_of: int | None  # 2 for a final, 4 for a semi-final and so on, if the row names its knockout round
    seeds: tuple[int | None, ...] = (None, None)
    called: Called | None = None
    bye_worths: tuple[Worth | None, ...] = (None, None)  # for a side whose opponent is written as a bye
    leg: int | None = None
    clubs: tuple[str, ...] = ("", "")
    members: tuple[str, ...] = ()  # each side's, if the file has them
    stage_name: str = ""
    stage: int | None = None  # the position of the event's stage that has that name
    is_seated: bool = False  # it is from a file of tables of several
    table: int | None = None
    leavers: tuple[str, ...] = ()  # the names of those whom it says have left the event
    line: int | None = None  # where a line holds several matches, so that `row` only counts them
    sport: Sport = NO_SPORT  # in whose words a preview tells it
    name_keys: tuple[str, ...] = field(init=False)
    pair: frozenset[str] = field(init=False)  # or all those at its table

    def __post_init__(self) -> None:
        self.name_keys = tuple(map(_key_of, self.names))
        self.pair = frozenset(self.name_keys)

    @property
    def home(self) -> str:
        return self.names[0]

    @property
    def away(self) -> str:
        return self.names[1]

    @property
    def title(self) -> str:
        if self.is_seated:
            return ", ".join(self.names)
        return _("%(home)s v %(away)s") % {"home": self.home, "away": self.away}

    @property
    def result(self) -> str:
        return self.in_words(self.scoreline) if self.scoreline else ""

    @property
    def seats(self) -> list[tuple[str, str]]:
        """Each name, with its part of the result in words."""
        lines = map(_seat_in_words, self.scoreline.lines) if self.scoreline else [""] * len(self.names)
        return list(zip(self.names, lines, strict=True))

    def in_words(self, scoreline: Scoreline) -> str:
        """For a result in the order of its sides."""
        is_by_places = self.is_seated and (self.names[2:] or scoreline.is_placed)
        return (
            ", ".join(map(_seat_in_words, scoreline.lines))
            if is_by_places
            else scoreline.told(self.names, self.sport)
        )

    @property
    def sides(self) -> list[FileSide]:
        return list(map(FileSide, self.names, self.seeds, self.clubs, chain(self.members, repeat(""))))

    def fault(self, problem: str) -> str:
        return self.placed(_("%(sides)s: %(problem)s") % {"sides": self.title, "problem": problem})

    def placed(self, message: str) -> str:
        return line_fault(self.line, message) if self.line else row_fault(self.row, message)


@dataclass(frozen=True, slots=True)
class FileBye:
    listed: FileMatch
    name: str
    round: int
    worth: Worth
    is_requested: bool = False  # and not the pairing's own, so it may be of a round to come


@dataclass(frozen=True, slots=True)
class ResultsFile:
    matches: list[FileMatch]
    waiting: list[FileSide]  # each who is listed against a placeholder or a bye
    byes: list[FileBye]
    skipped: list[FileMatch]  # the rows with either
    options: Mapping[str, int] = field(default_factory=dict)  # that it states, in columns of their own

    def skipped_notices(self, counted: Collection[FileBye] = ()) -> list[str]:
        kept = {bye.listed.row for bye in counted}
        if not (skipped := [row for row in self.skipped if row.row not in kept]):
            return []
        message = ngettext(
            "%(count)d row has a bye or a side not yet known, and was skipped. %(first)s",
            "%(count)d rows have a bye or a side not yet known, and were skipped. The first is %(first)s",
            len(skipped),
        )
        first = skipped[0].placed(f"{skipped[0].title}.")
        return [message % {"count": len(skipped), "first": first}]


def whereabouts(row: Row) -> dict[str, Any]:
    """Return the fields of a `FileMatch` that say where in the event it belongs."""
    row = rounds.with_its_group(row)
    group = tidy_group(row.text("group"))
    return {
        "group": checked_text("group", group, longest=MAX_GROUP_NAME_LENGTH, required=False),
        "round": rounds.round_number(row),
        "in_knockout": rounds.in_knockout(row),
        "last_of": rounds.last_of(row),
        "leg": rounds.leg(row),
        "stage_name": row.text("stage"),
    }


def _seat_in_words(line: Line) -> str:
    if line.forfeit:
        return _("forfeit")
    place = _("place %d") % line.place if line.place else ""
    if line.score is None:
        return place or "–"
    return f"{line.score} ({place})" if place else str(line.score)
