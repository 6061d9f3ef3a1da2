"""A card's text, made from its effects."""

from common.text import cached_text
from common.text import gettext as _
from games.golden_cup.effects import Condition, Count, Deed, Effect, EffectType, Level, Repeat, TokenType
from games.golden_cup.tokens import token_name


def level_name(level: Level) -> str:
    return {"bronze": _("Bronze"), "silver": _("Silver"), "gold": _("Gold")}[level]


def slot_name(slot: int) -> str:
    return ("1", "2", "3", "4+")[slot]


@cached_text
def effect_text(effect: Effect) -> str:
    deeds = ", ".join(_deed(deed, effect) for deed in effect.deeds)
    repeat = f" {_repeat(effect.for_each)}" if effect.for_each else ""
    condition = f", {_condition(effect.provided)}" if effect.provided else ""
    if effect.deeds[1:] and repeat:  # first, so that it is seen to repeat them all
        return f"{_trigger(effect)}{condition},{repeat}: {deeds}."
    return f"{_trigger(effect)}{condition}: {deeds}{repeat}."


def _trigger(effect: Effect) -> str:
    developed = {None: _("your Scout or Stadium"), "scout": _("your Scout"), "stadium": _("your Stadium")}
    return {
        "played": _("When played"),
        "shoots": _("When it shoots"),
        "scores": _("When it scores"),
        "misses": _("When it misses"),
        "income": _("At income"),
        "icon-played": _("For each %s icon you play") % effect.icon,
        "develops": _("When you develop %s") % developed[effect.only],
        "you-attack": _("When you attack"),
        "you-score": _("When you score"),
        "you-defend": _("When your Defense counts"),
        "opponent-attacks": _("When the opponent attacks"),
        "you-win": _("When you win"),
        "you-draw": _("When you draw"),
        "you-lose": _("When you lose"),
        "end": _("At the end"),
    }[effect.when]


def _deed(deed: Deed, effect: Effect) -> str:
    signed = f"{deed.amount:+d}".replace("-", "−")
    about = {"signed": signed, "amount": deed.amount, "token": _a_token(deed.token)}
    own_attack = effect.when == "you-attack"
    return {
        "fame": _("%(signed)s Fame"),
        "coins": _("%(signed)s coin") if abs(deed.amount) == 1 else _("%(signed)s coins"),
        "sponsor": _("take a %(signed)s Sponsor token"),
        "add-token": _("add %s") % token_name(deed.value or 1),
        "improve": _("improve %(token)s by %(amount)d"),
        "discard-token": _("discard %(token)s"),
        "discard-champion": _("discard another Champion"),
        "dice": _("roll an extra die") if deed.amount == 1 else _("roll %(amount)d extra dice"),
        "score": _("it scores with no roll"),
        "defense-per-token": _("%(signed)s strength for each Defense token"),
        "defense-per-attack": _("%(signed)s strength in all"),
        "attack": _("%(signed)s to your Attack") if own_attack else _("%(signed)s to their Attack"),
    }[deed.do] % about


def _a_token(kind: TokenType | None) -> str:
    return {None: _("any token"), "attack": _("an Attack token"), "defense": _("a Defense token")}[kind]


def _repeat(repeat: Repeat) -> str:
    one, many = _counted(repeat)
    text = (
        _("for each %s") % one
        if repeat.per == 1
        else _("for every %(per)d %(things)s") % {"per": repeat.per, "things": many}
    )
    return text + (" " + _("(at most %d times)") % repeat.most if repeat.most else "")


def _condition(condition: Condition) -> str:
    about = {"least": condition.at_least, "most": condition.at_most, "things": _counted(condition)[1]}
    if condition.at_most is None:
        return _("with %(least)d or more %(things)s") % about
    if condition.at_least:
        return _("with %(least)d to %(most)d %(things)s") % about
    return _("with at most %(most)d %(things)s") % about


def _counted(count: Count) -> tuple[str, str]:
    """One of them, and several."""
    if count.count == "champions":
        deck = f"{level_name(count.deck)} " if count.deck else ""
        having = f" {_with_effect(count.effect_type)}" if count.effect_type else ""
        return f"{deck}{_('Champion')}{having}", f"{deck}{_('Champions')}{having}"
    kinds = {None: _("Action"), "attack": _("Attack"), "defense": _("Defense")}
    token, icons = token_name(count.value) if count.value else kinds[count.token], " + ".join(count.icons)
    return {
        "icons": (_("%s icon") % count.icon, _("%s icons") % count.icon),
        "different-icons": (_("different icon"), _("different icons")),
        "effect-types": (_("different effect type"), _("different effect types")),
        "tokens": (_("%s token") % token, _("%s tokens") % token),
        "scout-level": (_("Scout level"), _("Scout levels")),
        "stadium-level": (_("Stadium level"), _("Stadium levels")),
        "sets": (_("set of %s") % icons, _("sets of %s") % icons),
    }[count.count]


def _with_effect(kind: EffectType) -> str:
    return {
        "immediate": _("with an immediate effect"),
        "shooting": _("with a shooting effect"),
        "permanent": _("with a permanent effect"),
        "end-game": _("with an end-game effect"),
    }[kind]
