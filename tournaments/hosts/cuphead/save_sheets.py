"""Checks what is written on a save sheet: the shopping, the equipment, the coins and the notes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field, StrictStr

from common.errors import BadInput, Conflict
from games.core.packs import Name, whole
from games.cuphead.campaign import Sheet, why_not_buy, why_not_equip, why_not_play_as
from games.cuphead.pack import CupheadPack
from tournaments.engine.names import checked_text
from tournaments.hosts.cuphead.parties import Party, sheet_fact
from tournaments.hosts.details import Shape, read_shape

LONGEST_NOTE = 500
MOST_COINS_HELD = 999

_Names = Annotated[list[Name] | None, Field(max_length=60)]


class Changes(Shape):
    """Whatever isn't given stays as it is."""

    character: StrictStr | None = None
    bought: _Names = None
    equipped: _Names = None
    coins: Annotated[int | None, whole(0, MOST_COINS_HELD)] = None  # held after any shopping
    other_equipment: StrictStr | None = None
    notes: StrictStr | None = None


def read_sheets(
    party: Party, given: Mapping[str, Any], pack: CupheadPack, *, is_refereed: bool
) -> Mapping[str, Any]:
    members = {sheet_fact(member): member for member in range(len(party.members))}
    for fact, wanted in given.items():
        if fact not in members:
            raise BadInput({fact: _("Give one of: %s.") % ", ".join(members)})
        changes = read_shape(Changes, {} if wanted is None else wanted, fact).model_dump(exclude_none=True)
        if is_refereed and changes.keys() - {"notes"}:
            raise Conflict(
                _("Online, only the notes are written. The rest comes from play."), code="refereed"
            )
        noted = None if wanted is None else _Writing(party, members[fact], pack).changed(changes)
        party = replace(party, facts={**party.facts, fact: noted or {}})
    return {fact: party.facts[fact] or None for fact in given}


class _Writing:
    def __init__(self, party: Party, member: int, pack: CupheadPack) -> None:
        self._party, self._member, self._pack = party, member, pack
        self._noted = party.noted(member)

    def changed(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        for name in changes.keys() & {"notes", "other_equipment"}:
            self._noted[name] = checked_text(name, changes[name], longest=LONGEST_NOTE, required=False)
        if "character" in changes:
            self._play_as(changes["character"])
        if "bought" in changes:
            self._shop(list(dict.fromkeys(changes["bought"])))
        if "equipped" in changes:
            _refuse("equipped", why_not_equip(self._sheet, changes["equipped"]))
            self._noted["equipped"] = changes["equipped"]
        if "coins" in changes:
            missing = changes["coins"] - self._sheet.coins + self._sheet.debt
            self._noted["extra_coins"] = self._noted.get("extra_coins", 0) + missing
        return {name: value for name, value in self._noted.items() if value}

    @property
    def _sheet(self) -> Sheet:
        facts = {**self._party.facts, sheet_fact(self._member): self._noted}
        return replace(self._party, facts=facts).sheets(self._pack)[self._member]

    def _play_as(self, character: str) -> None:
        taken = [kit.character for member, kit in enumerate(self._party.kits) if member != self._member]
        _refuse("character", character and why_not_play_as(self._pack, character, taken))
        self._noted["character"] = character

    def _shop(self, wanted: list[str]) -> None:
        """An item that is left out goes back, for its price."""
        self._noted["bought"] = bought = [name for name in self._noted.get("bought", []) if name in wanted]
        owned = [item.name for item in self._sheet.owned]
        self._noted["equipped"] = [name for name in self._noted.get("equipped", []) if name in owned]
        for name in (name for name in wanted if name not in bought):
            _refuse("bought", why_not_buy(self._pack, self._sheet, name))
            bought.append(name)


def _refuse(field: str, reason: str | None) -> None:
    if reason:
        raise BadInput({field: reason})
