"""What each card of a deck is worth beside the others, in points of plain power."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from games.challengers.beach import SEATS

Written: TypeAlias = Mapping[str, Any]  # a card, effect, count or deed, as a view gives it

_PLAIN = 1.35  # what a point of plain power comes to, in attack and on the flag together
_BENCHED_BEFORE = 0.42  # the chance that one card is on the bench when another is revealed
_ATTACKS_BESIDE = 0.8  # other cards in the same attack
# By a move from there. A name may have other copies on the bench, or return to it.
_SEATS_FREED = {"bench": 0.5, "seat": 0.75, "pile": -0.3}
_A_LOOK = 0.08
_GONE_FOR_GOOD = 0.7
_THEIR_CARD = 0.55  # of the resistance, for a card that the opponent never plays
_CARD_REGAINED = 2.5
_ATTACKERS = 1.6  # cards that it takes to win the flag
_A_LOSS = 12.0
_ON_THE_FLAG = ("holding", "flag-won", "attacked")


class Outlook(NamedTuple):
    """The match that a deck is judged for."""

    round: float
    fans: float
    trophies: float
    their_trophies: float
    fan: float  # the power that is worth as much as one fan in the match

    @property
    def resistance(self) -> float:
        """The power that an attack usually still needs when a card is revealed."""
        return 2.1 + 0.35 * self.round


@dataclass(slots=True)
class Stack:
    """The copies of one card. All but `copies` and `seats` are for each of them."""

    card: Written
    copies: int
    attack: float
    hold: float
    seats: int = 1
    frees: float = 0.0  # seats
    worth: float = 0.0


def stacks_of(deck: Sequence[Written], outlook: Outlook) -> list[Stack]:
    return _Reckoning(deck, outlook).stacks()


def matches(card: Written, wanted: Written | None) -> bool:
    if not wanted:
        return True
    power = card["power"]
    return bool(
        (wanted.get("set") in (None, card["set"]) or card["every_icon"])
        and wanted.get("level") in (None, card["level"])
        and wanted.get("name") in (None, card["name"])
        and wanted.get("power") in (None, power)
        and wanted.get("at_least", 0) <= power <= wanted.get("at_most", power)
    )


def _deeds(card: Written) -> list[Written]:
    return [deed for effect in card["effects"] for deed in effect["deeds"]]


class _Reckoning:
    def __init__(self, deck: Sequence[Written], outlook: Outlook) -> None:
        self._outlook = outlook
        self._stacks = [Stack(card, card["copies"], card["power"], card["power"]) for card in deck]
        self._others = max(1, sum(stack.copies for stack in self._stacks) - 1)

    def stacks(self) -> list[Stack]:
        for stack in self._stacks:
            for effect in stack.card["effects"]:
                if effect["when"] != "picked":
                    self._apply(stack, effect)
        for stack in self._stacks:
            if any(deed["do"] == "double" for deed in _deeds(stack.card)):
                stack.attack += stack.attack - stack.card["power"]
                stack.hold += stack.hold - stack.card["power"]
            # It uses up the resistance as often as it takes the flag, and only then does it hold.
            stack.worth += (
                self._takes_the_flag(stack) * (self._outlook.resistance + max(0, stack.hold)) / _PLAIN
            )
        return self._stacks

    def _takes_the_flag(self, stack: Stack) -> float:
        return float(1 - (1 - 1 / self._outlook.resistance) ** max(0, stack.attack))

    def _apply(self, stack: Stack, effect: Written) -> None:
        when, times, takes = effect["when"], self._times(stack, effect), self._takes_the_flag(stack)
        occasions = {
            **dict.fromkeys(("flag-won", "holding", "flag-lost"), takes),
            "attacked": _ATTACKERS * takes,
            "no-flag": 1 - takes,
            "exhausted": 0.1,
        }.get(when, 1)
        if cost := effect.get("cost"):
            times *= min(1, self._within_reach(stack, cost) / cost.get("amount", 1))
            self._move(stack, cost, times * occasions * cost.get("amount", 1))
        for deed in effect["deeds"]:
            amount = times * deed.get("amount", 1)
            match deed["do"]:
                case "power":
                    self._give_power(stack, when, deed, amount, occasions)
                case "base":
                    stack.attack, stack.hold = stack.attack + amount, stack.hold + amount
                case "two-seats":
                    stack.seats = 2
                case "divert" if when == "benched" and deed["to"] != "bench":
                    stack.seats = 0
                case "move":
                    self._move(stack, deed, amount * occasions)
                case kind:
                    each = {"fans": self._outlook.fan, "look": _A_LOOK, "lose": -_A_LOSS}
                    stack.worth += amount * occasions * each.get(kind, 0)

    def _give_power(self, giver: Stack, when: str, deed: Written, amount: float, occasions: float) -> None:
        gives, during = deed.get("gives", "this"), deed.get("during")
        attacks = during != "possession" and (gives == "next" or when not in _ON_THE_FLAG)
        holds = during != "attack" and when != "attacking"
        for stack in self._stacks:
            beside = (giver.copies - (stack is giver)) * occasions  # copies that can help one of this stack
            own = (stack is giver) * (_ATTACKERS if when == "attacked" else 1)
            if gives == "this":
                share = own
            elif gives == "next":
                share = beside / self._others
            elif not matches(stack.card, deed.get("cards")):
                continue
            elif when == "on-the-bench":
                share = beside * _BENCHED_BEFORE
            else:
                share = own + attacks * beside * _ATTACKS_BESIDE / self._others
            stack.attack += attacks * share * amount
            stack.hold += holds * share * amount

    def _move(self, stack: Stack, deed: Written, amount: float) -> None:
        source, to = deed["source"], deed["to"]
        cards_gained = to.startswith("deck") - source.startswith("deck")
        if deed.get("whose") == "opponent":
            stack.worth -= amount * cards_gained * _THEIR_CARD * self._outlook.resistance
            return
        within_reach = self._within_reach(stack, deed)
        moved = within_reach * amount if deed.get("every") else amount * min(1, within_reach)
        stack.frees += moved * (_SEATS_FREED.get(source, 0) - (to == "bench"))
        stack.worth -= moved * _GONE_FOR_GOOD * (to == "removed")
        stack.worth += moved * (
            cards_gained * _CARD_REGAINED if cards_gained else _A_LOOK * to.startswith("deck")
        )

    def _within_reach(self, stack: Stack, deed: Written) -> float:
        if deed["source"] in ("this", "pile") or deed.get("whose") == "opponent":
            return 1
        return self._lying_in(deed["source"], stack, deed.get("cards"))

    def _lying_in(self, zone: str, stack: Stack, wanted: Written | None) -> float:
        """How many other cards are usually there when it is revealed."""
        if zone == "exhaust":
            feeding = (s for s in self._stacks if any(d.get("to") == "exhaust" for d in _deeds(s.card)))
            return _BENCHED_BEFORE * sum(other.copies for other in feeding)
        others = sum(s.copies - (s is stack) for s in self._stacks if matches(s.card, wanted))
        return others * (_ATTACKS_BESIDE / self._others if zone == "attack" else _BENCHED_BEFORE)

    def _times(self, stack: Stack, effect: Written) -> float:
        times = 1.0
        if condition := effect.get("provided"):
            usual = self._usual(stack, condition)
            margins = [usual - condition["at_least"]] if condition.get("at_least") else []
            margins += [condition["at_most"] - usual] if "at_most" in condition else []
            for margin in margins:
                times *= max(0, min(1, 0.5 + (margin + 0.5) / (1 + usual)))
        if repeat := effect.get("for_each"):
            per, usual = repeat.get("per", 1), self._usual(stack, repeat)
            whole = max(0, usual - (per - 1) / 2) / per
            if most := repeat.get("most"):  # a count varies, so a cap bites before its average gets there
                whole = min(whole, most, (whole + 2 * most) / 3.5)
            times *= whole
        return times

    def _usual(self, stack: Stack, count: Written) -> float:
        outlook, theirs = self._outlook, count.get("whose") == "opponent"
        match count["count"]:
            case "cards":
                return 2 if theirs else self._lying_in(count["zone"], stack, count.get("cards"))
            case "empty-seats":
                return SEATS * 0.5
            case "different-sets":
                return 2.2 + 2 * any(other.card["every_icon"] for other in self._stacks)
            case "different-powers":
                return 2.5
            case "fans":
                return outlook.round if theirs else outlook.fans
            case "trophies":
                return outlook.their_trophies if theirs else outlook.trophies
            case "round":
                return outlook.round
        return (outlook.their_trophies + 1) / (outlook.trophies + outlook.their_trophies + 2)
