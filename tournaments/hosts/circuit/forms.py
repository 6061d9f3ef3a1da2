"""The desk's forms for tiles, and for what is counted after the last round."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import BadInput
from games.core.circuit import CircuitPack, fixtures_of, seats_for
from games.core.packs import read_pack
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.matches import PLAYABLE
from tournaments.forms import DeskForm, small_number
from tournaments.hosts.base import Document, Facts
from tournaments.hosts.circuit.boards import games_of
from tournaments.hosts.circuit.draw import ChosenTiles
from tournaments.hosts.circuit.tally import TILE, TOTAL
from tournaments.hosts.forms import FactsForm
from tournaments.models import Entrant
from tournaments.models.packs import MAX_PACK_NAME_LENGTH


class CountsForm(FactsForm):
    """Asks for totals once the rounds are over, and for the other counts only in a tie that needs them."""

    title = gettext_lazy("As counted at the table")
    correcting = gettext_lazy("Correct a count")

    def __init__(self, board: Document, titles: Mapping[str, str], explanation: str, **binding: Any) -> None:
        super().__init__(**binding)
        self.explanation = explanation
        self._about: dict[str, tuple[str, int, str]] = {}  # by field: the stage, the entrant and the fact
        for game in games_of(board):
            self._ask(game, titles)

    def _ask(self, board: Document, titles: Mapping[str, str]) -> None:
        pod = board.get("pod")
        prefix = f"{pod['stage']}-" if pod else ""
        rounds = board["stages"][0] if board["stages"] else None
        if rounds is None or any(match["status"] in PLAYABLE for match in rounds["matches"]):
            return
        ranked = {row["entrant"] for row in rounds["groups"][0]["standings"]}
        decided = board["status"] == "finished" and not board["finished_early"]
        tied = {entrant for tie in rounds["ties"] if tie["blocking"] for entrant in tie["entrants"]}
        for entrant in board["entrants"]:
            for name, title in titles.items() if entrant["id"] in ranked else ():
                known = entrant["details"][name]
                counts = entrant["kind"] != Entrant.Kind.AUTOMA or "total_awaited" in entrant["details"]
                wanted = counts if name == TOTAL else entrant["id"] in tied
                if (wanted and not decided) or known is not None:
                    who = f"{pod['name']} · {entrant['name']}" if pod else entrant["name"]
                    field = small_number(f"{who}: {title}", known, MAX_SCORE)
                    field.show_hidden_initial = True
                    field.help_text = _running_total(entrant) if name == TOTAL else _("To break a tie")
                    self.fields[key := f"{prefix}{entrant['id']}-{name}"] = field
                    self._about[key] = str(pod["stage"]) if pod else "", entrant["id"], name

    def facts_by_stage(self) -> Mapping[str, Facts]:
        facts: dict[str, dict[int, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
        for changed in self.changed_data:
            stage, entrant, name = self._about[changed]
            facts[stage][entrant][name] = self.cleaned_data[changed]
        return dict(reversed(facts.items()))  # an earlier game may change who is in a later one


def _running_total(entrant: Document) -> str:
    """A count adds a last line to the ledger."""
    ledger = entrant["details"]["ledger"][: None if entrant["details"][TOTAL] is None else -1]
    return _("Cupboard has %d so far") % (ledger[-1]["total"] if ledger else 0)


class HoldersForm(DeskForm):
    def __init__(self, board: Document, pack: CircuitPack, table_title: str, **binding: Any) -> None:
        super().__init__(**binding)
        seats = seats_for(len(board["entrants"]))
        fixtures = fixtures_of(pack.schedule(seats), range(1, seats + 1))
        choices: list[tuple[object, str]] = [("", _("Deal me one"))]
        for tile in range(seats):
            tables = ", ".join(str(fixture.table) for fixture in fixtures if tile in fixture.sides)
            choices.append((tile + 1, f"{tile + 1}: {table_title} {tables}"))
        for entrant in board["entrants"]:
            field = forms.TypedChoiceField(
                label=entrant["name"],
                choices=choices,
                coerce=int,
                empty_value=None,
                required=False,
                initial=entrant.get("details", {}).get(TILE),
            )
            self.add_field(str(entrant["id"]), field)

    def chosen(self) -> ChosenTiles:
        return ChosenTiles({int(entrant): {TILE: tile} for entrant, tile in self.cleaned_data.items()})


class PairsForm(DeskForm):
    """The players' tiles are numbered in the order of the entrants, with the stand-in's last."""

    name = forms.CharField(label=gettext_lazy("Name of the pack"), max_length=MAX_PACK_NAME_LENGTH)
    keep = forms.BooleanField(
        label=gettext_lazy("Keep these tiles for next time"), required=False, initial=True
    )

    def __init__(
        self, board: Document, pack: CircuitPack, table_title: str, stand_in: str, **binding: Any
    ) -> None:
        super().__init__(**binding)
        self._pack, self._players = pack, board["entrants"]
        self._names = [entrant["name"] for entrant in self._players] + [stand_in] * (len(self._players) % 2)
        self.tables = [f"{table_title} {table + 1}" for table in range(len(self._names) // 2)]
        self.rounds = [
            [[self._add_seat(number, table, side) for side in (1, 2)] for table in range(len(self.tables))]
            for number in range(1, pack.rounds + 1)
        ]

        held = [entrant.get("details", {}).get(TILE) for entrant in self._players]
        every_tile = set(range(1, len(self._names) + 1))
        if every_tile.issuperset(held):  # so that one wrong pair can be put right
            for fixture in fixtures_of(pack.schedule(len(every_tile)), [*held, *every_tile.difference(held)]):
                for side, entrant in enumerate(fixture.sides, 1):
                    self.initial[f"seat-{fixture.round}-{fixture.table}-{side}"] = entrant + 1

    def _add_seat(self, number: int, table: int, side: int) -> forms.BoundField:
        about = {"number": number, "table": self.tables[table], "side": side}
        label = _("Round %(number)d, %(table)s, side %(side)d") % about
        look = {"class": "plain-input", "aria-label": label}
        name = f"seat-{number}-{table + 1}-{side}"
        self.fields[name] = forms.TypedChoiceField(
            label=label,
            choices=[("", "—"), *enumerate(self._names, 1)],
            coerce=int,
            empty_value=None,
            required=False,
            widget=forms.Select(look),
        )
        return self[name]

    def chosen(self) -> ChosenTiles:
        typed = self.cleaned_data
        schedule = tuple(
            tuple((typed[one.name] or 0, typed[other.name] or 0) for one, other in pairs)
            for pairs in self.rounds
        )
        if fault := self._pack.fault_in(schedule, self._names):
            raise BadInput({"pairs": fault})
        data = self._pack.as_data()
        data["schedules"][str(len(self._names))] = schedule
        facts = {entrant["id"]: {TILE: tile} for tile, entrant in enumerate(self._players, 1)}
        return ChosenTiles(facts, read_pack(type(self._pack), data), typed["name"])
