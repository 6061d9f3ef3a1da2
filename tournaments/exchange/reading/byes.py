"""How files write a bye, and what its score says that it is worth."""

import re
from enum import Enum, auto

from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.scores import SIDES, refuse_a_date

_BYE = re.compile(
    r"\W*(((half|full|zero)[- ]?(point)? ?)?bye( week| round)?|freilos|spielfrei|exempte?|descansa|descanso"
    r"|riposo|riposa|folga|isento|exento|vrijloting|wolny los|pauza|pauzuje|oversidder"
    r"|no (opponent|player|team|one)|not paired|unpaired|n/a|none|kein gegner|sin rival)"
    r"(\W*[0-9]{1,2}){0,2}\W*|[-−_/.* ]+"
)
_BYE_OR_A_NAME = re.compile(
    r"\W*(frei|vrij|libre|livre|free( win)?|rest|repos|pause|nobody|niemand|dummy|null|empty|blank"
    r"|walk[- ]?over|w[/.]o|forfeit|kampflos|bye \(\w+\))\W*"
)
_UNPAIRED = re.compile(r"\W*(not paired|unpaired|zero[- ]?(point)? ?bye)\W*")
_FIGURE = re.compile(r"1/2|1\u20442|[0-9]*[.,]5|[0-9]{1,3}")


class Worth(Enum):
    WIN = auto()
    DRAW = auto()
    NOTHING = auto()


def is_a_bye(key: str) -> bool:
    return bool(_BYE.fullmatch(key))


def may_be_a_bye(key: str) -> bool:
    """Such a word is also somebody's name."""
    return bool(_BYE_OR_A_NAME.fullmatch(key))


def is_unpaired(key: str) -> bool:
    """Whether the word is for a bye that scores nothing."""
    return bool(_UNPAIRED.fullmatch(key))


def worth_of_bye(row: Row, side: int, other_key: str, *, away_first: bool) -> Worth:
    """For the entrant on that side. A bye is a win, unless its row says otherwise."""
    if "score" in row.cells:
        text = row.plain("score")
        if re.search("[0-9]{4}|[a-z]{3}", text) and "bye" not in text:  # but not 2-0-0 or 1/2
            refuse_a_date(row, "score")
        figures = _FIGURE.findall({"+/-": "1-0", "+-": "1-0", "-/+": "0-1", "-+": "0-1"}.get(text, text))[:2]
        figures = figures[::-1] if side != away_first else figures
    else:
        text, sides = "", SIDES[::-1] if side else SIDES
        figures = [figure for own in sides for figure in _FIGURE.findall(row.plain(f"{own}_score"))[:1]]
    if row.plain("forfeit") in (SIDES[side], "both") or text in ("l", "loss", "lost"):
        return Worth.NOTHING
    if not figures:
        if re.search("half|1[/\u2044]2|0[.,]5", other_key) or text in ("d", "draw", "=", "remis"):
            return Worth.DRAW
        return Worth.NOTHING if is_unpaired(other_key) else Worth.WIN
    own, other, *_rest = (*(float(re.sub("1[/\u2044]2", ".5", f).replace(",", ".")) for f in figures), 0.0)
    if own == 0 or own < other:
        return Worth.NOTHING
    return Worth.DRAW if own in (other, 0.5) else Worth.WIN
