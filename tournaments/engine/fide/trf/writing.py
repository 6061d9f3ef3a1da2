"""Writes a TRF that readers of the 2016 form and of the 2026 form both take."""

import re
from collections import defaultdict
from collections.abc import Iterator

from common.errors import Conflict
from common.text import gettext as _
from tournaments.engine.fide.trf.report import (
    NAME_WIDTH,
    OWN_COMMENT,
    TIEBREAK_CODES,
    Player,
    Report,
    in_ascii,
    name_for_its_column,
)
from tournaments.engine.fide.values import ABSENT, USUAL_POINTS, Colour, Game
from tournaments.engine.titles import FIDE_TITLES

_FEDERATION = re.compile("[A-Z]{3}")


def as_trf(report: Report, first_colour: Colour) -> str:
    lines = [
        *_heading(report, first_colour),
        *_player_lines(report),
        *_requests(report),
        *_adjustments(report),
        *_own_comments(report),
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _heading(report: Report, first_colour: Colour) -> Iterator[str]:
    yield f"012 {in_ascii(report.name) or 'Tournament'}"
    if dates := {number: day.replace("-", "/") for number, day in report.dates.items()}:
        yield f"042 {min(dates.values())}"
        yield f"052 {max(dates.values())}"
    yield f"062 {len(report.players)}"
    yield f"072 {sum(bool(player.rating) for player in report.players)}"
    yield "092 Individual: " + ("Swiss-System" if report.is_swiss else "Round Robin")
    if dates:
        yield "132".ljust(89) + "".join(f"{dates.get(n, '')[2:]:>10}" for n in range(1, max(dates) + 1))
    yield f"142 {report.rounds}"
    yield f"152 {first_colour.upper()}"
    if report.points != USUAL_POINTS:
        win, draw, loss = map(_in_four_columns, report.points)
        yield f"162  W{win}    D{draw}    L{loss}    A 0.0    P{win}"
    yield "192 " + ("FIDE_DUTCH" if report.is_swiss else "BERGER_ROUNDROBIN")
    if all(criterion in TIEBREAK_CODES for criterion in report.ranking):
        yield "212 " + ",".join(TIEBREAK_CODES[criterion] for criterion in report.ranking)
    # The older pairing programs look for these in place of 142 and 152.
    yield f"XXR {report.rounds}"
    yield f"XXC {first_colour.name.lower()}1"


def _player_lines(report: Report) -> Iterator[str]:
    rounds = report.rounds_paired
    for player in report.players:
        details = (
            f"001 {player.number:>4}  {player.title if player.title in FIDE_TITLES else '':>3}",
            name_for_its_column(player.name, player.number).ljust(NAME_WIDTH),
            f"{player.rating or '':>4}",
            f"{_federation(player):3}",
            f"{player.fide_id or '':>11}",
            " " * 10,  # the date of birth
            _in_four_columns(player.score(report.points, rounds)),
            f"{player.place or '':>4}",
        )
        yield " ".join(details) + "".join(_cell(player.games.get(n, ABSENT)) for n in range(1, rounds + 1))


def _federation(player: Player) -> str:
    return player.club if _FEDERATION.fullmatch(player.club) else ""


def _cell(game: Game) -> str:
    return f"  {game.opponent or '0000':>4} {game.colour or '-'} {game.result}"


def _in_four_columns(points: float) -> str:
    for text in (f"{points:4.1f}", f"{points:4g}"):
        if len(text) == 4 and abs(float(text) - points) < 1e-6:
            return text
    raise Conflict(_("A TRF has four columns for points, and %g doesn't fit.") % points, code="no_trf")


def _requests(report: Report) -> Iterator[str]:
    """Those who are not to be paired in a round to come."""
    asking, paired = defaultdict(list), report.rounds_paired
    for player in report.players:
        for number, game in player.games.items():
            if number > paired:
                asking[number, game.result].append(player.number)
    for (number, result), players in sorted(asking.items()):
        yield f"240 {result} {number:03}" + "".join(f" {one:>4}" for one in players)


def _adjustments(report: Report) -> Iterator[str]:
    """Round 999 means that they count in the standings alone."""
    for player in (player for player in report.players if player.adjustment):
        yield f"299{'':10}{_in_four_columns(player.adjustment)}  999 {player.number:>4}"


def _own_comments(report: Report) -> Iterator[str]:
    if not all(criterion in TIEBREAK_CODES for criterion in report.ranking):
        yield f"{OWN_COMMENT} ranking 0 {','.join(report.ranking)}"
    if report.name != in_ascii(report.name):
        yield f"{OWN_COMMENT} event 0 {report.name}"
    for player in report.players:
        if player.name != name_for_its_column(player.name, player.number):
            yield f"{OWN_COMMENT} name {player.number} {player.name}"
        if player.has_left:
            yield f"{OWN_COMMENT} left {player.number} the event"
        if player.club != _federation(player):
            yield f"{OWN_COMMENT} club {player.number} {player.club}"
        if player.title and player.title not in FIDE_TITLES:
            yield f"{OWN_COMMENT} title {player.number} {player.title}"
