"""The forms for a game at a table."""

from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from common.errors import BadInput
from games.challengers.pack import ROBOT, ChallengersPack
from tournaments.engine.scores import Line, Scoreline
from tournaments.forms import small_number
from tournaments.hosts.base import Document
from tournaments.hosts.challengers.lineups import MOST_POWER
from tournaments.hosts.challengers.tally import TROPHY
from tournaments.hosts.circuit.boards import details_before, entrants_of
from tournaments.hosts.forms import LineupForm, ResultForm
from tournaments.models import Entrant

_SPARE_ROWS = 5
_MOST_COPIES = 12


class WinnerForm(ResultForm):
    winner = forms.IntegerField(min_value=0, max_value=1)

    def __init__(self, board: Document, match: Document, **binding: Any) -> None:
        super().__init__(match, **binding)
        self.trophy_is_secret = board["stages"][0]["groups"][0]["points_hidden"]
        noted = [side.get("details", {}) for side in match["sides"]]
        shown = next((side[TROPHY] for side in noted if TROPHY in side), None)
        self.fields[TROPHY] = small_number(_("Fans on the trophy"), shown, 99, least=1)
        for index, side in enumerate(match["sides"]):
            label = _("Fan tokens that %s won") % side["name"]
            self.fields[f"fans_{index}"] = small_number(label, noted[index].get("fans"), 99)
        self.extras = [] if match["group"] is None else [self[TROPHY], self["fans_0"], self["fans_1"]]

    def scoreline(self) -> Scoreline:
        typed, lines = self.cleaned_data, []
        is_a_walkover = self.match["sides"][1 - typed["winner"]]["forfeit"]
        for index, side in enumerate(self.match["sides"]):
            won = index == typed["winner"]
            details = side.get("details", {}) | {"fans": typed[f"fans_{index}"]}
            if typed[TROPHY] or not self.trophy_is_secret:  # a secret one isn't shown, so a blank leaves it
                details[TROPHY] = typed[TROPHY] if won else None
            lines.append(
                Line(None if is_a_walkover else int(won), forfeit=is_a_walkover and not won, details=details)
            )
        return Scoreline(tuple(lines))


class DeckForm(LineupForm):
    """Starts from the player's last deck."""

    def __init__(
        self, board: Document, match: Document, pack: ChallengersPack, house_cards: bool, **binding: Any
    ) -> None:
        super().__init__(match, **binding)
        self.house_cards = house_cards
        self.pack_cards = [card for card in pack.cards if card.level != ROBOT]
        [player] = (e for e in entrants_of(board, match) if e and e["kind"] != Entrant.Kind.AUTOMA)
        self.player = player["name"]
        decks = [
            side["lineup"]["deck"] for side in details_before(board, match, player["id"]) if "lineup" in side
        ]
        last = decks[-1] if decks else [{"name": pack.cards[card].name} for card in pack.starter_deck()]
        stacks = Counter((card["name"], card.get("power")) for card in last)
        rows: list[tuple[str, Any, int]] = [(name, power, copies) for (name, power), copies in stacks.items()]
        rows += [("", None, 1)] * _SPARE_ROWS
        self.rows = [self._add_row(number, *row) for number, row in enumerate(rows, 1)]
        self.fields["fans"] = small_number(_("Fan tokens from this round’s draft"), None, 99)

    def _add_row(self, number: int, name: str, power: int | None, copies: int) -> list[forms.BoundField]:
        label = _("Card %d") % number
        look = {
            "class": "plain-input card-name",
            "list": "pack-cards",
            "aria-label": label,
            "autocomplete": "off",
        }
        fields = {
            f"name{number}": forms.CharField(
                label=label, max_length=60, required=False, initial=name, widget=forms.TextInput(look)
            ),
            f"power{number}": small_number(_("%s: power") % label, power, MOST_POWER),
            f"copies{number}": small_number(_("%s: copies") % label, copies, _MOST_COPIES),
        }
        self.fields.update(fields)
        return [self[key] for key in fields]

    def lineup(self) -> object:
        deck = []
        for name, power, copies in ([self.cleaned_data[field.name] for field in row] for row in self.rows):
            if power is not None and not name:
                raise BadInput({"deck": _("The card of power %d needs a name.") % power})
            deck += [{"name": name, "power": power}] * (1 if copies is None else copies) * bool(name)
        if not deck:
            raise BadInput({"deck": _("A deck keeps at least one card.")})
        return {"deck": deck, "fans": self.cleaned_data["fans"] or 0}
