"""The words and letters beside a score that say how a match ended, such as OT, W/O or RET."""

import re
from enum import Enum


class Mark(Enum):
    OVERTIME = r"(?:(?<![-:0-9])(?<![-:] )[0-9])?a?ot[0-9wl]?|(?:after )?overtime|n\.? ?v"
    SHOOT_OUT = r"s/?o[wl]?|gws|(?:after )?shoot-?out|n\.? ?(?:p|so)"
    WALKOVER = r"w[/.]? ?o|walk[- ]?over|forfeit(?:ed)?|forfait|ff|kampflos|no[- ]show"
    RETIRED = r"ret(?:ired|'?d)?|rtd|aufg(?:abe)?"
    DEFAULTED = r"def(?:ault(?:ed)?)?|ds?q|disq(?:ualified)?"  # before the start or after it


_WORDS = {mark: re.compile(rf"(?<![a-z])(?:{mark.value})(?![a-z])\.?") for mark in Mark}
_LEFT_EMPTY = re.compile(r"\( ?\)|\[ ?\]| (?=\))|(?<=\() ")
_AN_ORDINARY_END = re.compile(r"f(inal|t)?|reg(ulation|ular)?( time)?|rt|normal|completed?|win|loss|[wl-]?")
_IN_A_NOTE = re.compile(r"(?i:overtime|shoot-?out)|\b(OT|SO)\b")


def without_marks(text: str) -> tuple[str, set[Mark]]:
    """Return what else a cell has, and its marks. The text is in lower case."""
    marks = {mark for mark, words in _WORDS.items() if words.search(text)}
    for mark in marks:
        text = _WORDS[mark].sub(" ", text)
    return (_LEFT_EMPTY.sub("", " ".join(text.split())).strip(" ,/") if marks else text), marks


def marks_alone_in(text: str) -> set[Mark] | None:
    """Return those of a cell such as `Final/OT`, or None if it says anything but how a match ended."""
    rest, marks = without_marks(text[:40].casefold())
    return marks if _AN_ORDINARY_END.fullmatch(rest) else None


def is_a_mark(text: str) -> bool:
    return text != "So" and bool(marks_alone_in(text))  # which is a German Sunday


def overtime_in(note: str) -> str:
    """Return the word of a note such as `Won in a shootout` that says so, if it has one."""
    return found[0] if (found := _IN_A_NOTE.search(note)) else ""
