"""The form for a result at a table of several: each seat's score, its place, or both."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from common.phrases import ordinal
from tournaments.engine.limits import MAX_TABLE_SCORE
from tournaments.engine.scores import Line, Scoreline
from tournaments.forms import PlainSelect, small_number
from tournaments.hosts.forms import ResultForm

_FORFEIT = "forfeit"


class SeatFields(NamedTuple):
    name: str
    has_left: bool
    score: forms.BoundField
    place: forms.BoundField


class PlacesForm(ResultForm):
    """It is drawn by `_places_form.html`. `gone` has any entrants who have left the event."""

    def __init__(self, match: Mapping[str, Any], gone: Collection[int] = (), **binding: Any) -> None:
        super().__init__(match, **binding)
        sides = [side for side in match["sides"] if not side["bye"]]
        places = [(str(place), ordinal(place)) for place in range(1, len(sides) + 1)]
        choices = [("", "–"), *places, (_FORFEIT, _("Forfeit"))]
        self.seats = []
        for seat, side in enumerate(sides):
            who, score, place = side["name"] or side["source"], f"score_{seat}", f"place_{seat}"
            self.fields[score] = small_number(
                _("Score of %s") % who, side["score"], MAX_TABLE_SCORE, -MAX_TABLE_SCORE
            )
            self.fields[place] = forms.ChoiceField(
                label=(label := _("Place of %s") % who),
                choices=choices,
                required=False,
                initial=_place_shown(side, sides),
                widget=PlainSelect({"class": "plain-input", "aria-label": label}),
            )
            self.seats.append(SeatFields(who, side["entrant"] in gone, self[score], self[place]))

    def scoreline(self) -> Scoreline:
        typed = ((self.cleaned_data[one.score.name], self.cleaned_data[one.place.name]) for one in self.seats)
        return Scoreline(
            tuple(
                Line(score, forfeit=place == _FORFEIT, place=int(place) if place.isdecimal() else None)
                for score, place in typed
            )
        )


def _place_shown(side: Mapping[str, Any], sides: list[Mapping[str, Any]]) -> str:
    """A place that follows from the scores is left empty, so that it follows a corrected score too."""
    if side["forfeit"]:
        return _FORFEIT
    level = {one["place"] for one in sides if one["score"] == side["score"] and not one["forfeit"]}
    return str(side["place"] or "") if side["score"] is None or len(level) > 1 else ""
