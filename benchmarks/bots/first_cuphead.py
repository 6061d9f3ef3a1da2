"""The Cuphead bot of release 0.1.0, frozen as a baseline. It keeps rolls and dice back by rule of thumb."""

from collections.abc import Sequence

from games.core.game import Action, View
from games.cuphead.effects import MOST_PARRIES

# A bot never waits for the clock. It allows itself this many rolls for each second of the timer.
ROLLS_PER_SECOND = 0.4

# How many times the rolls that later dodges should take must be left, to do each of these on this card.
_TO_WAIT_FOR_A_DODGE, _TO_SPEND_A_DIE, _TO_WAIT_FOR_A_BONUS = 0.5, 1.5, 2.0

# For shopping: roughly how often each trigger comes up in a battle, and what each deed is worth in damage.
_TIMES = {"shot": 14, "ex-shot": 6, "activated": 3, "phase-start": 3, "round-start": 12, "dodge": 30}
_TIMES |= {"battle-start": 1, "hit": 5, "parry-gained": 4}
_MOST_TIMES = {"round": 12, "phase": 3, "battle": 1}
_WORTH = {"set-damage": 1, "add-damage": 1, "damage-boss": 1, "heal-boss": -1, "shoot": 0.5, "treat": 8}
_WORTH |= {"heal": 5, "prevent": 5, "max-health": 5, "supply": 3}
_WORTH |= {"gain-parry": 2, "draw-wallop": 2, "remove-time": 2}


def choose(view: View, actions: Sequence[Action]) -> Action:
    if view["stage"] == "preparing":
        choice = _prepare(view, actions)
    elif view["clock"]:
        choice = _race(view, actions)
    else:
        choice = _play(view, actions)
    return choice or next(action for action in actions if "ready" in action or "done" in action)


def _worth(item: View) -> float:
    total = 0.0
    for effect in item["effects"]:
        times: float = _TIMES[effect["when"]]
        times = min(times, _MOST_TIMES.get(effect.get("once_per"), times)) / (1 + ("provided" in effect))
        gain = sum(_WORTH[deed["do"]] * deed.get("amount", 1) for deed in effect["deeds"])
        total += times * (gain - effect.get("cost", 0))
    return total


def _prepare(view: View, actions: Sequence[Action]) -> Action | None:
    sheet, usual = view["you"]["sheet"], view["choices"]["starting_weapon"]
    best = {item["kind"]: item for item in sorted([usual, *sheet["owned"]], key=_worth)}

    def gain(item: View) -> float:
        return _worth(item) - (_worth(best[item["kind"]]) if item["kind"] in best else 0)

    wishes = [("buy", item) for item in sorted(sheet["on_sale"], key=gain, reverse=True) if gain(item) > 0]
    wishes += [("equip", item) for item in best.values() if _worth(item) > 0]
    if best["weapon"] is usual:
        wishes += [("unequip", item) for item in sheet["owned"] if item["kind"] == "weapon"]
    return next((a for key, item in wishes for a in actions if a.get(key) == item["name"]), None)


def _play(view: View, actions: Sequence[Action]) -> Action | None:
    """Parry tokens are kept for an emergency, unless there is no room for another."""
    has_plenty = view["you"]["parries"] == MOST_PARRIES
    wanted = [action for action in actions if "revive" in action or action.get("urgent")]
    if view["stage"] == "between":
        wanted += [action for action in actions if "wallop" in action]
        wanted += [action for action in actions if "recover" in action]
        wanted += [action for action in actions if "power" in action and has_plenty]
    return next(iter(wanted), None)


def _rolls_for(icons: int, dice: int) -> float:
    """On average, to get these icons one after another. Each one leaves a die fewer."""
    return sum(1 / (1 - (5 / 6) ** max(1, dice - used)) for used in range(icons))


def _race(view: View, actions: Sequence[Action]) -> Action | None:
    you, attacks = view["you"], view["attacks"]
    roll = actions[0] if "roll" in actions[0] else None
    rolls_left = int(ROLLS_PER_SECOND * view["timer"]) - you["rolls"] if roll else 0
    for attack, spaces in zip(attacks, you["spaces"], strict=True):
        missing = len(spaces["missing"])
        later = sum(len(other["icons"]) for other in attacks[attack["card"] :] if not other["wallop"])
        dice = you["unassigned"] - missing  # once this card is dodged
        if not spaces["open"] or dice < (later if attack["wallop"] else 0):
            continue
        offers = {action["use"]: action for action in actions if action.get("card") == attack["card"]}
        after_a_shot = _rolls_for(later, dice - 1)
        shoots = len(attack["icons"]) == 1 and dice > later and rolls_left >= _TO_SPEND_A_DIE * after_a_shot
        uses = ("pair", "dodge", "shot") if shoots else ("pair", "dodge") if missing > 1 else ("dodge",)
        if offer := next((offers[use] for use in uses if use in offers), None):
            return offer
        if missing:
            caution = _TO_WAIT_FOR_A_BONUS if attack["wallop"] else _TO_WAIT_FOR_A_DODGE
            if rolls_left > caution * _rolls_for(later, dice):
                return roll
        elif shoots and rolls_left > _TO_WAIT_FOR_A_BONUS * after_a_shot:
            return roll
    return None
