"""A card's text, made from its effects."""

from common.text import cached_text
from common.text import gettext as _
from games.cuphead.effects import Condition, Deed, Effect, Requirement
from games.cuphead.pack import Attack, Item, Kind


def kind_name(kind: Kind) -> str:
    return {"weapon": _("Weapon"), "charm": _("Charm"), "super-art": _("Super Art")}[kind]


def attack_text(attack: Attack) -> str:
    rewards = [_("Wallop")] * attack.wallop + [_("Parry token")] * attack.parry
    return " + ".join(attack.icons) + "".join(f" ({reward})" for reward in rewards)


def item_text(item: Item) -> str:
    return " ".join(map(effect_text, item.effects))


@cached_text
def effect_text(effect: Effect) -> str:
    opening = [_trigger(effect)]
    if effect.once_per:
        limits = {"round": _("once a round"), "phase": _("once a phase"), "battle": _("once a battle")}
        opening.append(limits[effect.once_per])
    if effect.requires:
        opening.append(_("given %s") % requirement_text(effect.requires))
    if effect.provided:
        opening += _conditions(effect.provided)
    return f"{', '.join(opening)}: {', '.join(map(_deed, effect.deeds))}."


def requirement_text(requirement: Requirement) -> str:
    knockout = _filled(
        (_("of Boss %d"), requirement.boss),
        (_("graded %s or better"), requirement.grade),
        (_("on a timer of at most %d seconds"), requirement.timer),
    )
    if requirement.flawless:
        knockout.append(_("at full Health with no Time token"))
    needs = [_("a Knockout %s") % ", ".join(knockout)] if knockout else []
    if requirement.bought:
        needs.append(_("the purchase of %s") % requirement.bought)
    elif requirement.purchase:
        needs.append(_("an earlier purchase"))
    return _(" and ").join(needs)


def _filled(*phrases: tuple[str, object]) -> list[str]:
    return [phrase % value for phrase, value in phrases if value]


def _trigger(effect: Effect) -> str:
    prices = [_("When you choose"), _("For a Parry token"), _("For 2 Parry tokens"), _("For 3 Parry tokens")]
    return {
        "shot": _("Shot"),
        "ex-shot": _("EX shot"),
        "played": _("Play"),
        "activated": prices[effect.cost],
        "battle-start": _("As the battle starts"),
        "phase-start": _("As a phase starts"),
        "round-start": _("As a round starts"),
        "dodge": _("When you dodge"),
        "hit": _("When you are hit"),
        "parry-gained": _("When you gain a Parry token"),
    }[effect.when]


def _conditions(condition: Condition) -> list[str]:
    return _filled(
        (_("on the %d-second timer"), condition.timer),
        (_("on a card that needs %s"), condition.icon),
        (_("on a %d-icon card"), condition.icons),
        (_("on card %d"), condition.position),
        (_("with %d or more shots already landed this round"), condition.shots),
    )


def _deed(deed: Deed) -> str:
    one = deed.amount == 1
    return {
        "set-damage": _("%(amount)d damage"),
        "add-damage": _("%(amount)+d damage"),
        "supply": _("supply a missing %(face)s"),
        "shoot": _("add a regular shot"),
        "heal": _("regain %(amount)d Health"),
        "gain-parry": _("gain a Parry token") if one else _("gain %(amount)d Parry tokens"),
        "remove-time": _("remove a Time token") if one else _("remove %(amount)d Time tokens"),
        "draw-wallop": _("draw a Wallop card") if one else _("draw %(amount)d Wallop cards"),
        "max-health": _("%(amount)+d to your full Health"),
        "prevent": _("block a hit") if one else _("block %(amount)d hits"),
        "treat": _("your %(face)s also counts as %(counts_as)s"),
        "damage-boss": _("the Boss loses %(amount)d Health"),
        "heal-boss": _("the Boss regains %(amount)d Health"),
        "lose-parry": _("lose a Parry token") if one else _("lose %(amount)d Parry tokens"),
        "discard-wallop": (
            _("discard your oldest Wallop card") if one else _("discard your %(amount)d oldest Wallop cards")
        ),
        "add-time": _("take a Time token") if one else _("take %(amount)d Time tokens"),
    }[deed.do] % dict(deed)
