"""The three ways in which a duel is decided, each with its reason."""

from collections.abc import Iterable

from common.text import gettext as _
from games.wizards_cup.elements import beats, element_name
from games.wizards_cup.reading import Effect, Reading
from games.wizards_cup.table import SIDES, Caster, Table, Verdict
from games.wizards_cup.wording import signed


def is_decided_by_power(table: Table) -> bool:
    return bool(table.duel.marks) or None in table.zones


def by_power(reading: Reading) -> Verdict:
    table = reading.table
    losers = {mark.loser for mark in table.duel.marks} | {side for side in SIDES if table.zones[side] is None}
    if None in table.zones:
        return Verdict(table.zones, sorted(losers), "power", _("no Wizard is left to enter"))
    reason = _("the power of %s") % _names(reading, (mark.by for mark in table.duel.marks))
    return Verdict(table.zones, sorted(losers), "power", reason)


def by_element(reading: Reading) -> Verdict | None:
    if reading.find("skip-elements"):
        return None
    stronger = next((side for side in SIDES if beats(reading.element(side), reading.element(1 - side))), None)
    if stronger is None:
        return None
    reversals = reading.find("reverse-elements")
    winner = 1 - stronger if reversals else stronger
    about = {"winner": _element(reading, winner), "loser": _element(reading, 1 - winner)}
    if reversals:
        text = _("%(winner)s beats %(loser)s, with the Elements reversed by %(card)s")
        reason = text % {**about, "card": _causes(reading, reversals)}
    else:
        reason = _("%(winner)s beats %(loser)s") % about
    return Verdict(reading.table.zones, [1 - winner], "element", reason)


def by_value(reading: Reading) -> Verdict:
    values, reversals = [reading.value(side) for side in SIDES], reading.find("lower-wins")
    if values[0] == values[1]:
        claims = reading.find("win-ties")
        # Two claims to a tie cancel out, or nobody would be discarded.
        winner = claims[0].target if len({claim.target for claim in claims}) == 1 else None
        remarks = [] if winner is None else [_("and %s wins ties") % _causes(reading, claims)]
    else:
        winner = values.index(min(values) if reversals else max(values))
        remarks = [_("and %s makes the lower win") % _causes(reading, reversals)] if reversals else []
    if reading.table.has_namesakes:
        remarks.append(_("as namesakes have no powers"))
    elif skips := reading.find("skip-elements"):
        remarks.append(_("as %s skips the Elements") % _causes(reading, skips))
    first = winner or 0
    about = {"first": _value(reading, first), "second": _value(reading, 1 - first)}
    reason = ", ".join([_("Value %(first)s against %(second)s") % about, *remarks])
    return Verdict(reading.table.zones, [side for side in SIDES if side != winner], "value", reason)


def _names(reading: Reading, casters: Iterable[Caster]) -> str:
    return _(" and ").join(dict.fromkeys(reading.cards[caster.card].name for caster in casters))


def _causes(reading: Reading, effects: Iterable[Effect]) -> str:
    return _names(reading, (effect.caster for effect in effects))


def _element(reading: Reading, side: int) -> str:
    name = element_name(reading.element(side))
    if changes := reading.find("become", on=side):
        return _("%(element)s (from %(card)s)") % {"element": name, "card": _causes(reading, changes[-1:])}
    return name


def _value(reading: Reading, side: int) -> str:
    workings = [
        (_("%(change)s from %(card)s") if effect.deed.do == "add" else _("set to %(amount)d by %(card)s"))
        % {
            "change": signed(effect.deed.amount or 0),
            "amount": effect.deed.amount,
            "card": _causes(reading, [effect]),
        }
        for effect in reading.find("add", "set", on=side)
    ]
    value = str(reading.value(side)).replace("-", "−")
    return f"{value} ({', '.join(workings)})" if workings else value
