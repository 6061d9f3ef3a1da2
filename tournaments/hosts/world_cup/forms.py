"""The desk's forms for a game at a table."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import BadInput
from games.world_cup.managers import BANK
from tournaments.engine.scores import Line, Scoreline
from tournaments.forms import small_number
from tournaments.hosts.base import Document, Facts
from tournaments.hosts.forms import FactsForm, LineupForm, ResultForm
from tournaments.hosts.world_cup.managers import MANAGER


class CardsForm(ResultForm, LineupForm):
    """The page sends one of three things: the winner, the places or the card totals."""

    winner = forms.IntegerField(required=False, min_value=0, max_value=1)
    by_cards = forms.BooleanField(required=False)

    def __init__(self, board: Document, match: Document, **binding: Any) -> None:
        super().__init__(match, **binding)
        entrants = {entrant["id"]: entrant for entrant in board["entrants"]}
        places = [(place, place) for place in range(1, len(match["sides"]) + 1)]
        self.rows = []
        for index, side in enumerate(match["sides"]):
            name, noted = side["name"] or side["source"], side.get("details", {})
            goals, penalties = noted.get("cards", (None, None))
            fields = {
                "goals": small_number(_("Goals on the cards of %s") % name, goals, 99),
                "penalties": small_number(_("Penalties on the cards of %s") % name, penalties, 99),
                "place": forms.TypedChoiceField(
                    label=_("Place of %s") % name,
                    choices=places,
                    coerce=int,
                    empty_value=None,
                    required=False,
                    initial=noted.get("place"),
                    widget=forms.RadioSelect,
                ),
            }
            self.fields.update({f"{part}_{index}": field for part, field in fields.items()})
            row = {part: self[f"{part}_{index}"] for part in fields}
            self.rows.append({"name": name, "team": entrants.get(side["entrant"]), **row})
        self.shows_cards = any(row["goals"].value() not in (None, "") for row in self.rows)

    def scoreline(self) -> Scoreline:
        if self.cleaned_data["by_cards"]:
            cards = self._cards()
            if None in cards:
                raise BadInput({"sides": _("Give every team's cards, or have the empty fields drawn.")})
            return Scoreline(tuple(Line(details={"cards": total}) for total in cards))
        return Scoreline(tuple(Line(details={"place": place}) for place in self._places()))

    def lineup(self) -> object:
        return {"cards": self._cards()}

    def _typed(self, part: str) -> list[Any]:
        return [self.cleaned_data[f"{part}_{index}"] for index in range(len(self.rows))]

    def _cards(self) -> list[list[int] | None]:
        """A field with only one of its numbers has none of the other."""
        typed = zip(self._typed("goals"), self._typed("penalties"), strict=True)
        return [None if pair == (None, None) else [number or 0 for number in pair] for pair in typed]

    def _places(self) -> list[int | None]:
        if (winner := self.cleaned_data["winner"]) is not None:
            return [1, 2] if winner == 0 else [2, 1]
        places = self._typed("place")
        untaken = set(range(1, len(places) + 1)).difference(places)
        return [place or min(untaken) for place in places] if len(untaken) == 1 else places


class OwnersForm(FactsForm):
    title = gettext_lazy("Whose teams were these?")
    correcting = gettext_lazy("Correct an owner")

    def __init__(self, board: Document, *, has_a_bank: bool, **binding: Any) -> None:
        super().__init__(**binding)
        choices = [("", "—"), *((m["name"], m["name"]) for m in board["managers"])]
        if has_a_bank or any(team[MANAGER] == BANK for team in board["entrants"]):
            choices.append((BANK, _("The bank")))
        for team in board["entrants"]:
            if team["details"]["revealed"]:
                field = forms.ChoiceField(
                    label=team["name"],
                    choices=choices,
                    required=False,
                    initial=team[MANAGER],
                    show_hidden_initial=True,
                    widget=forms.Select({"class": "plain-input"}),
                )
                self.fields[str(team["id"])] = field

    def facts(self) -> Facts:
        return {int(team): {MANAGER: self.cleaned_data[team] or None} for team in self.changed_data}
