"""Where a row says that its match belongs: in which group, round or knockout stage."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from common.errors import BadInput
from tournaments.engine.limits import MAX_MATCHES
from tournaments.exchange.reading.cells import Row

THIRD_PLACE = 3  # as a `last_of`, it sorts between the semi-finals and the final
_KNOCKOUT = re.compile(
    r"(?i)knock|final(?! (day|matchday|week|round|results?|table|standings)\b)|round of|last \d"
    r"|(third|3rd|5th|7th).place|play.?(off|out|in\b)|eliminat|post.?season|\b(semi|quarter)s?\b|bronze"
    r"|^(relegation|promotion|[qs]?f ?[0-9]?)$|\bk\.?-?o\b|endspiel|spiel um platz|barrage|spareggi"
    r"|liguilla|cuartos|octavos|repechage|nacompetitie|(championship|title).(game|match)\b|decider"
)
_PLAY_OFF = re.compile(r"(?i)(\w+ )?(play.?offs?|(semi|quarter).?finals?)( \w+)?")
_LEG = re.compile(r"(?i)\b(?:(first|1st|1)|second|2nd|2)[ -]leg\b|\bleg (?:(1)|2)\b")
_A_GROUP = re.compile(r"(?i)group ([a-z]|[0-9]{1,3})")


def names_a_play_off(text: str) -> bool:
    """Whether a cell says so plainly enough to be believed in any column."""
    return bool(_PLAY_OFF.fullmatch(text))


def with_stages_from_titles(rows: Sequence[Row]) -> Iterator[Row]:
    """A title such as “Play-offs” between the rows holds for those under it, until the next title."""
    in_knockout = False
    for index, row in enumerate(rows):
        if row.above and index:
            in_knockout = any(map(_KNOCKOUT.search, row.above))
        is_unsaid = in_knockout and not (row.cells.get("stage") or row.cells.get("group"))
        yield replace(row, cells={**row.cells, "stage": "knockout"}) if is_unsaid else row


def with_its_group(row: Row) -> Row:
    """Many lists have one column, under any of three headings, for both `Group A` and `Final`."""
    stage, group, named_round = (row.cells.get(column, "") for column in ("stage", "group", "round"))
    if not stage and len(group) > 2 and _KNOCKOUT.search(group):
        return replace(row, cells={**row.cells, "stage": group, "group": ""})
    if not group and (named := next(filter(_A_GROUP.fullmatch, (stage, named_round)), "")):
        return replace(row, cells={**row.cells, "group": named, "round": named_round.removeprefix(named)})
    return row


def round_number(row: Row) -> int | None:
    with suppress(BadInput):
        if (number := row.whole_number("round")) is not None:
            return number if 0 < number <= MAX_MATCHES else None
    row.text("round")  # refuses a spreadsheet's error
    found = re.fullmatch(r"\D*([0-9]{1,4})\D*", row.plain("round"))
    return int(found[1]) if found else None


def last_of(row: Row) -> int | None:
    """2 for a final, 4 for a semi-final and so on, if the row names its knockout round."""
    return round_called(row.text("round")) or round_called(row.text("stage"))


def leg(row: Row) -> int | None:
    """1 or 2, if the row says which leg of a tie it is."""
    said = row.cells.get("leg", "").casefold().removesuffix(".0")
    found = _LEG.search(f"{said} leg" if said and "leg" not in said else said or row.cells.get("round", ""))
    return None if found is None else 1 if found[1] or found[2] else 2


@lru_cache(maxsize=1024)
def round_called(name: str) -> int | None:
    """As `last_of`, for one name."""
    name = re.sub(r"[\s,:()–-]+", "", _LEG.sub("", name).casefold())
    if numbered := re.fullmatch(r"(?:roundof|last)([0-9]{1,4})", name):
        return int(numbered[1])
    if re.search("(third|3rd)place", name):
        return THIRD_PLACE
    if name == "finals":  # which may take in the match for third place
        return None
    return {"final": 2, "semifinal": 4, "quarterfinal": 8}.get(name.removesuffix("s"))


def in_knockout(row: Row) -> bool | None:
    """None where the row doesn't say."""
    stage, named_round = row.text("stage"), row.text("round")
    if "group" in stage.casefold():
        return False
    # Beside a group, a short mark such as F is no knockout round.
    said = [text for text in (stage, named_round) if len(text) > 3 or not row.text("group")]
    if any(map(_KNOCKOUT.search, said)) or names_a_play_off(row.cells.get("note", "")):
        return True
    return False if row.text("group") else None
