"""Tidies the text that people type, and says when two names are the same."""

import re
import unicodedata

from common.errors import BadInput
from common.text import gettext as _

# Phones and word processors swap these in as people type.
_TYPESET = str.maketrans("\u2018\u2019\u02bc\u201c\u201d\u2010\u2013\u2014", "'''\"\"---")
# Normalising a run of combining marks takes the square of its length. Text any longer than this
# can't shrink to a name or a reason that would be kept.
_LONGEST_NORMALISED = 600


def tidy_text(text: str) -> str:
    """Return it with single spaces and, unless it is too long to be kept, in one Unicode form."""
    text = " ".join(text.split())
    return unicodedata.normalize("NFC", text) if len(text) <= _LONGEST_NORMALISED else text


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or invisible marks."""
    start = " ".join(name.split())[:_LONGEST_NORMALISED]
    if start.isascii():
        return start.lower().rstrip()
    visible = "".join(char for char in start if unicodedata.category(char) != "Cf")
    folded = unicodedata.normalize("NFKC", visible).casefold().translate(_TYPESET)
    return " ".join(unicodedata.normalize("NFC", folded).split())


def unaccented_key(name: str) -> str:
    """For suggestions alone: names that differ by an accent are two names."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    return "".join(char for char in letters if not unicodedata.combining(char))


def tidy_group(group: str) -> str:
    """`Group a` and `A` are one group."""
    name = re.sub(r"(?i)^group\s+", "", tidy_text(group))
    return name.upper() if len(name) == 1 else name


def shortened(text: str, longest: int) -> str:
    """Return it with its middle left out if need be, for a message that may quote any amount of input."""
    return text if len(text) <= longest else f"{text[: longest // 2]} … {text[-longest // 2 :]}"


def checked_text(field: str, text: str, *, longest: int, required: bool = True) -> str:
    text = tidy_text(text)
    if len(text) > longest:
        message = _("“%(start)s…” is longer than %(longest)d characters.")
        raise BadInput({field: message % {"start": text[:20], "longest": longest}})
    if required and not name_key(text):
        raise BadInput({field: _("This can't be empty.")})
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise BadInput({field: _("%a holds a control character or damaged text.") % text})
    return text
