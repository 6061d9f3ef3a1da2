from django.apps import AppConfig
from django.utils.translation import gettext, gettext_lazy

from games.core.text import translate_with


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = gettext_lazy("Tournaments")

    def ready(self) -> None:
        translate_with(gettext)
