"""The Golden Cup bot of release 0.1.0, kept unchanged as a baseline for its successors."""

from collections.abc import Mapping, Sequence
from typing import Any

from common.chance import Chance
from games.core.game import Action, View
from games.golden_cup.pack import ROUNDS, SLOTS

# What a token of each strength is worth in one match.
_TOKEN_WORTH = {1: 0.05, 2: 0.2, 3: 0.4, 4: 0.55, -1: 0.15, -2: 0.25, -3: 0.4, -4: 0.45}
_COIN = 1.8
_A_BETTER_SCOUT = 6.0  # in each round to come: better cards, and more for a win
_A_FILLED_SLOT = (0.9, 0.5, 0.35, 0.2)  # in each match: the first Champion, the second...
_SHOTS_A_MATCH = 0.8  # of a slotted Champion
_TIMES_A_MATCH = {
    "shoots": _SHOTS_A_MATCH,
    "scores": 0.5,
    "misses": 0.35,
    "you-attack": 3.0,
    "you-score": 1.5,
    "you-defend": 1.3,
    "opponent-attacks": 2.5,
    "you-win": 0.5,
    "you-draw": 0.2,
    "you-lose": 0.3,
}
_IN_A_MATCH = {
    "dice": 0.6,
    "score": 1.2,
    "attack": 0.25,
    "defense-per-token": 0.25,
    "defense-per-attack": 0.2,
}


class _Prices:
    def __init__(self, view: View) -> None:
        self._view, self._you = view, view["you"]
        self._own = view["players"][self._you["seat"]]
        self._later_rounds = max(0, ROUNDS - view["round"])
        self._matches = self._later_rounds + 2  # this round's, and the final
        self._cards = {card["card"]: card for card in (*self._you["hand"], *self._you["champions"])}

    def of(self, action: Action) -> float:
        if "keep" in action:
            [card] = (card for card in self._you["supporters"] if card["card"] == action["keep"])
            return self._effects(card, growth=3)
        if "place" in action:
            return (
                -1
                if action["place"] is None
                else self._in_a_slot(self._cards[action["place"]], action["slot"])
            )
        if "discard" in action:
            return self._eagerness_to_discard(self._cards[action["discard"]])
        if "release" in action:
            return -self._effects(self._cards[action["release"]], skip="played")
        if "cost" in action:
            return float(self._purchase(action) / action["cost"])
        return self._token_change(action)

    def _token_change(self, action: Action) -> float:
        gone = action.get("improve") or action.get("train") or action.get("drop")
        come = action.get("to") or action.get("learn")
        return (_TOKEN_WORTH.get(come or 0, 0) - _TOKEN_WORTH.get(gone or 0, 0)) * self._matches

    def _purchase(self, action: Action) -> float:
        if "play" in action:
            return self._champion(self._cards[action["play"]])
        if action.get("develop") == "stadium":
            return self._later_rounds * _COIN + 0.5
        if action.get("develop") == "scout":
            return _A_BETTER_SCOUT * self._later_rounds + 0.5
        if "scout" in action:
            can_play_after = self._own["coins"] > 3
            return 4.0 if can_play_after and not self._you["hand"] else 0.01
        return self._token_change(action) + ("learn" in action) * 0.1 * self._matches  # it can be trained

    def _champion(self, card: View) -> float:
        in_team = len(self._you["champions"])
        slot = _A_FILLED_SLOT[in_team] * (self._matches - 1) if in_team < SLOTS else 0
        return self._effects(card, growth=1) + slot + 0.7 * len(card["icons"])

    def _eagerness_to_discard(self, card: View) -> float:
        best = max(self._champion(held) for held in self._you["hand"])
        outclassed = card["deck"] != self._own["scout"]
        return 1 if outclassed or self._champion(card) < best else -1

    def _in_a_slot(self, card: View, slot: int) -> float:
        worth = 0.0
        for effect in card["effects"]:
            if effect["when"] in _TIMES_A_MATCH:
                shooting = effect["when"] in ("shoots", "scores", "misses")
                each = self._deeds(effect) * effect["times"] * _TIMES_A_MATCH[effect["when"]]
                worth += each * (slot / 2 if shooting else 1)
        return worth

    def _effects(self, card: View, growth: int = 0, skip: str = "") -> float:
        """`growth` stands for what the card and those still to come will add to a count."""
        worth = 0.0
        for effect in (effect for effect in card["effects"] if effect["when"] != skip):
            times = float(effect["times"])
            if repeat := effect.get("for_each"):
                times += growth * (1 + (effect["when"] != "played") * self._later_rounds / 4) / repeat["per"]
                times = min(times, repeat.get("most", times))
            elif not times and effect["when"] != "played":
                times = self._later_rounds / 10
            worth += self._deeds(effect) * times * self._occasions(effect["when"])
        return worth

    def _occasions(self, when: str) -> float:
        if when in _TIMES_A_MATCH:
            return _TIMES_A_MATCH[when] * self._matches * (1 if len(self._you["champions"]) < SLOTS else 0.6)
        later = self._later_rounds
        return {"income": later + 0.5, "icon-played": 1 + 0.4 * later, "develops": 0.4 * later}.get(when, 1)

    def _deeds(self, effect: Mapping[str, Any]) -> float:
        worth = 0.0
        for deed in effect["deeds"]:
            kind, amount = deed["do"], deed["amount"]
            if kind in _IN_A_MATCH:
                worth += _IN_A_MATCH[kind] * (-amount if effect["when"] == "opponent-attacks" else amount)
            elif kind == "add-token":
                worth += _TOKEN_WORTH[deed["value"]] * self._matches
            else:
                lasting = {"improve": 0.15, "discard-token": -0.15, "discard-champion": -1.0}
                worth += amount * (
                    lasting[kind] * self._matches if kind in lasting else _COIN if kind != "fame" else 1
                )
        return worth


def choose(view: View, actions: Sequence[Action], chance: Chance) -> Action:
    return max(actions, key=_Prices(view).of)
