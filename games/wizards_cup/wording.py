"""A card's text, made from its power."""

from common.text import cached_text
from common.text import gettext as _
from games.wizards_cup.elements import element_name
from games.wizards_cup.powers import CARD_DEEDS, RESULT_DEEDS, Condition, Deed, Place, Power, PowerType, Whose


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def owned(player: str, card: str) -> str:
    return _("%(player)s’s %(card)s") % {"player": player, "card": card}


@cached_text
def type_name(kind: PowerType) -> str:
    return {"immediate": _("Immediate"), "permanent": _("Permanent"), "dormant": _("Dormant")}[kind]


def place_name(place: Place) -> str:
    return {
        "deck-top": _("the top of the deck"),
        "deck-bottom": _("the bottom of the deck"),
        "zone": _("the Duel zone"),
        "discard": _("the discard pile"),
        "waiting": _("the Waiting place"),
    }[place]


@cached_text
def power_text(power: Power) -> str:
    clauses = [_("once a round")] * power.once + [_trigger(power)]
    clauses += [_condition(power.provided, power)] if power.provided else []
    deeds = _(" and ").join(_deed(deed, power) for deed in power.deeds)
    if power.type == "immediate" and power.deeds[-1].do not in RESULT_DEEDS + CARD_DEEDS:
        deeds = _("%s for this duel") % deeds
    clauses.append(_("you may use this: %s") % deeds if power.optional else deeds)
    text = ", ".join(filter(None, clauses))
    return f"{text[0].upper()}{text[1:]}."


def _wizard(whose: Whose, power: Power) -> str:
    if whose == "opponent":
        return _("the opposing Wizard")
    return _("your Wizard") if power.type == "dormant" else _("this Wizard")


def _whose(whose: Whose) -> str:
    return _("your") if whose == "own" else _("the opponent’s")


def _trigger(power: Power) -> str:
    return {
        "entering": _("on entering"),
        "duel": _("in each duel"),
        "elements": _("before Elements are compared"),
        "values": _("before Values are compared"),
        "winning": _("when %(wizard)s wins"),
        "losing": _("when %(wizard)s loses"),
        "always": "",
    }[power.when] % {"wizard": _wizard("own", power)}


def _number(condition: Condition) -> str:
    least, most = condition.at_least, condition.at_most
    limits = [{"odd": _("odd"), "even": _("even")}[condition.parity]] if condition.parity else []
    if least is not None and most is not None:
        limits.append(
            str(least) if least == most else _("%(least)d to %(most)d") % {"least": least, "most": most}
        )
    elif least is not None:
        limits.append(_("%d or more") % least)
    elif most is not None:
        limits.append(_("%d or less") % most)
    return _(" and ").join(limits)


def _condition(condition: Condition, power: Power) -> str:
    return {
        "element": _("if %(wizard)s is %(elements)s"),
        "power-type": _("if %(wizard)s’s power is %(type)s"),
        "value": _("if %(wizard)s’s Value is %(number)s"),
        "printed-value": _("if %(wizard)s’s printed Value is %(number)s"),
        "deck-size": _("if the number of cards in %(whose)s deck is %(number)s"),
        "discard-size": _("if the number of %(whose)s discards is %(number)s"),
        "discard-element": _("if %(whose)s top discard is %(elements)s"),
        "discard-value": _("if %(whose)s top discard’s Value is %(number)s"),
        "waiting": _("if %(whose)s Waiting card is there")
        if condition.present
        else _("if %(whose)s Waiting card has gone"),
    }[condition.fact] % {
        "wizard": _wizard(condition.whose, power),
        "whose": _whose(condition.whose),
        "elements": _(" or ").join(map(element_name, condition.elements)),
        "type": condition.type and type_name(condition.type),
        "number": _number(condition),
    }


def _deed(deed: Deed, power: Power) -> str:
    if deed.route:
        return _card_deed(deed, power, *deed.route)
    return {
        "win": _("%(wizard)s wins"),
        "lose": _("%(wizard)s loses"),
        "both-lose": _("both Wizards lose"),
        "add": _("%(wizard)s has %(change)s Value"),
        "set": _("%(wizard)s’s Value becomes %(amount)d"),
        "lower-wins": _("the lower Value wins"),
        "win-ties": _("%(wizard)s wins ties"),
        "become": _("%(wizard)s becomes %(element)s"),
        "skip-elements": _("Elements aren’t compared"),
        "reverse-elements": _("the weaker Element wins"),
        "guard": _("the opponent can’t make you discard"),
        "cancel": _("%(whose)s %(type)s powers are cancelled"),
        "ignore": _("the opponent’s %(type)s powers don’t affect your cards"),
    }[deed.do] % {
        "wizard": _wizard(deed.whose, power),
        "whose": _whose(deed.whose),
        "amount": deed.amount,
        "change": signed(deed.amount or 0),
        "element": deed.element and element_name(deed.element),
        "type": deed.type and type_name(deed.type),
    }


def _card_deed(deed: Deed, power: Power, source: Place, to: Place) -> str:
    card = {
        "deck-top": _("the top %(count)d cards of %(whose)s deck")
        if (deed.amount or 1) > 1
        else _("the top card of %(whose)s deck"),
        "deck-bottom": _("the bottom card of %(whose)s deck"),
        "zone": "%(wizard)s",
        "discard": _("%(whose)s top discard"),
        "waiting": _("%(whose)s Waiting card"),
    }[source] % {"whose": _whose(deed.whose), "wizard": _wizard(deed.whose, power), "count": deed.amount}
    if to == "discard":
        return _("discard %s") % card
    if to not in ("zone", "waiting"):
        text = _("send %(card)s to %(place)s")
    elif deed.replaced == "discard":
        text = _("send %(card)s to %(place)s, discarding the card it replaces")
    else:
        text = _("send %(card)s to %(place)s, and the card it replaces to %(replaced)s")
    return text % {"card": card, "place": place_name(to), "replaced": place_name(deed.replaced)}
