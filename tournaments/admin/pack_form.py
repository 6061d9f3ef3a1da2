"""A form for a pack's numbers, made from the grids that its game lays out."""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from games.core.game import AnyGame
from games.core.packs import MAX_PACK_BYTES, BadPack, Pack, Path, read_pack, read_pack_file
from tournaments.forms import DeskForm, PlainSelect, small_number
from tournaments.hosts.pack_sheet import Cell, Grid, PackSheet
from tournaments.models.packs import MAX_PACK_NAME_LENGTH


@dataclass(frozen=True, slots=True)
class GridOfFields:
    grid: Grid
    rows: list[tuple[str, list[forms.BoundField]]]
    faults: list[str] = field(default_factory=list)


class PackForm(DeskForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_PACK_NAME_LENGTH)

    def __init__(self, *args: Any, game: AnyGame, sheet: PackSheet, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._game, self._sheet = game, sheet
        self._cells: dict[str, Path] = {}
        self.grids = [self._add_grid(grid) for grid in sheet.grids]

    def _add_grid(self, grid: Grid) -> GridOfFields:
        rows = []
        for title, cells in grid.rows:
            labels = (f"{grid.title}, {title}, {column}" for column in grid.columns)
            rows.append((title, [self._add_cell(*pair) for pair in zip(cells, labels, strict=False)]))
        return GridOfFields(grid, rows)

    def _add_cell(self, cell: Cell, label: str) -> forms.BoundField:
        name, value = "-".join(map(str, cell.path)), _at(self._sheet.data, cell.path)
        look = {"class": "plain-input", "aria-label": label}
        choice: dict[str, Any] = (
            {"choices": cell.choices, "coerce": type(cell.choices[0][0])} if cell.choices else {}
        )
        if isinstance(value, list):
            ticks = forms.CheckboxSelectMultiple({"class": "plain ticks"})
            added: forms.Field = forms.TypedMultipleChoiceField(widget=ticks, **choice)
        elif cell.choices:
            added = forms.TypedChoiceField(widget=PlainSelect(look), **choice)
        elif isinstance(value, int):
            added = small_number(label, value, most=999, least=-999)
        else:
            added = forms.CharField(widget=forms.TextInput(look))
        added.label, added.initial, added.required = label, value, True
        self.fields[name], self._cells[name] = added, cell.path
        return self[name]

    @property
    def numbers_changed(self) -> bool:
        return not self._cells.keys().isdisjoint(self.changed_data)

    def pack(self) -> Pack:
        data = deepcopy(self._sheet.data)
        for name, path in self._cells.items():
            _at(data, path[:-1])[path[-1]] = self.cleaned_data[name]
        pack: Pack = read_pack(self._game.pack_type, data)
        return pack

    def field_for(self, path: str) -> str | None:
        """The name may lie below many grids, so its refusal goes to the top of the page."""
        return None

    def clean(self) -> None:
        if self.errors:
            self.add_error(None, _("Nothing was saved. The reasons are marked below."))

    def add_refusal(self, refusal: Refusal) -> None:
        """A fault is shown at its cell, or else at its grid."""
        if not isinstance(refusal, BadPack):
            return super().add_refusal(refusal)
        names = {path: name for name, path in self._cells.items()}
        for path, reason in refusal.faults:
            grid = next((g for g in self.grids if path[: len(g.grid.path)] == g.grid.path), None)
            if path in names:
                self.add_error(names[path], reason)
            elif grid:
                grid.faults.append(reason)
            else:
                super().add_refusal(BadPack([(path, reason)]))
        return self.add_error(None, _("Nothing was saved. The reasons are beside the numbers below."))


def _at(data: Any, path: Path) -> Any:
    return reduce(getitem, path, data)


class UploadForm(DeskForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_PACK_NAME_LENGTH)
    file = forms.FileField(
        label=_("File"), help_text=_("A pack in TOML, such as a download that you have edited.")
    )

    def __init__(self, *args: Any, game: AnyGame, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._game = game

    def pack(self) -> Pack:
        pack: Pack = read_pack_file(self._game.pack_type, self.cleaned_data["file"].read(MAX_PACK_BYTES + 1))
        return pack

    def field_for(self, path: str) -> str | None:
        return super().field_for("file" if path == "pack" else path)
