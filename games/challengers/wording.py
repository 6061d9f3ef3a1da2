"""A card's text, made from its effects."""

from common.text import cached_text
from common.text import gettext as _
from games.challengers.effects import Condition, Count, Deed, Destination, Effect, Filter, Repeat
from games.challengers.pack import DraftOption


def option_text(option: DraftOption) -> str:
    text = _("%(picks)d from %(level)s") % {"picks": option.picks, "level": option.level}
    return _("%(option)s with %(fans)d fans") % {"option": text, "fans": option.fans} if option.fans else text


def destination_name(to: Destination) -> str:
    return {
        "deck-top": _("to the top of the deck"),
        "deck-bottom": _("under the deck"),
        "bench": _("to the bench"),
        "exhaust": _("to the exhaust pile"),
        "removed": _("out of the deck for good"),
    }[to]


@cached_text
def effect_text(effect: Effect) -> str:
    opening = [_trigger(effect)]
    opening += [_condition(effect.provided)] if effect.provided else []
    opening += [_repeat(effect.for_each)] if effect.for_each else []
    deeds = ", ".join(map(_deed, effect.deeds))
    if effect.cost:
        deeds = _("you may %(cost)s; if you do, %(deeds)s") % {"cost": _deed(effect.cost), "deeds": deeds}
    elif effect.optional:
        deeds = _("if you wish, %s") % deeds
    return f"{', '.join(opening)}: {deeds}."


def _trigger(effect: Effect) -> str:
    return {
        "revealed": _("When revealed"),
        "attacking": _("During the attack"),
        "on-the-bench": _("From the bench"),
        "holding": _("In flag possession"),
        "flag-won": _("On gaining the flag"),
        "attacked": _("For each card that attacks it"),
        "no-flag": _("No flag win"),
        "flag-lost": _("Flag loss"),
        "picked": _("When picked"),
        "benched": _("On its way to the bench"),
        "exhausted": _("On its way to the exhaust pile"),
        "always": _("Always"),
        "activated": _("Once a game, in a Deck Phase"),
    }[effect.when]


def _cards(wanted: Filter | None, many: bool) -> str:
    noun, wanted = _("cards") if many else _("card"), wanted or Filter()
    level = {None: "", "starter": _("starter")}.get(wanted.level, _("level %s") % wanted.level)
    limits = [
        text % value
        for text, value in (
            (_("of base power %d"), wanted.power),
            (_("of base power %d or more"), wanted.at_least),
            (_("of base power %d or less"), wanted.at_most),
        )
        if value is not None
    ]
    return " ".join(
        filter(None, [_("weakest") * wanted.lowest, wanted.set, level, wanted.name, noun, *limits])
    )


def _place(zone: str, deed: Deed | Count) -> str:
    whose = _("your") if deed.whose == "own" else _("the opponent’s")
    return {
        "deck-top": _("the top of %s deck"),
        "deck-bottom": _("the bottom of %s deck"),
        "deck": _("%s deck"),
        "bench": _("%s bench"),
        "seat": _("%s bench"),
        "exhaust": _("%s exhaust pile"),
        "attack": _("%s attack"),
    }[zone] % whose


def _deed(deed: Deed) -> str:
    to = destination_name(deed.to) if deed.to else ""
    match deed.do:
        case "power":
            return _power(deed)
        case "move":
            return _("send %(what)s %(to)s") % {"what": _moved(deed), "to": to}
        case "look" if deed.options == ("deck-top",) == (deed.source,):
            return _("reorder %(count)d cards on %(place)s") % {
                "count": deed.amount,
                "place": _place("deck-top", deed),
            }
        case "look":
            ways = f" {_('or')} ".join(map(destination_name, deed.options))
            about = {"count": deed.amount, "place": _place(deed.source or "deck", deed), "ways": ways}
            if deed.amount == 1:
                return _("look at a card from %(place)s, and send it %(ways)s") % about
            return _("look at %(count)d cards from %(place)s, and send each %(ways)s") % about
    return {
        "double": _("its bonuses count double"),
        "base": _("+%(amount)d base power"),
        "two-seats": _("it needs two seats"),
        "fans": _("take a fan") if deed.amount == 1 else _("take %(amount)d fans"),
        "divert": _("it goes %(to)s instead"),
        "lose": _("you lose the match"),
        "extra-pick": _("pick another card") if deed.amount == 1 else _("pick %(amount)d more cards"),
        "draw-and-pick": _("draw %(amount)d from %(level)s and pick one"),
    }[deed.do] % {"amount": deed.amount, "to": to, "level": deed.level}


def _power(deed: Deed) -> str:
    signed = f"{deed.amount:+d}".replace("-", "−")
    given = {
        "this": signed,
        "next": _("%s to your next card") % signed,
        "matching": _("%(signed)s to your %(cards)s")
        % {"signed": signed, "cards": _cards(deed.cards, many=True)},
    }[deed.gives]
    return (
        given
        + {"always": "", "attack": " " + _("in attack"), "possession": " " + _("in possession")}[deed.during]
    )


def _moved(deed: Deed) -> str:
    if deed.source == "this":
        return _("it")
    count = _("all") if deed.every else _("up to %d") % deed.amount if deed.up_to else str(deed.amount)
    what = _cards(deed.cards, many=deed.every or deed.amount > 1)
    if deed.source == "seat":
        what = _("seat’s cards") if deed.cards is None else _("seat of %s") % _cards(deed.cards, many=True)
    place = _("pile %s") % deed.level if deed.source == "pile" else _place(deed.source or "deck", deed)
    text = _("%(count)s %(what)s from %(place)s") % {"count": count, "what": what, "place": place}
    return _("%s, unseen,") % text if deed.unseen else text


def _counted(count: Count, many: bool) -> str:
    bench, own = _place("bench", count), count.whose == "own"
    if count.count == "cards":
        return _("%(cards)s in %(place)s") % {
            "cards": _cards(count.cards, many),
            "place": _place(count.zone or "deck", count),
        }
    return {
        "empty-seats": (_("empty seat on %s") % bench, _("empty seats on %s") % bench),
        "different-sets": (_("different set on %s") % bench, _("different sets on %s") % bench),
        "different-powers": (
            _("different base power on %s") % bench,
            _("different base powers on %s") % bench,
        ),
        "fans": (_("fan token"), _("fan tokens"))
        if own
        else (_("opposing fan token"), _("opposing fan tokens")),
        "trophies": (_("trophy"), _("trophies")) if own else (_("opposing trophy"), _("opposing trophies")),
        "round": (_("round so far"), _("rounds so far")),
        "lost-last-match": (_("defeat in your last match"),) * 2,
    }[count.count][many]


def _repeat(repeat: Repeat) -> str:
    about = {"per": repeat.per, "things": _counted(repeat, many=repeat.per > 1)}
    text = (_("for each %(things)s") if repeat.per == 1 else _("for every %(per)d %(things)s")) % about
    return text + (" " + _("(at most %d times)") % repeat.most if repeat.most else "")


def _condition(condition: Condition) -> str:
    if condition.count == "lost-last-match":
        return (
            _("if you lost your last match") if condition.at_least else _("unless you lost your last match")
        )
    about = {"least": condition.at_least, "most": condition.at_most, "things": _counted(condition, many=True)}
    if condition.at_most is None:
        return _("with %(least)d or more %(things)s") % about
    if condition.at_least:
        return _("with %(least)d to %(most)d %(things)s") % about
    return (_("with at most %(most)d %(things)s") if condition.at_most else _("with no %(things)s")) % about
