"""What counts as one mail address, and which spellings reach the same mailbox."""

import re
from contextlib import suppress

from django.utils.translation import gettext as _

from common.errors import BadInput

LONGEST_ADDRESS = 254
# No quotes, and no ? % or !, by which one address can be made to spell or relay to another.
_WORD = r"[A-Za-z0-9#$&'*+/=^_`{|}~-]+"
_LOCAL_PART = re.compile(rf"{_WORD}(?:\.{_WORD})*")
_DOMAIN = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9]")
_GMAIL = ("gmail.com", "googlemail.com")


def checked_address(field: str, text: str) -> str:
    """Return the one address that the text is, with its domain as DNS spells it. Empty text is none."""
    if address := address_in(text):
        return address
    raise BadInput({field: _("Give one email address, such as name@example.org.")})


def address_in(text: str) -> str | None:
    if len(text := text.strip()) > LONGEST_ADDRESS or not text.isprintable():
        return None
    local_part, _at, domain = text.partition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode().lower()
        address = f"{local_part}@{domain}"
        if (
            _LOCAL_PART.fullmatch(local_part)
            and _DOMAIN.fullmatch(domain)
            and len(address) <= LONGEST_ADDRESS
        ):
            return address
    return None


def mailbox_of(address: str) -> str:
    """Return a checked address without what most providers ignore: case, a +tag and Gmail's dots."""
    local_part, _at, domain = address.lower().partition("@")
    local_part = local_part.partition("+")[0]
    return f"{local_part.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else f"{local_part}@{domain}"
