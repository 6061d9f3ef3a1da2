"""Reads single lines of a TRF, with gacrux.

Its reader of whole files refuses forfeits without a colour, takes results that contradict each other,
and needs the square of the number of games. So it is given a line at a time.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.fide.trf.report import Player
from tournaments.engine.fide.values import Colour, Game, Result
from tournaments.engine.names import shortened, tidy_text
from tournaments.engine.titles import title_in

MOST_ROUNDS = 200
_NAME_STARTS, _NAME_ENDS, _POINTS_END, _ROUNDS_START, _CELL_WIDTH = 14, 47, 84, 89, 10
_DETAILS = re.compile(r"001 [ 0-9]{4} .{38}.[ 0-9]{4} .{3} [ 0-9]{11} .{10} [ 0-9.,]{4} [ 0-9]{4}")
_POINTS = re.compile(r"(?<= )[0-9]{1,2}[.,][0-9](?= |$)")
_CELL = re.compile(r"  ( *[0-9]* *) ([wb -]) (.)", re.IGNORECASE)
_REQUESTS = {"W": Result.AWARDED_BYE, "D": Result.HALF_BYE, "Z": Result.ABSENCE}
_PLAYED = {"W": Result.WIN, "D": Result.DRAW, "L": Result.LOSS}
_BYES = {"W": Result.PAIRING_BYE, "P": Result.PAIRING_BYE, "D": Result.HALF_BYE}


def _fault(message: str) -> BadInput:
    return BadInput({"file": message})


@contextmanager
def _naming(line: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, ArithmeticError, LookupError) as error:
        raise _fault(_("“%s” can't be read. Check its columns.") % shortened(line, 60)) from error


class Records:
    def __init__(self) -> None:
        # Only a command that meets a TRF pays for the import.
        from gacrux.scoresystem import scoresystem  # noqa: PLC0415
        from gacrux.trf2json import trf2json  # noqa: PLC0415

        self._reader = cast(Any, trf2json())
        self._reader.gamescores, self._reader.scores = [], scoresystem()
        self._reader.check_competitor = lambda *_any: None  # the caller does, and can name the line

    def _parse(self, parser: Callable[[dict[str, Any], str], Any], line: str) -> None:
        with _naming(line):
            parser({"gameList": [], "currentRound": 0}, line)

    def player(self, line: str) -> Player:
        """Read record 001. A name's letters may have been counted as bytes, or it may be too long."""
        line = line.rstrip()
        if len(line) > _ROUNDS_START + _CELL_WIDTH * MOST_ROUNDS:
            raise _fault(_("It has more than %d rounds.") % MOST_ROUNDS)
        try:
            return self._player(line, _NAME_ENDS)
        except BadInput:
            points = _POINTS.search(line, _NAME_ENDS)
            if not points or (name_ends := points.end() - _POINTS_END + _NAME_ENDS) <= _NAME_STARTS:
                raise
            return self._player(line, name_ends)

    def _player(self, line: str, name_ends: int) -> Player:
        aligned = (line[:_NAME_STARTS].ljust(_NAME_ENDS) + line[name_ends:]).ljust(_ROUNDS_START)
        if not _DETAILS.match(aligned) or aligned[_NAME_ENDS] != " " or not aligned[4:8].strip(" 0"):
            raise _fault(
                _("The start rank, rating, FIDE id, points or rank is not a number in its own columns.")
            )
        self._parse(self._reader.parse_trf_player, aligned[:_ROUNDS_START])
        profile, read = self._reader.chessjson["event"]["profiles"].pop(), self._reader.gamescores.pop()
        cells = (aligned[at : at + _CELL_WIDTH] for at in range(_ROUNDS_START, len(aligned), _CELL_WIDTH))
        return Player(
            read["cid"],
            tidy_text(line[_NAME_STARTS:name_ends]),
            title_in(profile["fideTitle"]),
            next((one["rating"] for one in profile["rating"]), None),
            profile["federation"].strip("-"),
            profile["fideId"] or None,
            {n: self._game(n, cell) for n, cell in enumerate(cells, 1) if cell.strip()},
            float(read["sum"]) if aligned[_POINTS_END - 4 : _POINTS_END].strip() else None,
        )

    def _game(self, number: int, cell: str) -> Game:
        found = _CELL.fullmatch(cell.ljust(_CELL_WIDTH).upper().replace("½", "="))
        if not found or found[3] not in self._reader.results:
            message = _("Round %(round)d has “%(cell)s”, and not an opponent, a colour and a result: 12 w 1.")
            raise _fault(message % {"round": number, "cell": cell.strip()})
        opponent, code = int(found[1].strip() or 0), found[3]
        meaning = self._reader.results[code]
        if not opponent:
            return Game(Result(code) if code == "F" else _BYES.get(meaning["result"], Result.ABSENCE))
        if code in "UFH":
            raise _fault(_("Round %d has both a bye and an opponent.") % number)
        if code == " " or meaning["result"] == "A":
            result = Result.PENDING
        elif meaning["played"]:
            result = _PLAYED[meaning["result"]]
        else:
            result = Result.FORFEIT_WIN if meaning["result"] == "W" else Result.FORFEIT_LOSS
        return Game(result, opponent, Colour(found[2].lower()) if found[2] in "WB" else None)

    def is_swiss(self, line: str) -> bool | None:
        """Read record 192. None for a code that is neither a Swiss nor a round robin."""
        known = self._reader.code192.get(line[4:].strip().upper(), {})
        return {"swiss": True, "roundrobin": False}.get(known.get("format", ""))

    def points(self, line: str) -> dict[str, float]:
        """Read record 162: the points for W, D and L, and for P, the pairing's bye."""
        self._parse(self._reader.parse_trf_gamescore, line)
        stated = self._reader.scores.score["game"]
        return {key: float(stated[key]) for key in "WDLP" if not isinstance(stated.get(key, ""), str)}

    def byes(self, line: str) -> list[tuple[int, int, Result]]:
        """Read record 240: each start rank, with the round and the kind."""
        self._reader.byelist = []
        self._parse(self._reader.parse_trf_bye4, line)
        return [(one["competitor"], one["round"], _REQUESTS[one["score"]]) for one in self._reader.byelist]

    def adjustments(self, line: str) -> list[tuple[int, float]]:
        """Read record 299: each start rank, with the points added. Nobody if it is of another kind."""
        self._reader.aatlist = []
        if line[4:5] == " ":
            self._parse(self._reader.parse_trf_abnormal, line)
        return [(player, float(one["gamePoints"])) for one in self._reader.aatlist for player in one["teams"]]
