"""How each door lets someone say what a file doesn't, in the words that its refusals use."""

from dataclasses import dataclass

from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Controls:
    """Where a door has none, as in the paste box, the text itself must change. Each answer is a sentence."""

    def choose_column(self, column: str) -> str:
        return _("Head the right column “%s”, and delete any other that could be meant.") % column

    def choose_scores(self) -> str:
        return _("Head them home_score and away_score, or score.")

    def ignore_column(self, column: str) -> str:
        return _("To do without it, delete that column.")

    def choose_dates(self) -> str:
        return _("Write the dates like 2026-06-11.")

    def choose_rows(self, heading: str, value: str) -> str:
        return _("Delete the rows of the others.")

    def choose_sport(self, name: str) -> str:
        return _("Load it as a new event, with the sport %s.") % name

    def allow_corrections(self) -> str:
        return _("Correct it at the desk.")
