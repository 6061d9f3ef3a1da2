"""Whether a row's match was played, from a status column, a note or a word in place of its score."""

import re
from enum import Enum, auto

from tournaments.exchange.reading.cells import NO, YES, Row


class Called(Enum):
    """What became of a match that has no result that counts."""

    OFF = auto()  # it will never be played
    LATER = auto()  # postponed or abandoned: it is still to play, perhaps in another row
    UNFINISHED = auto()  # not begun, or in play


_WORDS = {
    Called.OFF: (
        r"cancell?ed|canc|called off|void(ed)?|annull?ed|abgesagt|abgesetzt|annulliert|ausgefallen|ausfall"
        r"|entf[äa]llt|annul[ée]e?|cancelad[oa]|anulad[oa]|annullat[oa]|cancellat[oa]|afgelast|geannuleerd"
        r"|vervallen|inst[äa]lld|aflyst|odwo[łl]any"
    ),
    Called.LATER: (
        r"postponed|postp|ppd?|pst|p ?- ?p|abandoned|aband|abd|a ?- ?a|suspended|susp|interrupted"
        r"|verlegt|verschoben|abgebrochen|abbruch|spielabbruch|report[ée]e?|remis|arr[êe]t[ée]|interrompue?"
        r"|abandonn[ée]|aplazad[oa]|pospuest[oa]|suspendid[oa]|adiad[oa]|abandonad[oa]|rinviat[oa]"
        r"|sospes[oa]|uitgesteld|gestaakt"
    ),
    Called.UNFINISHED: (
        r"scheduled|not played|unplayed|not started|ns|timed|upcoming|pending|fixture|live|in[ _]play"
        r"|in[ _]progress|playing|paused|half[ -]?time|ht|[12]h|geplant|offen|l[äa]uft|programad[oa]"
        r"|pendiente|en juego|[àa] venir|[àa] jouer|en cours"
    ),
}
_SAID = {
    called: re.compile(rf"\(?(?:(?:match|game|spiel|partido|status)[ _])?(?:{words})(?!\w)\.?\)?")
    for called, words in _WORDS.items()
}
_PLAYED = re.compile(
    r"(match |status_)?(finished|final|ft|full.?time|played|complete|done|ended|result|confirmed|official|ok"
    r"|aet|pen|awarded|awd|beendet|gespielt|gewertet|termin|finaliz|jugado|jou[ée]|gespeeld).*"
)
_TICKED = {
    "cancelled": (YES, Called.OFF),
    "postponed": (YES, Called.LATER),
    "played": (NO, Called.UNFINISHED),
}
STATUS_COLUMNS = ("status", "note", "score", "home_score", "away_score", *_TICKED)
_STOPPED = re.compile(r"aband|abd|abgebr|abbruch|arr[êe]t|interr|susp|sospes|gestaakt")
_THEN_A_REASON = re.compile(r"$| ?[-,;:(]| (after|at|in|due|because|wegen|nach|por|pour|to|until)\b")
_AFTER_A_SCORE = re.compile(r"[0-9]{1,3} ?[-:] ?[0-9]{1,3},? ?")


def called_in(row: Row) -> Called | None:
    status = row.cells.get("status", "").casefold()
    if said := next((called for called, words in _SAID.items() if words.match(status)), None):
        return said
    for column, (answers, called) in _TICKED.items():
        if row.cells.get(column, "").casefold() in answers:
            return called
    for column in ("score", "home_score", "away_score"):
        text = _AFTER_A_SCORE.sub("", row.cells.get(column, "").casefold(), count=1)
        if said := _alone_in(text, *Called):
            return said
    # A note such as “postponed from 3 May” is about a match that was then played.
    note = row.cells.get("note", "").casefold()
    is_played = any(re.search("[0-9]", row.cells.get(column, "")) for column in ("score", "home_score"))
    if _PLAYED.fullmatch(status) or re.search("award|stands|gewertet", note):
        return None
    said = _alone_in(note, Called.OFF, Called.LATER)
    return None if is_played and said is Called.LATER and not _STOPPED.search(note) else said


def calls_off(text: str) -> bool:
    """Whether a cell says that a match was cancelled, postponed or abandoned."""
    return len(text) > 4 and _alone_in(text.casefold(), Called.OFF, Called.LATER) is not None


def has_an_unknown_status(row: Row) -> bool:
    status = row.cells.get("status", "").casefold()
    return bool(status) and not _PLAYED.fullmatch(status) and called_in(row) is None


def _alone_in(text: str, *kinds: Called) -> Called | None:
    for called in kinds:
        if (found := _SAID[called].match(text)) and _THEN_A_REASON.match(text, found.end()):
            return called
    return None
