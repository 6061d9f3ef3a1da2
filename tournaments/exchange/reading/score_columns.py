"""Decides, for a file as a whole, which columns hold its scores, whose each is, and which are times."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.faults import convert_rows
from tournaments.exchange.reading.headings import names_a_side, plain, side_number
from tournaments.exchange.reading.scores import SIDES
from tournaments.exchange.reading.sheet import Reading

_TWO = ("home_score", "away_score")
_JOINT = re.compile(r"([0-9]{1,3}) ?([-–—:x]) ?([0-9]{1,3})")
_FIGURE = re.compile(r"[0-9]{1,3}([.,]0)?")
_HOME, _AWAY = "(h|home|heim)", "(a|away|v|visitors?|g|gast)"
_SAYS_HOME_FIRST = re.compile(rf"(?i)\b({_HOME} ?[-–:/v]+ ?{_AWAY}|home first)\b")
_SAYS_AWAY_FIRST = re.compile(rf"(?i)\b({_AWAY} ?[-–:/v]+ ?{_HOME}|(away|visitors?) first)\b")
_NO_SCORE = re.compile(
    r"(match|game|fixture|spiel)?(number|no|nr|num|id)|match|game|fixture|spiel|day|month|year|leg"
    r"|.*(table|board|court|pitch|field|lane|rink|platz|tisch|brett|feld|venue|rank|rating|seed|id)(no|nr|[12])?"
    r"|att(end)?(ance)?|duration|minutes|bestof"
)
_POINTS = re.compile(r"(?i)p(oi|o|u)n[kt]|pts")  # which may be those of the league's table
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?")
_EARLY = re.compile("0?[0-7]:[0-5][05](:00)?")  # or an evening's, by the twelve-hour clock
_SURELY_A_TIME = re.compile(
    r"[0-9]{1,2}([:.][0-9]{2})? ?[ap]m|[0-9]{1,2}[:.][0-9]{2} uhr|[0-9]{1,2}h[0-9]{2}"
    r"|(0?[89]|1[0-9]|2[0-3])\.(00|15|30|45)"
)


def with_scores_settled(
    rows: list[Row], reading: Reading, field: str, *, away_first: bool, or_in: Sequence[str] = ()
) -> tuple[list[Row], bool]:
    """Returns the rows, and whether a score in one cell has the away side's first.

    The scores may follow from the columns `or_in`.
    """
    rows = with_figures_by_their_teams(rows, reading, ("score", "penalties", "seed"), away_first=away_first)
    if all(column in reading.positions for column in _TWO) and not reading.columns.get("score"):
        convert_rows(rows, partial(_check_scores_agree, reading=reading, away_first=away_first), field)
        reading.positions.pop("score", None)  # which may well hold H, D or A
        rows = [_without_joint_score(row) for row in rows]
    if reading.positions.keys().isdisjoint(or_in):
        _check_no_scores_are_unread(rows, reading, field)
    if "score" in reading.positions:
        heading = reading.heading_of("score")
        if _SAYS_HOME_FIRST.search(heading) or _SAYS_AWAY_FIRST.search(heading):
            away_first = not _SAYS_HOME_FIRST.search(heading)
        elif away_first:
            reading.notices.append(_("The away side's column comes first, so its score is read first too."))
        rows = _with_kick_offs_moved(rows, reading, field)
    return rows, away_first


def with_figures_by_their_teams(
    rows: list[Row], reading: Reading, figures: Sequence[str], *, away_first: bool
) -> list[Row]:
    """Columns such as `PTS` twice, or `Score 1` and `Score 2`, follow the order of the teams' columns."""
    turned: dict[str, str] = {}
    for figure in figures:
        home, away = pair = [f"{side}_{figure}" for side in SIDES]
        if not all(column in reading.positions and column not in reading.columns for column in pair):
            continue
        heading, team_number = reading.heading_of(home), side_number(reading.heading_of("home"))
        by_number = side_number(heading) is not None and team_number is not None
        is_said = any(names_a_side(reading.heading_of(column)) for column in pair)
        if not is_said and (team_number == 1 if by_number else away_first):
            turned |= {home: away, away: home}
    if not turned:
        return rows
    reading.positions = {turned.get(column, column): at for column, at in reading.positions.items()}
    return [replace(row, cells={turned.get(c, c): cell for c, cell in row.cells.items()}) for row in rows]


def _without_joint_score(row: Row) -> Row:
    """Beside two columns of scores, it can still say “cancelled”, or give a sport's sets or marks."""
    cells = dict(row.cells)
    if joint := cells.pop("score", ""):
        cells |= {"result": joint, "note": cells.get("note") or joint}
    return replace(row, cells=cells)


def _check_scores_agree(row: Row, reading: Reading, *, away_first: bool) -> None:
    """The two columns may be the league's points, or the goals at half-time."""
    two = [row.cells[column] for column in _TWO]
    one = _JOINT.fullmatch(row.cells.get("score", ""))
    if one and all(re.fullmatch("[0-9]{0,3}", goals) for goals in two):
        said, goals = [int(one[1]), int(one[3])], [int(goals) for goals in two if goals]
        if said != goals and not (away_first and said[::-1] == goals):
            message = _("“%s” isn't what the home and away scores say.")
            how = [reading.controls.choose_column("score"), reading.controls.ignore_column("score")]
            raise row.refusal("score", " ".join([message, *how]))


