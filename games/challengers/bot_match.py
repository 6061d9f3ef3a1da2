"""The bot's answers to the choices that cards offer during a match."""

from collections.abc import Sequence

from games.challengers.beach import SEATS
from games.challengers.bot_cards import Written
from games.core.game import Action, View


def choose_unseen(actions: Sequence[Action]) -> Action:
    """It uses every effect that is offered, and otherwise leaves the cards as the Robot would."""
    return next((action for action in actions if action.get("use") or "send" in action), actions[0])


def choose_seeing(you: View, actions: Sequence[Action]) -> Action:
    """It keeps seats free, and the cards that help from the bench on it."""
    deed, half = you["choosing_for"], you["match"]["halves"][you["side"]]
    cards = {card["card"]: card for card in you["deck"]}
    known = [action for action in actions if action.get("send", action.get("put")) in cards]
    if not deed or not known or deed.get("whose") == "opponent":
        return choose_unseen(actions)

    def to_send(action: Action) -> tuple[float, ...]:
        card = cards[action["send"]]
        if deed["source"] not in ("bench", "seat"):
            return ((card["power"] + 5 * _helps(card)) * (1 if deed["to"].startswith("deck") else -1),)
        seated = half["bench"].count(card["name"])
        frees_a_seat = deed["source"] == "seat" or seated == 1
        return not _helps(card), frees_a_seat, seated - card["copies"], -card["power"]

    def to_put(action: Action) -> tuple[float, ...]:
        card = cards[action["put"]]
        takes_a_seat = you["names"] > SEATS and card["copies"] == 1 and not _helps(card)
        # Whatever is put back last comes out first.
        return action["to"] != "exhaust", (action["to"] == "deck-bottom") == takes_a_seat, not _helps(card)

    if "put" in known[0]:
        return max(known, key=to_put) if len(known) == len(actions) else actions[0]
    best = max(known, key=to_send)
    if deed["source"] in ("bench", "seat") and _helps(cards[best["send"]]) and half["free_seats"] > 1:
        return next((action for action in actions if "stop" in action), best)
    return best


def _helps(card: Written) -> bool:
    return any(effect["when"] == "on-the-bench" for effect in card["effects"])
