"""Reads a whole TRF as programs really write it, and holds its lines to each other."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from math import isclose

from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.fide.trf.records import MOST_ROUNDS, Records
from tournaments.engine.fide.trf.report import (
    OWN_COMMENT,
    TIEBREAK_CODES,
    Player,
    Report,
    name_for_its_column,
)
from tournaments.engine.fide.values import USUAL_POINTS, Colour, Game, Result
from tournaments.engine.limits import MAX_ENTRANTS, MAX_POINTS
from tournaments.engine.names import shortened, tidy_text
from tournaments.engine.rules import Points
from tournaments.engine.titles import title_in

_MOST_FAULTS, _MOST_LINES, _LONGEST_LINE = 20, 50_000, 25_000
_OWN_COMMENT = re.compile(rf"{OWN_COMMENT} (\w+) ([0-9]{{1,4}}) (.+)")
_ROUND_ROBIN = re.compile(r"(?i)robin|berger|\bd?rr\b|all.play.all|rundenturnier|italian|toutes.rondes|liga")
_SWISS = re.compile(r"(?i)swiss|schweiz|suisse|suizo|svizzero|dutch|dubov|burstein")
_OTHER_POINTS = (Points(3, 1, 0), Points(2, 1, 0), Points(3, 2, 1))
_CRITERIA = {code: criterion for criterion, code in TIEBREAK_CODES.items()}
_XXS = {"WW": "W", "W": "W", "WD": "D", "D": "D", "WL": "L", "PAB": "P"}
_ANSWERS = {
    Result.WIN: (Result.LOSS,),
    Result.DRAW: (Result.DRAW,),
    Result.LOSS: (Result.WIN,),
    Result.FORFEIT_WIN: (Result.FORFEIT_LOSS,),
    Result.FORFEIT_LOSS: (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    Result.PENDING: (Result.PENDING,),
}


def line_fault(number: int, fault: str) -> str:
    return _("Line %(number)d: %(fault)s") % {"number": number, "fault": fault}


def read_trf(text: str, notices: list[str]) -> Report:
    """In what it returns every game has its colours, and is the same on both players' lines."""
    return _Reader(text, notices).report()