def _check_no_scores_are_unread(rows: list[Row], reading: Reading, field: str) -> None:
    """A list of fixtures needs no scores, but scores under an unknown heading must not be dropped."""
    found = [column for column in ("score", *_TWO) if column in reading.positions]
    is_whole = "score" in found or len(found) == 2
    if reading.columns.keys() & {"score", *_TWO} and (is_whole or not found):
        return
    cells = {row.cells[column] for column in found for row in rows}
    figures = {cell for cell in cells if re.search("[0-9]", cell)}
    may_be_points = figures <= {*"0123"} and any(_POINTS.search(reading.heading_of(one)) for one in found)
    if is_whole and figures and not may_be_points:
        return
    suspects = _like_scores(reading)
    if not is_whole:
        named = (heading for heading in reading.headings if re.search("score|result|goals", plain(heading)))
        suspects = [*map(reading.heading_of, found), *named, *suspects]
    if suspects:
        message = _("It isn't clear where the scores are: %(headings)s. %(choose)s %(ignore)s")
        how = {"choose": reading.controls.choose_scores(), "ignore": reading.controls.ignore_column("score")}
        raise BadInput({field: message % (how | {"headings": ", ".join([*dict.fromkeys(suspects)][:20])})})
    if not is_whole:
        reading.notices.append(_("No column holds scores, so every row is a match still to play."))


def _like_scores(reading: Reading) -> list[str]:
    """The unread columns that hold scores such as 2-1, or small numbers if there are two or more of those."""
    joint, figures = [], []
    for at, values in reading.unread.items():
        numeric = [value for value in values if re.search("[0-9]", value)]
        name = reading.name_of(at)
        if any(_JOINT.match(one) and not _is_a_time_or_a_date(one) for one in numeric):
            joint.append(name)
        elif numeric and all(map(_FIGURE.fullmatch, numeric)):
            heading = reading.headings[at] if at < len(reading.headings) else ""
            figures += [] if "#" in heading or _NO_SCORE.fullmatch(plain(heading)) else [name]
    return joint + (figures if len(figures) > 1 else [])


def _is_a_time_or_a_date(text: str) -> bool:
    return bool(re.match(r"([01]?[0-9]|2[0-4]):[0-5][05](?![0-9])|[0-9]{1,2}-[0-9]{1,2}-[0-9]{2}", text))


def _with_kick_offs_moved(rows: list[Row], reading: Reading, field: str) -> list[Row]:
    """Fixture lists put the time where the score will go. How the other scores are written tells which."""
    texts = {cell: _shown(cell) for cell in {row.cells["score"] for row in rows}}
    if not any(":" in text or _SURELY_A_TIME.fullmatch(text) for text in texts.values()):
        return rows
    sure = [text for text in texts.values() if not (_may_be_a_time(text) or _EARLY.fullmatch(text))]
    scores = [found for text in sure if (found := _JOINT.match(text))]
    among_dashes = bool(scores) and all(found[2] != ":" for found in scores)
    among_low_scores = bool(scores) and all(len(found[1]) == len(found[3]) == 1 for found in scores)
    moved = []

    def settled(row: Row) -> Row:
        text = texts[row.cells["score"]]
        has_a_time = bool(row.cells.get("time") or re.search("[0-9]:[0-9]", row.cells.get("date", "")))
        if _SURELY_A_TIME.fullmatch(text) or (_is_a_usual_time(text) and among_dashes):
            moved.append(row)
            return replace(row, cells={**row.cells, "score": "", **({} if has_a_time else {"time": text})})
        if _is_a_usual_time(text):
            own_time = f"{row.cells.get('time', '')} {row.cells.get('date', '')}"
            is_unclear = not has_a_time or text[:5] in own_time or ":0" in text[:4]
        elif among_dashes:
            is_unclear = _may_be_a_time(text) or bool(_EARLY.fullmatch(text))
        else:
            is_unclear = among_low_scores and bool(re.fullmatch("(1[0-9]|2[0-3]):[1-5][0-9]", text))
        if is_unclear:
            message = _(
                "“%s” looks like a kick-off time. Empty it, or write the score with a dash, like 2-1."
            )
            raise row.refusal("score", message)
        return row

    rows = convert_rows(rows, settled, field)
    if moved:
        message = _(
            "Rows with a kick-off time in place of a score are still to play: %(count)d, from row %(row)d."
        )
        reading.notices.append(message % {"count": len(moved), "row": moved[0].number})
    return rows


def _shown(cell: str) -> str:
    """The score's cell, less the reader's own time that some sites add to a kick-off."""
    text = cell.casefold().removeprefix("'")
    first, _bracket, second = text.removesuffix(")").partition(" (")
    return first if _is_a_usual_time(first) and _is_a_usual_time(second) else text


def _is_a_usual_time(text: str) -> bool:
    """A spreadsheet shows the score 2:1 as 02:01, and nobody kicks off then."""
    found = _CLOCK.fullmatch(text)
    if found is None or int(found[2]) % 5:
        return False
    return int(found[1]) >= 8 or (int(found[1]) >= 1 and found[2] in ("15", "30", "45"))


def _may_be_a_time(text: str) -> bool:
    found = _CLOCK.fullmatch(text)
    return _is_a_usual_time(text) or bool(found and int(found[1]) >= 8)
