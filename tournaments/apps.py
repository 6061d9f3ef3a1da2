from functools import lru_cache

from django.apps import AppConfig
from django.utils.translation import get_language, gettext, gettext_lazy, ngettext

from common.text import translate_with


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = gettext_lazy("Tournaments")

    def ready(self) -> None:
        translate_with(lambda message: _translated(get_language(), message), ngettext)


@lru_cache(4096)
def _translated(_language: str, message: str) -> str:
    """A board asks for the same few words thousands of times."""
    return gettext(message)
