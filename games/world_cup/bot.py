"""A manager that sees only its seat's view.

It follows its teams' chances through the bracket to find what each field is worth to it. Then it lays
a good card where that helps most, or a poor one where that hurts a rival most.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from common.chance import Chance
from games.core.game import Action, View

_PENALTY_WORTH = 0.2
_USUAL_CARD = 1.15
_SPREAD = 1.3  # how far apart two expected totals must be before one is a clear favourite
_ROUND_WEIGHTS = (0.6, 0.8, 1.1, 1.6)  # the last is the final's
_PLAY_OFF_WEIGHT = 0.15
_GROUP_WEIGHT = 1.0
_WHIM = 0.08  # enough noise that its cards don't point straight at its teams


class _Hope(NamedTuple):
    """Whoever comes to stand somewhere."""

    ours: float  # the chance that it is one of the bot's teams
    rating: float


def choose(view: View, actions: Sequence[Action], chance: Chance) -> Action:
    stakes = _stakes(view)
    moods = {name: _WHIM * (chance.fraction() - 0.5) for name in dict.fromkeys(a["field"] for a in actions)}

    def gain(action: Action) -> float:
        return (_worth(action["card"]) - _USUAL_CARD) * stakes[action["field"]] + moods[action["field"]]

    return max(actions, key=gain)


def _worth(score: Sequence[int]) -> float:
    return score[0] + _PENALTY_WORTH * score[1]


def _expected_cards(field: View, capacity: int) -> float:
    known = [_worth(laid["card"]) for laid in field["cards"] if laid["card"]]
    return sum(known) + _USUAL_CARD * (capacity - len(known))


def _beats(lead: float) -> float:
    return 1 / (1 + math.exp(-lead / _SPREAD))


def _stakes(view: View) -> dict[str, float]:
    """For each field, what a better card on it gains the bot. It is negative where a rival would gain."""
    stakes: dict[str, float] = {}
    entries: dict[str, _Hope] = {}
    thirds = []
    for group in view["groups"]:
        first, second, third = _weigh_group(group["fields"], view["cards_per_field"], stakes)
        entries |= {f"{group['name']}1": first, f"{group['name']}2": second}
        thirds.append(third)
    any_third = _blend(thirds, [1] * len(thirds))
    leaving: dict[tuple[int, bool], _Hope] = {}

    def hope_of(half: View) -> _Hope:
        if half["team"]:
            return _Hope(half["team"]["yours"], _worth(half["team"]["rating"]))
        if half["entry"]:
            return entries.get(half["entry"], any_third)
        return leaving[half["from_match"], half["takes_loser"]]

    for games, weight in zip(view["rounds"], _ROUND_WEIGHTS[-len(view["rounds"]) :], strict=True):
        for game in games:
            home, away = game["halves"]
            hopes = [hope_of(home), hope_of(away)]
            cards = [_expected_cards(half, view["cards_per_field"]) for half in (home, away)]
            wins = _beats(hopes[0].rating + cards[0] - hopes[1].rating - cards[1])
            leaving[game["number"], False] = _blend(hopes, [wins, 1 - wins])
            leaving[game["number"], True] = _blend(hopes, [1 - wins, wins])
            importance = _PLAY_OFF_WEIGHT if home["takes_loser"] else weight
            stake = (hopes[0].ours - hopes[1].ours) * 4 * wins * (1 - wins) * importance
            stakes[home["field"]], stakes[away["field"]] = stake, -stake
    return stakes


def _weigh_group(fields: Sequence[View], capacity: int, stakes: dict[str, float]) -> list[_Hope]:
    """Notes the fields' stakes, and returns who is likely to come first, second and third."""
    hopes = [_Hope(field["team"]["yours"], _worth(field["team"]["rating"])) for field in fields]
    totals = [hope.rating + _expected_cards(f, capacity) for hope, f in zip(hopes, fields, strict=True)]
    places = []
    for field, hope, total in zip(fields, hopes, totals, strict=True):
        behind = [_beats(other - total) for other in totals]
        places.append(0.5 + sum(behind))  # the 0.5 from itself makes that up to 1
        swings = (
            (hope.ours - other.ours) * odds * (1 - odds) for other, odds in zip(hopes, behind, strict=True)
        )
        stakes[field["field"]] = _GROUP_WEIGHT * sum(swings)
    return [_blend(hopes, [math.exp(-2 * (place - wanted) ** 2) for place in places]) for wanted in (1, 2, 3)]


def _blend(hopes: Sequence[_Hope], weights: Sequence[float]) -> _Hope:
    shares = [(hope, weight / sum(weights)) for hope, weight in zip(hopes, weights, strict=True)]
    return _Hope(sum(h.ours * share for h, share in shares), sum(h.rating * share for h, share in shares))
