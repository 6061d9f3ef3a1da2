"""The form for a result at a table of several: each seat's score, its place, or both."""

from collections.abc import Collection, Mapping
from dataclasses import replace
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
        self.seats, self._lowest_wins = list[SeatFields](), match["by_places"]["lowest_wins"]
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
        lines = [
            Line(score, forfeit=place == _FORFEIT, place=int(place) if place.isdecimal() else None)
            for score, place in typed
        ]
        return Scoreline(tuple(self._as_meant(line, lines) for line in lines))

    def _as_meant(self, line: Line, lines: list[Line]) -> Line:
        """The last in an order needs no tap, and a tiebreak still holds when another score is corrected."""
        playing = [
            one
            for one, seat in zip(lines, self.seats, strict=True)
            if not (one.forfeit or (seat.has_left and one == Line()))
        ]
        if not any(one is line for one in playing):
            return line
        if all(one.score is None for one in playing):
            is_last = line.place is None and playing[1:] and sum(one.place is None for one in playing) == 1
            return replace(line, place=len(playing)) if is_last else line
        level = [one.place for one in playing if one.score == line.score]
        if any(one.score is None for one in playing) or len(level) < 2 or None in level:
            return line
        sign = -1 if self._lowest_wins else 1
        ahead = sum(sign * (one.score or 0) > sign * (line.score or 0) for one in playing)
        return replace(line, place=1 + ahead + sum((place or 0) < (line.place or 0) for place in level))


def _place_shown(side: Mapping[str, Any], sides: list[Mapping[str, Any]]) -> str:
    """A place that follows from the scores is left empty, so that it follows a corrected score too."""
    if side["forfeit"]:
        return _FORFEIT
    level = {one["place"] for one in sides if one["score"] == side["score"] and not one["forfeit"]}
    return str(side["place"] or "") if side["score"] is None or len(level) > 1 else ""
