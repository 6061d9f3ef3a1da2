"""The forms for a game at a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.golden_cup.automa import corrected_team_in, team_in
from games.golden_cup.effects import LEVELS
from games.golden_cup.pack import ROUNDS, SLOTS
from games.golden_cup.tokens import STARTING_TEAM, token_name
from games.golden_cup.wording import level_name, slot_name
from tournaments.engine.scores import Scoreline
from tournaments.forms import small_number
from tournaments.hosts.base import Document
from tournaments.hosts.circuit.boards import details_before, entrants_of
from tournaments.hosts.forms import SIDES, LineupForm, ScoreForm
from tournaments.hosts.golden_cup.lineups import MODIFIERS, MOST_DICE, automa_corrections
from tournaments.hosts.golden_cup.tally import TRACK
from tournaments.models import Entrant

_TOKENS = (1, 2, 3, 4, -1, -2, -3, -4)
_FIRST_LINEUP: Document = {
    "tokens": STARTING_TEAM,
    "slots": [{"dice": 1, "base": True, "sure": False}] * SLOTS,
}


def _scout_field(label: str, earlier: Sequence[Document], given: str | None) -> forms.ChoiceField:
    remembered = next((side["scout"] for side in reversed(earlier) if "scout" in side), LEVELS[0])
    choices = [
        ("", _("Still %s") % level_name(remembered)),
        *((level, level_name(level)) for level in LEVELS),
    ]
    widget = forms.Select({"class": "plain-input", "aria-label": label})
    return forms.ChoiceField(label=label, choices=choices, required=False, initial=given, widget=widget)


class GoalsForm(ScoreForm):
    def __init__(self, board: Document, match: Document, **binding: Any) -> None:
        super().__init__(match, **binding)
        self.extras = []
        for name, side, entrant in zip(SIDES, match["sides"], entrants_of(board, match), strict=True):
            if entrant and entrant["kind"] != Entrant.Kind.AUTOMA and match["group"] is not None:
                noted, earlier = side.get("details", {}), details_before(board, match, entrant["id"])
                label = _("Scout of %s") % entrant["name"]
                self.fields[f"{name}_scout"] = _scout_field(label, earlier, noted.get("scout"))
                label = _("Fame from effects for %s") % entrant["name"]
                self.fields[f"{name}_fame"] = small_number(label, noted.get("fame"), 99, least=-99)
                self.extras.append((entrant["name"], self[f"{name}_scout"], self[f"{name}_fame"]))
        if "home_scout" in self.fields:
            self.own_extras = [
                (_("Your Scout"), self["home_scout"]),
                (_("Your Fame from effects, less 1 for each shot from an empty slot"), self["home_fame"]),
            ]

    def own_details(self) -> Document:
        typed = {part: self.cleaned_data.get(f"home_{part}") for part in ("scout", "fame")}
        return {part: value for part, value in typed.items() if value not in (None, "")}

    def scoreline(self) -> Scoreline:
        scoreline, lines = super().scoreline(), []
        for name, side, line in zip(SIDES, self.match["sides"], scoreline.lines, strict=True):
            typed = {part: self.cleaned_data.get(f"{name}_{part}") for part in ("scout", "fame")}
            details = side.get("details", {}) | typed | {"scout": typed["scout"] or None}
            lines.append(replace(line, details=details))
        return replace(scoreline, lines=tuple(lines))


class TeamForm(LineupForm):
    """Starts from the player's last line-up, and from the Automa's team as anyone last corrected it."""

    def __init__(self, board: Document, match: Document, on_house_numbers: bool, **binding: Any) -> None:
        super().__init__(match, **binding)
        self.on_house_numbers = on_house_numbers
        sides = [entrant for entrant in entrants_of(board, match) if entrant]
        player, automa = sorted(sides, key=lambda entrant: entrant["kind"] == Entrant.Kind.AUTOMA)
        earlier = details_before(board, match, player["id"])
        last = next((side["lineup"] for side in reversed(earlier) if "lineup" in side), _FIRST_LINEUP)
        self.player = player["name"]
        track, number = automa["details"][TRACK], ROUNDS if match["group"] is None else match["round"]
        corrections = automa_corrections(
            (other["round"], side.get("details", {}))
            for other in board["stages"][0]["matches"]
            for side in other["sides"]
        )
        automas_team = corrected_team_in(number, track, corrections)
        self.follows_the_table = automas_team != team_in(number, track)
        self.fields["scout"] = _scout_field(_("Scout level"), earlier, None)
        self.tokens = self._add_counts("token", player["name"], last["tokens"])
        self.automa_tokens = self._add_counts("automa", automa["name"], automas_team)
        for value in _TOKENS:  # the match before may bring a correction while this is open
            self.fields[f"automa{value}"].show_hidden_initial = True
        self.slots = [self._add_slot(index, slot) for index, slot in enumerate(last["slots"])]
        titles = (
            _("Added to each of your Attacks"),
            _("Added to each opposing Attack"),
            _("Added to each of your Defense tokens’ strength"),
            _("Added once to your Defense’s strength"),
        )
        for modifier, title in zip(MODIFIERS, titles, strict=True):
            self.fields[modifier] = small_number(title, last.get(modifier, 0), 9, least=-9)
        self.modifiers = [self[modifier] for modifier in MODIFIERS]

    def _add_counts(self, prefix: str, owner: str, team: Sequence[int]) -> list[list[forms.BoundField]]:
        for value, count in (dict.fromkeys(_TOKENS, 0) | Counter(team)).items():
            self.fields[f"{prefix}{value}"] = small_number(f"{owner}: {token_name(value)}", count, 14)
        return [[self[f"{prefix}{value}"] for value in row] for row in (_TOKENS[:4], _TOKENS[4:])]

    def _add_slot(self, index: int, slot: Document) -> tuple[str, forms.BoundField, forms.BoundField]:
        title = _("Slot %s") % slot_name(index)
        kinds = [("base", _("Base Champion")), ("card", _("A Champion")), ("sure", _("Scores with no roll"))]
        self.fields[f"slot{index}"] = forms.ChoiceField(
            label=title,
            choices=kinds,
            initial="sure" if slot["sure"] else "base" if slot["base"] else "card",
            widget=forms.Select({"class": "plain-input", "aria-label": title}),
        )
        self.fields[f"dice{index}"] = small_number(_("%s: dice") % title, slot["dice"], MOST_DICE, least=1)
        return title, self[f"slot{index}"], self[f"dice{index}"]

    def lineup(self) -> object:
        typed = self.cleaned_data

        def team(prefix: str) -> list[int]:
            return sorted(value for value in _TOKENS for _copy in range(typed[f"{prefix}{value}"] or 0))

        corrects_the_automa = any(f"automa{value}" in self.changed_data for value in _TOKENS)
        slots = [
            {
                "dice": typed[f"dice{index}"] or 1,
                **{kind: typed[f"slot{index}"] == kind for kind in ("base", "sure")},
            }
            for index in range(SLOTS)
        ]
        return {
            "scout": typed["scout"] or None,
            "tokens": team("token"),
            "slots": slots,
            "automa_tokens": team("automa") if corrects_the_automa else None,
            **{modifier: typed[modifier] or 0 for modifier in MODIFIERS},
        }
