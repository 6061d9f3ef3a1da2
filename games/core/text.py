"""Translation for packages that can't import Django. The app plugs its catalogue in at start-up."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    global _translate
    _translate = translator


def gettext(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Mark text that is defined at import time and translated where it is shown."""
    return message
