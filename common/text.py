"""Translation for packages that can't import Django. The app plugs its catalogue in at start-up."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

_translate: Callable[[str], str] = str
_translate_plural: Callable[[str, str, int], str] = NullTranslations().ngettext
_remembered = ContextVar[Callable[[str], str] | None]("remembered", default=None)


def translate_with(translator: Callable[[str], str], of_plurals: Callable[[str, str, int], str]) -> None:
    global _translate, _translate_plural
    _translate, _translate_plural = translator, of_plurals


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translate_plural(singular, plural, count)


def gettext(message: str) -> str:
    return (_remembered.get() or _translate)(message)


@contextmanager
def in_one_language() -> Iterator[None]:
    """For making thousands of texts. Asking for the language takes longer than translating."""
    token = _remembered.set(cache(_translate))
    try:
        yield
    finally:
        _remembered.reset(token)


def cached_text(make: Callable[[T], str]) -> Callable[[T], str]:
    """For text that is slow to make. A sample word keeps each language's apart."""
    cached = lru_cache(maxsize=2048)(lambda subject, _sample: make(subject))
    return lambda subject: cached(subject, gettext("Final"))


def gettext_noop(message: str) -> str:
    """Mark text that is defined at import time and translated where it is shown."""
    return message
