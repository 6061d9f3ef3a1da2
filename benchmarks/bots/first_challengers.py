"""The Challengers! bot of release 0.1.0, kept unchanged as a baseline for its successors."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from common.chance import Chance
from games.core.game import Action, View

_NAMES_KEPT = 7  # the last name is seldom benched before the match is over
_HOLDING = 1.25  # a strong card also takes more to beat, so power counts for more than its face
_TYPICAL = {"A": 3.2, "B": 5.2, "C": 7.8}  # the power of a card worth picking
_USUAL_COUNTS = {"round": 4.5, "fans": 4.0, "trophies": 2.0, "empty-seats": 3.0}
_HOW_OFTEN = {"attacking": 0.7, "holding": 0.6, "on-the-bench": 0.5, "no-flag": 0.4, "attacked": 1.2}


def worth(card: Mapping[str, Any]) -> float:
    power = card["power"] + sum(map(_effect, card["effects"]))
    return float(max(power, 0) ** _HOLDING)


def _effect(effect: Mapping[str, Any]) -> float:
    times = 0.5 if "provided" in effect else 1.0
    if repeat := effect.get("for_each"):
        times *= min(_USUAL_COUNTS.get(repeat["count"], 1.3) / repeat.get("per", 1), repeat.get("most", 99))
    deeds = sum(map(_deed, effect["deeds"])) - 0.7 * ("cost" in effect)
    return times * deeds * _HOW_OFTEN.get(effect["when"], 1.0)


def _deed(deed: Mapping[str, Any]) -> float:
    amount: int = deed.get("amount", 1)
    if deed["do"] == "power":
        cards_helped = (1.5 if "cards" in deed else 4.0) if deed.get("gives") == "matching" else 1.0
        return amount * cards_helped * (0.65 if "during" in deed else 1.0)
    if deed["do"] == "move":
        return amount * _move(deed)
    plain = {"base": 1.0, "fans": 0.6, "two-seats": -1.5, "lose": -8.0, "divert": 1.0, "extra-pick": 1.0}
    return amount * plain.get(deed["do"], 0.4)


def _move(deed: Mapping[str, Any]) -> float:
    from_the_deck, to_the_deck = deed["source"].startswith("deck"), deed["to"].startswith("deck")
    gain = 2.5 * (to_the_deck - from_the_deck) + 0.7 * (deed["source"] in ("bench", "seat"))
    gain -= 0.7 * (deed["to"] == "bench")
    return float(-gain if deed.get("whose") == "opponent" else gain * (0.2 if deed["to"] == "removed" else 1))


def _stacks(deck: Sequence[View]) -> dict[str, float]:
    stacks: dict[str, float] = defaultdict(float)
    for card in deck:
        stacks[card["name"]] += card["copies"] * worth(card)
    return stacks


def _strength(deck: Sequence[View]) -> float:
    return sum(sorted(_stacks(deck).values())[-_NAMES_KEPT:])


def choose(view: View, actions: Sequence[Action], chance: Chance) -> Action:
    you = view["you"]
    if you["match"]:
        return choose_in_a_match(actions)
    deck, stacks = you["deck"], _stacks(you["deck"])

    def gain(card: View) -> float:
        return _strength([*deck, {**card, "copies": 1}]) - _strength(deck) + 0.01

    def gain_from(level: str) -> float:
        return gain({"name": "", "power": _TYPICAL[level], "effects": []})

    def price(action: Action) -> float:
        if "pick" in action:
            return gain(next(card for card in you["offer"] if card["card"] == action["pick"]))
        if "redraw" in action:
            return 0.85 * gain_from(you["offer"][0]["level"])
        if "option" in action:
            option = you["options"][action["option"]]
            return float(option["picks"] ** 0.85 * gain_from(option["level"]) + option["fans"])
        if "remove" in action:
            name = next(card["name"] for card in deck if card["card"] == action["remove"])
            return (1 if len(stacks) > _NAMES_KEPT else -1) + 1 / (2 + stacks[name])
        return 100.0 if action.get("use") or ("trainer" in action and you["round"] > 3) else 0.0

    return max(actions, key=price)


def choose_in_a_match(actions: Sequence[Action]) -> Action:
    """It uses every effect that is offered, and otherwise leaves the cards as the Robot would."""
    return next((action for action in actions if action.get("use") or "send" in action), actions[0])
