"""The Wizards Cup bot of release 0.1.0, frozen as a baseline. It rates each card alone, from practice."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from common.chance import Chance
from games.core.game import Action, View
from games.wizards_cup.duels import Duels
from games.wizards_cup.pack import DECK_SIZE, TEAM_SIZE
from games.wizards_cup.powers import Wizard
from games.wizards_cup.table import SIDES, Side, Table

_PRACTICE_ROUNDS = 600
_WHIM = 0.06  # added at random to a card's rating, so that an opponent can't be sure of the team


@lru_cache(maxsize=16)
def _ratings(wizards_json: str) -> list[float]:
    """Each card's share of the rounds that a random deck won with it."""
    wizards = [Wizard.model_validate(wizard) for wizard in json.loads(wizards_json)]
    chance, dealt, won = Chance("practice"), Counter[int](), Counter[int]()
    for _round in range(_PRACTICE_ROUNDS):
        teams = [chance.shuffled(range(len(wizards)))[:TEAM_SIZE] for _side in SIDES]
        table = Table([Side("", team[:DECK_SIZE], team[-1]) for team in teams])
        Duels(wizards, table).play_unattended()
        for side in SIDES:
            dealt.update(teams[side][:DECK_SIZE])
            won.update(teams[side][:DECK_SIZE] if side in table.winners else [])
    return [won[card] / dealt[card] for card in range(len(wizards))]


def choose(view: View, actions: Sequence[Action], chance: Chance) -> Action:
    you = view["you"]

    def action(key: str, value: object = True) -> Action:
        return next(action for action in actions if key in action and action[key] == value)

    def offered(key: str) -> list[int]:
        return [action[key] for action in actions if key in action]

    if you["question"]:
        return action("use", you["wizards"][you["question"]["card"]]["power"]["default"])
    if offered("confirm"):
        return action("confirm")
    ratings = _ratings(json.dumps(you["wizards"], sort_keys=True))

    def fancy(card: int) -> float:
        return ratings[card] + _WHIM * chance.fraction()

    for key in ("choose", "swap_in"):
        if cards := offered(key):
            return action(key, max(cards, key=fancy))
    if cards := offered("next"):
        return action("next", _next_in_order(you, cards, ratings, chance))
    weakest = min(offered("swap_out"), key=ratings.__getitem__)
    is_bettered = max(fancy(card["card"]) for card in you["reserve"]) > fancy(weakest)
    return action("swap_out", weakest) if is_bettered else action("keep")


def _next_in_order(you: View, unplaced: Sequence[int], ratings: Sequence[float], chance: Chance) -> int:
    """The weakest waits. The rest go at random, but a Dormant power would be wasted on the last card."""
    playing = sorted(unplaced, key=ratings.__getitem__)[1:]
    dormant = [card for card in playing if you["wizards"][card]["power"]["type"] == "dormant"]
    among = dormant if dormant and len(playing) - len(dormant) == 1 else playing
    return among[chance.below(len(among))]
