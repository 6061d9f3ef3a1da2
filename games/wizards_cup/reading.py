"""Works out, from the cards as they lie, which powers apply and what they make of the two Wizards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.wizards_cup.elements import Element
from games.wizards_cup.powers import Condition, Deed, Wizard
from games.wizards_cup.table import SIDES, Caster, Strength, Table

# These decide whether other powers apply, so they are read first.
_OVER_POWERS = ("cancel", "ignore")


class Effect(NamedTuple):
    """A deed that is in force."""

    caster: Caster
    deed: Deed
    target: int


def in_play(cards: Sequence[Wizard], table: Table) -> list[list[Caster]]:
    """The Dormant and Permanent powers, in order of precedence. Two copies of a card go together."""
    duel = table.duel
    ranked: list[tuple[tuple[int, int, int], Caster]] = []
    for number, side in enumerate(table.sides):
        if side.discards and cards[top := side.discards[-1]].power.type == "dormant":
            ranked.append(((0, cards[top].value, top), Caster(number, top)))
        if side.zone is not None and cards[side.zone].power.type == "permanent" and not table.has_namesakes:
            caster = Caster(number, side.zone)
            if all(arrival.caster != caster for arrival in duel.arrivals):
                turn = duel.entered.index(caster) if caster in duel.entered else -1
                ranked.append(((1, turn, side.zone), caster))
    ranked.sort()
    powers: list[list[Caster]] = []
    last = None
    for rank, caster in ranked:  # written out, since a bot's search asks very often
        if rank == last:
            powers[-1].append(caster)
        else:
            powers.append([caster])
        last = rank
    return powers


class Reading:
    """It is made afresh whenever it is needed, so a power stops applying the moment its card is covered."""

    def __init__(self, cards: Sequence[Wizard], table: Table) -> None:
        self.cards, self.table = cards, table
        lasting = [copies for copies in in_play(cards, table) if cards[copies[0].card].power.when == "always"]
        self.effects: list[Effect] = []
        if not (lasting or table.duel.changes):
            return
        acted = list(self._acted())
        self.effects = [effect for effect in acted if effect.deed.do in _OVER_POWERS]
        for over_powers in (True, False):
            for copies in lasting:
                self._apply(copies, over_powers)
        self.effects += [effect for effect in acted if effect.deed.do not in _OVER_POWERS]

    def _acted(self) -> Iterator[Effect]:
        for caster, index in self.table.duel.changes:
            power = self.cards[caster.card].power
            if power.type == "dormant" or not self.table.has_namesakes:
                yield Effect(caster, power.deeds[index], power.deeds[index].target(caster.side))

    def _apply(self, copies: Sequence[Caster], over_powers: bool) -> None:
        casters = [caster for caster in copies if not self.canceller(caster) and self.is_met(caster)]
        for deed in self.cards[copies[0].card].power.deeds:
            if (deed.do in _OVER_POWERS) == over_powers:
                effects = [Effect(caster, deed, deed.target(caster.side)) for caster in casters]
                self.effects += [effect for effect in effects if self.reaches(effect.caster, effect.target)]

    def find(self, *kinds: str, on: int | None = None) -> list[Effect]:
        if not self.effects:
            return []
        return [effect for effect in self.effects if effect.deed.do in kinds and on in (None, effect.target)]

    def canceller(self, caster: Caster) -> Caster | None:
        kind = self.cards[caster.card].power.type
        return next((e.caster for e in self.find("cancel", on=caster.side) if e.deed.type == kind), None)

    def reaches(self, caster: Caster, target: int) -> bool:
        """A power that is ignored still works on its owner's side."""
        kind = self.cards[caster.card].power.type
        return target == caster.side or all(e.deed.type != kind for e in self.find("ignore", on=target))

    def wizard(self, side: int) -> Wizard:
        card = self.table.sides[side].zone
        assert card is not None
        return self.cards[card]

    def value(self, side: int) -> int:
        value = self.wizard(side).value
        for effect in self.find("add", "set", on=side):
            value = (value if effect.deed.do == "add" else 0) + (effect.deed.amount or 0)
        return value

    def element(self, side: int) -> Element:
        changes = self.find("become", on=side)
        return (changes[-1].deed.element if changes else None) or self.wizard(side).element

    def strengths(self) -> list[Strength | None]:
        zones = self.table.zones
        return [
            None if zones[side] is None else Strength(self.value(side), self.element(side)) for side in SIDES
        ]

    def is_met(self, caster: Caster) -> bool:
        power = self.cards[caster.card].power
        if (condition := power.provided) is None:
            return True
        side = caster.side if condition.whose == "own" else 1 - caster.side
        return self._holds(condition, side, as_printed=power.when == "always")

    def _holds(self, condition: Condition, side: int, *, as_printed: bool) -> bool:
        held = self.table.sides[side]
        match condition.fact:
            case "waiting":
                return condition.present == (held.waiting is not None)
            case "deck-size":
                return condition.admits(len(held.deck))
            case "discard-size":
                return condition.admits(len(held.discards))
            case "discard-element":
                return bool(held.discards) and self.cards[held.discards[-1]].element in condition.elements
            case "discard-value":
                return bool(held.discards) and condition.admits(self.cards[held.discards[-1]].value)
            case _ if held.zone is None:
                return False
            case "element":
                return (self.wizard(side).element if as_printed else self.element(side)) in condition.elements
            case "power-type":
                return self.wizard(side).power.type == condition.type
            case "printed-value":
                return condition.admits(self.wizard(side).value)
            case "value":
                return condition.admits(self.value(side))
