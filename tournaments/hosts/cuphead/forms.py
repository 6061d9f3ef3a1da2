"""The forms for a battle at a table, and for a player's own save sheet."""

from typing import Any, get_args

from django import forms
from django.utils.translation import gettext as _

from common.errors import BadInput
from games.cuphead.grades import TIMERS
from games.cuphead.pack import CupheadPack, Kind
from games.cuphead.wording import item_text, kind_name
from tournaments.engine.scores import Line, Scoreline
from tournaments.forms import small_number
from tournaments.hosts.base import Document, Facts
from tournaments.hosts.cuphead.parties import COUNTS, sheet_fact
from tournaments.hosts.cuphead.results import MOST_COINS, MOST_COUNTED
from tournaments.hosts.cuphead.save_sheets import LONGEST_NOTE, MOST_COINS_HELD
from tournaments.hosts.forms import FactsForm, ResultForm
from tournaments.models import Participant

_LOOK = {"class": "plain-input"}


def _sheets_of(board: Document, entrant: int | None) -> list[Document]:
    return list(next(party["details"]["sheets"] for party in board["entrants"] if party["id"] == entrant))


def _choice(label: str, choices: list[tuple[Any, str]], initial: object, **more: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=choices, initial=initial, widget=forms.Select(_LOOK), **more
    )


class BattleForm(ResultForm):
    lost = forms.BooleanField(required=False)

    def __init__(self, board: Document, match: Document, timer: int, **binding: Any) -> None:
        super().__init__(match, **binding)
        [side] = match["sides"]
        noted, sheets = side.get("details", {}), _sheets_of(board, side["entrant"])
        last = max(noted.get("boss", 1), *(sheet["unlocked"] for sheet in sheets))
        bosses = [(number, _("Boss %d") % number) for number in range(1, last + 1)]
        next_boss = min(sheet["unlocked"] for sheet in sheets)
        self.fields["boss"] = _choice(_("Boss"), bosses, noted.get("boss", next_boss), coerce=int)
        fought = (other["sides"][0] for other in board["stages"][0]["matches"] if other["status"] == "done")
        for earlier in (one for one in fought if one["entrant"] == side["entrant"]):
            timer = earlier.get("details", {}).get("timer", timer)
        timers = [(seconds, _("%d seconds") % seconds) for seconds in TIMERS]
        self.fields["timer"] = _choice(_("Timer"), timers, noted.get("timer", timer), coerce=int)
        titles = (_("Health left"), _("Parry tokens"), _("Wallop cards"), _("Time tokens"))
        for name, title in zip(COUNTS, titles, strict=True):
            self.fields[name] = small_number(
                title, noted.get(name) if match["winner"] else None, MOST_COUNTED
            )
        self.fields["coins"] = small_number(_("Coins on the Knockout card"), noted.get("coins"), MOST_COINS)
        members = [(number, sheet["name"]) for number, sheet in enumerate(sheets, 1)]
        self.fields["players"] = forms.TypedMultipleChoiceField(
            label=_("Who fought"),
            choices=members,
            coerce=int,
            initial=noted.get("players", [number for number, _name in members]),
            widget=forms.CheckboxSelectMultiple({"class": "plain ticks"}),
        )
        self.rows = [self[name] for name in ("boss", "timer", *COUNTS)]

    def scoreline(self) -> Scoreline:
        typed = self.cleaned_data
        details = {name: typed[name] for name in ("boss", "timer", "players", "coins", *COUNTS)}
        if typed["lost"]:
            return Scoreline((Line(0, details=details | {"health": 0}),))
        if typed["health"] is None:
            raise BadInput({"health": _("Give the Health that the party has left.")})
        return Scoreline((Line(1, details=details),))

    def field_for(self, path: str) -> str | None:
        return super().field_for(path.removeprefix("sides.details."))


class SheetForm(FactsForm):
    def __init__(
        self, board: Document, person: Participant, pack: CupheadPack, *, only_notes: bool, **binding: Any
    ) -> None:
        super().__init__(**binding)
        self.person, sheets = person, _sheets_of(board, person.entrant_id)
        self._member = [sheet["name"] for sheet in sheets].index(person.name)
        self.sheet = sheet = sheets[self._member]
        self._kinds: tuple[Kind, ...] = () if only_notes else get_args(Kind)
        if not only_notes:
            self._add_kit(sheet, pack)
        for name, label in (("other_equipment", _("Equipment from your own box")), ("notes", _("Notes")))[
            only_notes:
        ]:
            self.fields[name] = forms.CharField(
                label=label,
                initial=sheet[name],
                max_length=LONGEST_NOTE,
                required=False,
                widget=forms.TextInput(_LOOK),
            )

    def _add_kit(self, sheet: Document, pack: CupheadPack) -> None:
        characters = [("", "—"), *((name, name) for name in pack.characters)]
        self.fields["character"] = _choice(_("Character"), characters, sheet["character"], required=False)
        self.fields["coins"] = small_number(_("Coins"), max(0, sheet["coins"]), MOST_COINS_HELD)
        self.fields["coins"].show_hidden_initial = True  # a battle may pay out while this is open
        items = [item for name, item in pack.items.items() if name in (*sheet["owned"], *sheet["on_sale"])]
        wares = [item for item in items if item.kind != "super-art"]
        label = _("%(name)s, %(price)d coins: %(text)s")
        if wares:
            self.fields["bought"] = forms.MultipleChoiceField(
                label=_("Shop: tick what you have bought"),
                choices=[
                    (i.name, label % {"name": i.name, "price": i.price, "text": item_text(i)}) for i in wares
                ],
                initial=[item.name for item in wares if item.name in sheet["owned"]],
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "plain wares"}),
            )
        for kind in self._kinds:
            if names := [item.name for item in items if item.kind == kind]:
                none = pack.starting_weapon.name if kind == "weapon" else "—"
                worn = next((name for name in names if name in sheet["equipped"]), "")
                choices = [("", none), *((name, name) for name in names)]
                self.fields[kind] = _choice(_("Equipped %s") % kind_name(kind), choices, worn, required=False)

    def facts(self) -> Facts:
        typed = self.cleaned_data
        changes = {name: typed[name] for name in self.changed_data if name not in self._kinds}
        if not set(self._kinds).isdisjoint(self.changed_data):
            changes["equipped"] = [typed[kind] for kind in self._kinds if typed.get(kind)]
        return {self.person.entrant_id or 0: {sheet_fact(self._member): changes}}
