"""The fields by which a division gets play-offs."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.engine.formats import heats, round_robin, single_elimination
from tournaments.engine.limits import MAX_GROUP_SIZE


def play_off_fields() -> dict[str, forms.Field]:
    places: dict[str, Any] = {"max_value": MAX_GROUP_SIZE, "required": False}
    legs = [
        ("1 1", _("One match each")),
        ("2 1", _("Two legs, and one match in the final")),
        ("2 2", _("Two legs, in the final too")),
        (heats.FORMAT.name, _("Tables of four, with two going on from each")),
    ]
    return {
        "play_off_size": forms.IntegerField(
            label=_("Players in the play-offs"),
            help_text=_("A knockout for their places, once the table is final. Leave it empty for none."),
            min_value=2,
            **places,
        ),
        "play_off_first": forms.IntegerField(
            label=_("Best place in the play-offs"),
            help_text=_("1 to play for the title. With 3 and four players, 3rd to 6th play for third place."),
            initial=1,
            min_value=1,
            **places,
        ),
        "play_off_legs": forms.ChoiceField(label=_("Play-off ties"), choices=legs, required=False),
    }


def with_play_offs(options: Mapping[str, Any], typed: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return a round robin's options, as those of a chain if play-offs were asked for."""
    if not (size := typed.get("play_off_size")):
        return options
    first, table = typed["play_off_first"] or 1, _("League")
    own = {name: value for name, value in options.items() if name in round_robin.FORMAT.options.model_fields}
    stages = [
        {"name": table, "format": round_robin.FORMAT.name, "options": own},
        {
            "name": _("Play-offs"),
            **_played_as(typed["play_off_legs"] or "1 1", own.get("best_of")),
            "from": [{"stage": table, "first": first, "last": first + size - 1}],
        },
    ]
    return {name: value for name, value in options.items() if name not in own} | {"stages": stages}


def _played_as(chosen: str, best_of: int | None) -> dict[str, Any]:
    if chosen == heats.FORMAT.name:
        return {"format": chosen, "options": {}}
    legs, final_legs = map(int, chosen.split())
    options = ({"best_of": best_of} if best_of else {}) | {"legs": legs, "final_legs": final_legs}
    return {"format": single_elimination.FORMAT.name, "options": options}