class _Reader:
    def __init__(self, text: str, notices: list[str]) -> None:
        self._records, self._notices, self._faults = Records(), notices, list[str]()
        self._report = Report("", [], 0, None)
        self._players: dict[int, Player] = {}
        self._stated_points: dict[str, float] = {}
        self._lines: dict[str, list[tuple[int, str]]] = defaultdict(list)
        lines = re.split(r"\r*\n|\r", text, maxsplit=_MOST_LINES)
        if len(lines) > _MOST_LINES:
            raise BadInput({"file": _("A TRF may have at most %d lines.") % _MOST_LINES})
        for number, whole in enumerate(lines, 1):
            line = whole[:_LONGEST_LINE].replace("\xa0", " ").expandtabs().strip(" \ufeff\x1a")
            self._lines[line[:3].upper()].append((number, line))

    def report(self) -> Report:
        if len(self._lines["001"]) > MAX_ENTRANTS:
            raise BadInput({"file": _("An event holds at most %d entrants.") % MAX_ENTRANTS})
        self._read({"001": self._player})
        if not self._players:
            raise BadInput({"file": _("This TRF has no players. Their lines start with 001.")})
        self._report.players = [self._players[number] for number in sorted(self._players)]
        for player in self._report.players:
            for number in player.games:
                self._check_game(player, number)
        self._read(
            {
                "012": self._name,
                "092": self._type,
                "192": self._coded_type,
                **dict.fromkeys(("XXR", "142"), self._rounds),
                "XXS": self._older_points,
                "162": self._points,
                **dict.fromkeys(("202", "212"), self._tiebreaks),
                "240": self._byes,
                "XXZ": self._absent,
                "299": self._adjustment,
                **dict.fromkeys(("XXA", "250", "XXP", "260"), self._pairing_rule),
                "###": self._comment,
            }
        )
        self._settle_points()
        return self._report

    def _read(self, readers: dict[str, Callable[[int, str], None]]) -> None:
        for code, read in readers.items():
            for number, line in self._lines[code]:
                try:
                    read(number, line)
                except BadInput as refusal:
                    self._faults.append(line_fault(number, " ".join(refusal.messages)))
        if more := self._faults[_MOST_FAULTS:]:
            self._faults[_MOST_FAULTS:] = [_("And %d more.") % len(more)]
        if self._faults:
            raise BadInput({"file": self._faults})

    def _note(self, number: int, notice: str) -> None:
        self._notices.append(line_fault(number, notice))

    # Players and their games

    def _player(self, number: int, line: str) -> None:
        player = self._records.player(line)
        player.line = number
        if (first := self._players.setdefault(player.number, player)) is not player:
            message = _("The start rank %(rank)d is also on line %(line)d.")
            raise BadInput({"file": message % {"rank": player.number, "line": first.line}})

    def _numbered(self, rank: int) -> Player:
        if rank not in self._players:
            raise BadInput({"file": _("Nobody has the start rank %d.") % rank})
        return self._players[rank]

    def _check_game(self, player: Player, number: int) -> None:
        if not (game := player.games[number]).opponent:
            return
        about, fault = {"round": number, "opponent": game.opponent}, ""
        other = self._players.get(game.opponent)
        theirs = other.games.get(number) if other else None
        if other is None:
            fault = _("The opponent in round %(round)d is %(opponent)d, and nobody has that start rank.")
        elif other is player:
            fault = _("In round %(round)d they are their own opponent.")
        elif theirs is None or theirs.opponent != player.number:
            fault = _("The opponent in round %(round)d is %(opponent)d, but line %(line)d doesn't say so.")
        elif player.number < other.number:
            fault = self._reconcile(player, other, number)
        if fault:
            self._faults.append(line_fault(player.line, fault % (about | {"line": (other or player).line})))

    def _reconcile(self, player: Player, other: Player, number: int) -> str:
        """Make one game of their two cells, or return what is wrong."""
        own, theirs = player.games[number], other.games[number]
        if own.colour and own.colour == theirs.colour:
            return _("In round %(round)d they have the same colour as their opponent on line %(line)d.")
        results = [own.result, theirs.result]
        if set(results) == {Result.FORFEIT_WIN, Result.LOSS}:
            results = [Result.FORFEIT_LOSS if one is Result.LOSS else one for one in results]
        elif set(results) <= {Result.LOSS, Result.FORFEIT_LOSS} and Result.LOSS in results:
            results = [Result.FORFEIT_LOSS] * 2
            self._note(
                player.line, _("Both lost in round %d, which is entered as a double forfeit.") % number
            )
        if results[1] not in _ANSWERS[results[0]]:
            return _("The result in round %(round)d doesn't fit their opponent's on line %(line)d.")
        is_black = own.colour is Colour.BLACK or theirs.colour is Colour.WHITE
        colours = list(Colour)[:: -1 if is_black else 1]
        player.games[number] = Game(results[0], other.number, colours[0])
        other.games[number] = Game(results[1], player.number, colours[1])
        return ""

    def _byes(self, _number: int, line: str) -> None:
        for rank, number, result in self._records.byes(line):
            games = self._numbered(rank).games
            if not 0 < number <= MOST_ROUNDS or (number in games and games[number].opponent):
                about = {"rank": rank, "round": number}
                raise BadInput({"file": _("Number %(rank)d can't have a bye in round %(round)d.") % about})
            games[number] = Game(result)

    def _absent(self, _number: int, line: str) -> None:
        coming = self._report.rounds_paired + 1
        for rank in re.findall("[1-9][0-9]{0,8}", line[3:]):
            self._numbered(int(rank)).games.setdefault(coming, Game(Result.ABSENCE))

    def _adjustment(self, number: int, line: str) -> None:
        if not (adjustments := self._records.adjustments(line)):
            self._note(number, _("These unusual points for a result were left out."))
        for rank, points in adjustments:
            self._numbered(rank).adjustment += _checked_points(points)

    # The tournament

    def _name(self, _number: int, line: str) -> None:
        self._report.name = tidy_text(line[4:])

    def _type(self, number: int, line: str) -> None:
        if _SWISS.search(line) or _ROUND_ROBIN.search(line):
            self._report.is_swiss = bool(_SWISS.search(line))
        if "team" in line.lower():
            self._note(number, _("This is a team event. Only its players and their games were read."))

    def _coded_type(self, _number: int, line: str) -> None:
        if (is_swiss := self._records.is_swiss(line)) is not None:
            self._report.is_swiss = is_swiss

    def _rounds(self, _number: int, line: str) -> None:
        if not re.fullmatch("[0-9]{0,3}", text := line[3:].strip()) or int(text or 0) > MOST_ROUNDS:
            raise BadInput({"file": _("“%s” is not a number of rounds.") % shortened(text, 30)})
        self._report.rounds = int(text or 0)

    def _tiebreaks(self, number: int, line: str) -> None:
        codes = list(
            dict.fromkeys(["PTS", *line[3:].upper().replace("BH-", "BH/").replace(",", " ").split()])
        )
        if unknown := [code for code in codes if code not in _CRITERIA]:
            message = _("Cupboard lacks the tiebreak %s, so this order was left out.")
            self._note(number, message % shortened(unknown[0], 30))
        elif codes[1:]:
            self._report.ranking = [_CRITERIA[code] for code in codes]

    def _pairing_rule(self, number: int, line: str) -> None:
        if number == self._lines[line[:3].upper()][0][0]:
            self._note(number, _("Accelerated or forbidden pairings won't apply to any round to come."))

    def _comment(self, _number: int, line: str) -> None:
        if not (found := _OWN_COMMENT.fullmatch(line)):
            return
        what, player, text = found[1], self._players.get(int(found[2])), found[3]
        if what == "ranking":
            self._report.ranking = text.split(",")
        elif what == "event":
            self._report.name = text
        elif player and what == "name" and player.name == name_for_its_column(text, player.number):
            player.name = text  # unless it was since changed in its own column
        elif player and what == "left":
            player.has_left = True
        elif player and what == "club":
            player.club = player.club or text
        elif player and what == "title":
            player.title = player.title or title_in(text)

    # Points

    def _points(self, _number: int, line: str) -> None:
        self._stated_points |= {key: _checked_points(n) for key, n in self._records.points(line).items()}

    def _older_points(self, _number: int, line: str) -> None:
        stated = re.findall(r"([A-Z]+)=([0-9]{1,3}(?:\.[0-9]+)?)", line.upper())
        self._stated_points |= {_XXS[key]: float(points) for key, points in stated if key in _XXS}

    def _settle_points(self) -> None:
        """Where the file doesn't say what a result is worth, the players' totals may show it."""
        stated, report = self._stated_points, self._report
        report.points = Points(
            *(stated.get(key, usual) for key, usual in zip("WDL", USUAL_POINTS, strict=True))
        )
        if not stated:
            fitting = (one for one in (USUAL_POINTS, *_OTHER_POINTS) if not any(self._at_odds(one)))
            report.points = next(fitting, USUAL_POINTS)
        if (bye := stated.get("P", report.points.win)) != report.points.win:
            instead = Game(Result.HALF_BYE if bye == report.points.draw else Result.ABSENCE)
            for games in (player.games for player in report.players):
                games |= {n: instead for n, game in games.items() if game.result is Result.PAIRING_BYE}
        for player in list(self._at_odds(report.points))[:_MOST_FAULTS]:
            message = _("It has %(stated)g points, but its results make %(score)g, and those count.")
            score = player.score(report.points, report.rounds_paired)
            self._note(player.line, message % {"stated": player.points, "score": score})

    def _at_odds(self, points: Points) -> Iterator[Player]:
        """Programs differ in whether a total has adjustments, and the byes of the next round."""
        paired = self._report.rounds_paired
        for player in self._report.players:
            scores = (player.score(points, rounds) for rounds in (paired, paired + 1))
            totals = (score + more for score in scores for more in (0, player.adjustment))
            if player.points is not None and not any(isclose(player.points, one) for one in totals):
                yield player


def _checked_points(points: float) -> float:
    if not abs(points) <= MAX_POINTS:
        raise BadInput({"file": _("%g is not a number of points.") % points})
    return points
