"""Checks the description, colour and language of an event or a league."""

import re
import unicodedata

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_DESCRIPTION_LENGTH
from tournaments.engine.names import shortened

LANGUAGES = ("en", "de", "es", "fr", "it")


def checked_description(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > MAX_DESCRIPTION_LENGTH:
        message = _("This has %(length)s characters, and may have %(most)s.")
        numbers = {"length": f"{len(text):,}", "most": f"{MAX_DESCRIPTION_LENGTH:,}"}
        raise BadInput({"description": message % numbers})
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in set(text) - {"\n", "\t"}):
        raise BadInput({"description": _("This holds a control character or damaged text.")})
    return text if text.strip() else ""


def checked_colour(colour: str) -> str:
    if not re.fullmatch("(#([0-9a-fA-F]{3}){1,2})?", colour):
        message = _("%r is not a colour. Give its red, green and blue, as in #1a73e8.")
        raise BadInput({"colour": message % shortened(colour, 40)})
    return "#" + "".join(2 * digit for digit in colour[1:]) if len(colour) == len("#fff") else colour


def checked_language(code: str) -> str:
    if code and not re.fullmatch(f"(?ai)({'|'.join(LANGUAGES)})(-([a-z]{{2}}|[0-9]{{3}}))?", code):
        message = _("%(code)r is not one of %(known)s, or a regional form such as en-gb.")
        raise BadInput({"language": message % {"code": shortened(code, 40), "known": ", ".join(LANGUAGES)}})
    return code
