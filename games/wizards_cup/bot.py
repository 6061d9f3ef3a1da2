"""A player that sees only its seat's view. It learns any pack by practice, and answers what it has seen.

It keeps nothing between taps. Each one draws a lineup from those that agree with the taps so far.
"""

import json
from collections.abc import Callable, Sequence

from common.chance import Chance
from games.core.game import Action, View
from games.wizards_cup.guessing import Clues, Sighting, sighting
from games.wizards_cup.sparring import Lineup
from games.wizards_cup.strategy import Mix, Position, orders, study_of, swaps, teams
from games.wizards_cup.tactics import one_of


def choose(view: View, actions: Sequence[Action], chance: Chance) -> Action:
    you = view["you"]
    if you["question"]:
        wanted = {"use": you["wizards"][you["question"]["card"]]["power"]["default"]}
    elif you["picking"]:
        wanted = _pick(you, _position(view), chance)
    else:
        wanted = {"confirm": True}
    return next(action for action in actions if wanted.items() <= action.items())


def _position(view: View) -> Position:
    you, seat = view["you"], view["you"]["seat"]
    study = study_of(json.dumps(you["wizards"], sort_keys=True))
    us, them = view["players"][seat], view["players"][1 - seat]

    def seen(side: int) -> tuple[Sighting, ...]:
        return tuple(sighting(study.wizards, **played["sides"][side]) for played in you["earlier"])

    rounds = sum(played["this_game"] for played in you["earlier"])
    clues = Clues(them["drawn"]["card"], seen(1 - seat), seen(seat), rounds)
    return Position(study, clues, us["tokens"] - them["tokens"])


def _pick(you: View, position: Position, chance: Chance) -> Action:
    """Where no lineup agrees, a person began the choice, and the bot thinks again from there."""
    team, placed = (tuple(card["card"] for card in you[key]) for key in ("team", "order"))
    if you["picking"] == "choose":
        mix = _agreeing(teams(position, team[:1]), lambda lineup: set(team) <= set(lineup))
        lineup = _draw(mix or teams(position, team), chance)
        return {"choose": one_of([card for card in lineup if card not in team], chance)}
    if you["picking"] == "next":
        mix = _agreeing(orders(position, team, ()), lambda lineup: lineup[: len(placed)] == placed)
        return {"next": _draw(mix or orders(position, team, placed), chance)[len(placed)]}
    if you["picking"] == "swap_out":
        leaving = set(team) - set(_draw(swaps(position, team, None), chance))
        return {"swap_out": leaving.pop()} if leaving else {"keep": True}
    mix = _agreeing(swaps(position, team, None), lambda lineup: you["leaving"] not in lineup)
    (joining,) = set(_draw(mix or swaps(position, team, you["leaving"]), chance)) - set(team)
    return {"swap_in": joining}


def _agreeing(mix: Mix, agrees: Callable[[Lineup], bool]) -> Mix:
    return {lineup: weight for lineup, weight in mix.items() if agrees(lineup)}


def _draw(mix: Mix, chance: Chance) -> Lineup:
    left = chance.fraction() * sum(mix.values())
    for lineup, weight in mix.items():
        if (left := left - weight) < 0:
            return lineup
    return next(iter(mix))  # rounding left a little over
