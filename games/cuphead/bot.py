"""A player that sees only its seat's view: what it buys, and when it uses cards and abilities."""

from collections.abc import Sequence

from games.core.game import Action, View
from games.cuphead.effects import MOST_PARRIES
from games.cuphead.racing import race

# For shopping: roughly how often each trigger comes up in a battle, and what each deed is worth in damage.
_TIMES = {"shot": 14, "ex-shot": 6, "activated": 3, "phase-start": 3, "round-start": 12, "dodge": 30}
_TIMES |= {"battle-start": 1, "hit": 5, "parry-gained": 4}
_MOST_TIMES = {"round": 12, "phase": 3, "battle": 1}
_WORTH = {"set-damage": 1, "add-damage": 1, "damage-boss": 1, "heal-boss": -1, "shoot": 1, "treat": 8}
_WORTH |= {"heal": 5, "prevent": 5, "max-health": 5, "supply": 3}
_WORTH |= {"gain-parry": 2, "draw-wallop": 2, "remove-time": 2}
_WORTH |= {"lose-parry": -2, "discard-wallop": -2, "add-time": -2}


def choose(view: View, actions: Sequence[Action]) -> Action:
    if view["stage"] == "preparing":
        choice = _prepare(view, actions)
    elif view["clock"]:
        choice = race(view, actions)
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
