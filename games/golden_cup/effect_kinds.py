"""The kinds of effect that the rulebook's appendix lists. A pack has a card with each."""

from collections.abc import Iterable
from typing import Any

from games.golden_cup.effects import Deed, Effect

# Each is matched against `_traits`. A key that is left out may be anything.
KINDS: dict[str, dict[str, Any]] = {
    "discard another Champion": {"do": "discard-champion"},
    "an extra die": {"do": "dice", "for_each": None},
    "a +1 Sponsor token": {"do": "sponsor", "sign": 1},
    "a −1 Sponsor token": {"do": "sponsor", "sign": -1},
    "improve a token": {"do": "improve"},
    "Fame for each icon": {"do": "fame", "for_each": "icons"},
    "add a token": {"do": "add-token"},
    "discard a token": {"do": "discard-token"},
    "something when an icon is played": {"when": "icon-played"},
    "something when you score": {"when": "you-score"},
    "a die for each icon": {"do": "dice", "for_each": "icons"},
    "something if you have enough icons": {"provided": "icons"},
    "Fame for each Champion of a deck": {"do": "fame", "for_each": "champions", "of_deck": True},
    "a change of income": {"do": "coins", "for_each": None},
    "a Sponsor token for developing the Stadium": {"when": "develops", "only": "stadium", "do": "sponsor"},
    "stronger Defense": {"do": "defense-per-token", "sign": 1},
    "weaker opposing Attacks": {"when": "opponent-attacks", "do": "attack", "sign": -1},
    "Fame for each different icon": {"when": "end", "for_each": "different-icons"},
    "Fame for each effect type": {"when": "end", "for_each": "effect-types"},
    "an improvement for developing": {"when": "develops", "only": None, "do": "improve"},
    "several bonuses for each icon": {"when": "played", "for_each": "icons", "several": True},
    "Fame for each permanent Champion": {"when": "end", "of_type": "permanent"},
    "a goal with no roll": {"do": "score", "provided": "different-icons"},
    "income for icons": {"do": "coins", "for_each": "icons"},
}


def _traits(effect: Effect, deed: Deed) -> dict[str, Any]:
    repeat = effect.for_each
    return {
        "when": effect.when,
        "only": effect.only,
        "provided": effect.provided and effect.provided.count,
        "for_each": repeat and repeat.count,
        "of_deck": bool(repeat and repeat.deck),
        "of_type": repeat and repeat.effect_type,
        "several": len(effect.deeds) > 1,
        "do": deed.do,
        "sign": (deed.amount > 0) - (deed.amount < 0),
    }


def kinds_missing(effects: Iterable[Effect]) -> list[str]:
    found = [_traits(effect, deed).items() for effect in effects for deed in effect.deeds]
    return [name for name, pattern in KINDS.items() if not any(pattern.items() <= one for one in found)]
