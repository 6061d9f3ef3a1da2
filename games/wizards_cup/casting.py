"""Does what a power says."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.text import gettext as _
from games.wizards_cup.powers import CARD_DEEDS, RESULT_DEEDS, Deed, Place, Wizard
from games.wizards_cup.reading import Reading
from games.wizards_cup.table import SIDES, Arrival, Caster, Change, Mark, Table
from games.wizards_cup.wording import owned, place_name

_FACE_UP = ("zone", "discard")


@dataclass(frozen=True)
class Casting:
    cards: Sequence[Wizard]
    table: Table

    def title(self, caster: Caster) -> str:
        return owned(self.table.sides[caster.side].name, self.cards[caster.card].name)

    def has_work(self, caster: Caster) -> bool:
        """Not if it needs a Waiting card that has gone, or would only move cards that aren't there."""
        deeds = self.cards[caster.card].power.deeds
        routes = [(self.table.sides[deed.target(caster.side)], deed.route) for deed in deeds if deed.route]
        if all(to != "waiting" for _side, (_source, to) in routes) and any(
            source == "waiting" and side.waiting is None for side, (source, _to) in routes
        ):
            return False
        return len(routes) < len(deeds) or any(side.card_at(route[0]) is not None for side, route in routes)

    def cast(self, copies: Sequence[Caster]) -> None:
        """Two copies of a card go deed by deed, from the same reading, so that neither side is first."""
        power = self.cards[copies[0].card].power
        for caster in copies:
            if power.once:
                self.table.sides[caster.side].used_up.append(caster.card)
            if any(deed.do not in RESULT_DEEDS for deed in power.deeds):
                self.table.duel.spent.append(caster)
        for index, deed in enumerate(power.deeds):
            reading = Reading(self.cards, self.table)
            for caster in copies:
                for target in _targets(deed, caster.side):
                    self._do(Change(caster, index), deed, target, reading)

    def _do(self, change: Change, deed: Deed, target: int, reading: Reading) -> None:
        duel, caster = self.table.duel, change.caster
        if not reading.reaches(caster, target):
            about = {"name": self.table.sides[target].name, "card": self.title(caster)}
            duel.note(_("%(name)s ignores %(card)s.") % about)
        elif deed.do in RESULT_DEEDS:
            duel.marks.append(Mark(target, caster))
        elif deed.do not in CARD_DEEDS:
            duel.changes.append(change)
        elif target != caster.side and self._discards(deed, target) and reading.find("guard", on=target):
            guard = reading.find("guard", on=target)[0].caster
            about = {"guard": self.title(guard), "card": self.title(caster)}
            duel.note(_("%(guard)s prevents the discard that %(card)s would force.") % about)
        else:
            for _card in range(deed.amount or 1):
                self._move(caster, deed, target)

    def _discards(self, deed: Deed, target: int) -> bool:
        assert deed.route
        (source, to), side = deed.route, self.table.sides[target]
        if side.card_at(source) is None:
            return False
        if to in ("zone", "waiting") and side.card_at(to) is not None:
            no_room = deed.replaced == "waiting" and source != "waiting" and side.waiting is not None
            return deed.replaced == "discard" or no_room
        return to == "discard"

    def _move(self, caster: Caster, deed: Deed, target: int) -> None:
        assert deed.route
        (source, to), side = deed.route, self.table.sides[target]
        if (card := side.card_at(source)) is None:
            return
        side.remove(source)
        self._tell_move(caster, Caster(target, card), source, to)
        places: tuple[Place, ...] = (to, deed.replaced, "discard")
        for place in places:  # each card that makes way goes to the next
            if (card := side.put(card, place)) is None:
                break
        if "zone" in (source, to):
            self.zone_changed(target)

    def _tell_move(self, caster: Caster, moved: Caster, source: Place, to: Place) -> None:
        name = self.table.sides[moved.side].name
        if source in _FACE_UP or to in _FACE_UP:
            card = self.cards[moved.card].name if moved.side == caster.side else self.title(moved)
        else:
            card = _("a card of %s’s") % name
        about = {"caster": self.title(caster), "card": card, "place": place_name(to)}
        self.table.duel.note(_("%(caster)s sends %(card)s to %(place)s.") % about)

    def zone_changed(self, side: int) -> None:
        """Whoever left takes their defeat with them, and the powers in play get a turn at the newcomer."""
        duel = self.table.duel
        if duel.verdict:
            return
        duel.marks = [mark for mark in duel.marks if mark.loser != side]
        duel.arrivals = [a for a in duel.arrivals if a.caster.side != side or a.is_assured]
        duel.entered = [caster for caster in duel.entered if caster.side != side]
        duel.called = []
        if (card := self.table.sides[side].zone) is not None:
            duel.arrivals.append(Arrival(Caster(side, card), duel.wave + 1))
            duel.arrivals.sort(key=lambda a: (a.wave, self.cards[a.caster.card].value, a.caster.card))


def _targets(deed: Deed, owner: int) -> Sequence[int]:
    if deed.do == "both-lose":
        return SIDES
    return [1 - owner if deed.do == "win" else deed.target(owner)]
