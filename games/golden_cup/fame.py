"""Fame, as a ledger that a player can read. Games at a table and online are both scored here."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from common.text import gettext as _
from games.golden_cup.effects import LEVELS, Level
from games.golden_cup.wording import level_name

STARTING_FAME = 5
WINNING_LEAD = 6
_FOR_A_DRAW = 2
_FOR_A_BRONZE_WIN = 3


class Entry(NamedTuple):
    round: int | None  # None before the first and after the last
    reason: str
    change: int  # as much as was really gained or lost


@dataclass
class Fame:
    entries: list[Entry] = field(default_factory=lambda: [Entry(None, _("To start"), STARTING_FAME)])

    @property
    def total(self) -> int:
        return sum(entry.change for entry in self.entries)

    def add(self, round_number: int | None, reason: str, amount: int) -> None:
        if self.total + amount < 0:
            reason, amount = _("%s (Fame stops at 0)") % reason, -self.total
        elif not amount:
            return
        self.entries.append(Entry(round_number, reason, amount))

    def add_result(self, round_number: int, scout: Level, goals: int, conceded: int) -> None:
        score = f"{goals}–{conceded}"
        if goals == conceded:
            self.add(round_number, _("Drew %s") % score, _FOR_A_DRAW)
        elif goals > conceded:
            reason = _("Won %(score)s, %(scout)s Scout") % {"score": score, "scout": level_name(scout)}
            self.add(round_number, reason, _for_a_win(scout) + goals - conceded)
        else:
            self.entries.append(Entry(round_number, _("Lost %s") % score, 0))

    def add_walkover(self, round_number: int, scout: Level) -> None:
        self.add(round_number, _("Walkover, %s Scout") % level_name(scout), _for_a_win(scout))

    def lines(self) -> list[dict[str, Any]]:
        lines, total = [], 0
        for entry in self.entries:
            total += entry.change
            lines.append(entry._asdict() | {"total": total})
        return lines


def _for_a_win(scout: Level) -> int:
    return _FOR_A_BRONZE_WIN + LEVELS.index(scout)


def is_won_outright(players: int, totals: Collection[int]) -> bool:
    return players <= 2 and max(totals) - min(totals) >= WINNING_LEAD
