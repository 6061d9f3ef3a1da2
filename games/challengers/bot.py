"""A player that sees only its seat's view. It drafts for the most power before its bench fills."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from common.chance import Chance
from games.challengers.bot_bench import trimmed
from games.challengers.bot_cards import Outlook, Stack, Written, matches, stacks_of
from games.challengers.bot_match import choose_seeing, choose_unseen
from games.challengers.pack import ROUNDS
from games.core.game import Action, View

_TYPICAL = {"A": 3.2, "B": 5.2, "C": 7.4}  # the power of a card worth picking
_LATER_PICKS = 0.9  # each further pick from one offer, against the one before
_FAN_A_MATCH = (2.4, 2.4, 2.0, 1.6, 1.4, 1.2, 0.9, 0.0)  # the power that it is worth, by round
_FAN_ONCE = 0.4  # against a point of power in every match to come
_ROUNDS_AHEAD = 3
_FUTURE = 0.4  # how much the deck of that later round counts, against this round's
_USUAL_STACKS = (0, 5, 7, 10, 10, 11, 15)  # the worth of the name that each round's draft adds
_BONUS_PICK = 0.6  # of a usual pick, since it has a price or little choice
_CALLS_THE_TRAINER_IN = 4


class _Drafter:
    def __init__(self, view: View) -> None:
        self._you = you = view["you"]
        self._deck: list[Written] = you["deck"]
        own, number = view["players"][you["seat"]], you["round"]
        others = [player for player in view["players"] if player is not own]
        won = len(own["trophies"])
        theirs = sum(len(player["trophies"]) for player in others) / len(others)
        ahead = max(0, min(_ROUNDS_AHEAD, ROUNDS - number))
        self._now, self._later = (
            Outlook(
                min(number + rounds, ROUNDS),
                own["fan_tokens"] * (1 + rounds / number) + rounds / 2,
                won + rounds / 2,
                theirs + rounds / 2,
                _FAN_A_MATCH[number + rounds - 1],
            )
            for rounds in (0, ahead)
        )
        self._to_come = [Stack({}, 2, 0, 0, worth=worth / 2) for worth in _USUAL_STACKS[number:][:ahead]]

    def _worth(self, deck: Sequence[Written]) -> float:
        now = trimmed(stacks_of(deck, self._now)).strength
        if not self._to_come:
            return now
        later = trimmed([*stacks_of(deck, self._later), *self._to_come]).strength
        return (1 - _FUTURE) * now + _FUTURE * later

    @cached_property
    def _as_it_stands(self) -> float:
        return self._worth(self._deck)

    def _gain(self, cards: Sequence[Written]) -> float:
        deck, at_once = self._deck, 0.0
        for card in cards:
            deck = _with(deck, card, 1)
            for deed in (d for e in card["effects"] if e["when"] == "picked" for d in e["deeds"]):
                if deed["do"] == "move":
                    losses = [held for held in deck if matches(held, deed.get("cards"))]
                    deck = _with(deck, min(losses, key=lambda c: c["power"]), -1) if losses else deck
                elif deed["do"] == "fans":
                    at_once += deed.get("amount", 1) * _FAN_ONCE
                else:
                    at_once += _BONUS_PICK * self._typical_gain(deed.get("level", card["level"]))
        return self._worth(deck) - self._as_it_stands + at_once

    def _typical_gain(self, level: str, picks: int = 1) -> float:
        blank = {"name": "", "level": level, "set": "", "every_icon": False, "effects": []}
        return self._gain(
            [
                blank | {"card": -1 - pick, "power": _TYPICAL[level] * _LATER_PICKS**pick}
                for pick in range(picks)
            ]
        )

    def option(self, actions: Sequence[Action]) -> Action:
        def gain(action: Action) -> float:
            option = self._you["options"][action["option"]]
            return float(self._typical_gain(option["level"], option["picks"]) + option["fans"] * _FAN_ONCE)

        return max(actions, key=gain)

    def pick(self, actions: Sequence[Action]) -> Action:
        """The best card of the best handful, unless a redraw promises more."""
        offer = self._you["offer"]
        by_kind = {kind: action for action in actions for kind in action}
        if "trainer" in by_kind and self._you["round"] >= _CALLS_THE_TRAINER_IN:
            return by_kind["trainer"]
        lying = [index for index, card in enumerate(offer) for _copy in range(card["copies"])]
        picks = min(self._you["picks_left"], len(lying)) if "stop" in by_kind else 1
        handfuls = [[offer[index] for index in some] for some in sorted(set(combinations(lying, picks)))]
        best = max(handfuls, key=self._gain)
        gains = [self._gain([card] * best.count(card)) / best.count(card) for card in best]
        card = best[gains.index(max(gains))]
        if "redraw" in by_kind:
            hoped = self._typical_gain(card["level"], picks) - self._typical_gain(card["level"], picks - 1)
            if max(gains) < hoped:
                return by_kind["redraw"]
        return next(action for action in actions if action.get("pick") == card["card"])

    def trim(self, actions: Sequence[Action]) -> Action:
        unwanted = [stack.card["card"] for stack in trimmed(stacks_of(self._deck, self._now)).left_out]
        return next((action for action in actions if action.get("remove") in unwanted[:1]), actions[0])

    def give_up(self, actions: Sequence[Action]) -> Action:
        """For an effect that removes a card."""
        cards = {card["card"]: card for card in self._deck}

        def left(action: Action) -> float:
            return self._worth(
                _with(self._deck, cards[action["remove"]], -1) if "remove" in action else self._deck
            )

        return max(actions, key=left)


def _with(deck: Sequence[Written], card: Written, change: int) -> list[Written]:
    copies = change + sum(held["copies"] for held in deck if held["card"] == card["card"])
    others = [held for held in deck if held["card"] != card["card"]]
    return [*others, {**card, "copies": copies}] if copies else others


def choose(view: View, actions: Sequence[Action], chance: Chance) -> Action:
    if view["you"]["match"]:
        return choose_seeing(view["you"], actions)
    kinds = {key for action in actions for key in action}
    if "option" in kinds:
        return _Drafter(view).option(actions)
    if "pick" in kinds:
        return _Drafter(view).pick(actions)
    if "ready" in kinds:
        return _Drafter(view).trim(actions)
    if "remove" in kinds:
        return _Drafter(view).give_up(actions)
    return choose_unseen(actions)


def choose_in_a_match(actions: Sequence[Action]) -> Action:
    """With no view to go by, as when a worker plays a deck from a table."""
    return choose_unseen(actions)
