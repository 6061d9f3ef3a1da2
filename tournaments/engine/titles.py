"""Chess players' titles and FIDE ids."""

import re

from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.names import shortened

FIDE_TITLES = ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")
TITLES = (*FIDE_TITLES, "NM", "WNM", "LM", "AGM", "AIM", "AFM", "ACM")  # with national and online ones
MAX_FIDE_ID = 10**11 - 1  # a TRF has eleven columns for it

# As older rating lists write them, and German, French and Spanish ones.
_SPELT = {
    **dict(zip(("G", "M", "F", "C", "WG", "WM", "WF", "WC"), FIDE_TITLES, strict=True)),
    "IGM": "GM",
    "GMI": "GM",
    "MI": "IM",
    "MF": "FM",
    "GMF": "WGM",
    "MIF": "WIM",
    "MFF": "WFM",
    "GRANDMASTER": "GM",
    "INTERNATIONALMASTER": "IM",
    "FIDEMASTER": "FM",
    "CANDIDATEMASTER": "CM",
    **{title: title for title in TITLES},
}


def title_in(text: str) -> str:
    """Return the title that it spells, or nothing."""
    return _SPELT.get(re.sub(r"[\s.]", "", text).upper(), "")


def checked_title(text: str) -> str:
    if text.strip() and not title_in(text):
        message = _("“%(text)s” is not a chess title. Choose from %(known)s.")
        raise BadInput({"title": message % {"text": shortened(text, 30), "known": ", ".join(TITLES)}})
    return title_in(text)


def checked_fide_id(number: int | None) -> int | None:
    """0 stands for none, as it does in FIDE's files."""
    if number and not 0 < number <= MAX_FIDE_ID:
        raise BadInput({"fide_id": _("A FIDE id is a positive number of at most 11 digits.")})
    return number or None
