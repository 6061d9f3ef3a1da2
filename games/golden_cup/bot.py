"""A coach that sees only its seat's view. It spends each round's coins on what promises most Fame."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from common.chance import Chance
from games.core.game import Action, View
from games.golden_cup.bot_appraisal import Appraisal, Talents, rough_worth
from games.golden_cup.bot_prospects import PLAYING, best_card
from games.golden_cup.bot_team import Team, Written
from games.golden_cup.pack import SLOTS

_KEPT_FROM = 0.85  # of what the best card of a new hand would be worth


class _Plan(NamedTuple):
    worth: float
    steps: Sequence[Action]  # any coins that they leave go on training


class _Choice:
    def __init__(self, view: View) -> None:
        self._you = view["you"]
        self._coins: int = view["players"][self._you["seat"]]["coins"]
        self._team, self._appraisal = Team.seen_in(view), Appraisal(view)
        self._hand = {card["card"]: card for card in self._you["hand"]}

    @cached_property
    def _as_it_stands(self) -> float:
        return self._appraisal.of(self._team)

    def _gain_from(self, card: Written) -> float:
        return self._appraisal.of(self._joined(self._team, card)) - self._as_it_stands

    def _joined(self, team: Team, card: Written) -> Team:
        joined = team.joined_by(card)
        if any(deed["do"] == "discard-champion" for effect in card["effects"] for deed in effect["deeds"]):
            teams = (joined.after({"release": other["card"]}) for other in team.champions)
            return max(teams, key=self._appraisal.of, default=team)
        return joined

    def gain(self, action: Action) -> float:
        """From a change of tokens, or the discard of a Champion."""
        return self._appraisal.of(self._team.after(action)) - self._as_it_stands

    def supporter(self, actions: Sequence[Action]) -> Action:
        goals = {card["card"]: card["effects"][0] for card in self._you["supporters"]}
        return max(actions, key=lambda action: self._appraisal.goal(self._team, goals[action["keep"]]))

    def discard(self, actions: Sequence[Action]) -> Action:
        """Keeps only the cards that a new hand would hardly better."""
        gains = {card: self._gain_from(held) for card, held in self._hand.items()}
        worst = min(gains, key=gains.__getitem__)
        if gains[worst] < _KEPT_FROM * best_card(self._team.scout, self._appraisal.round):
            return next(action for action in actions if action.get("discard") == worst)
        return next(action for action in actions if "draw" in action)

    def purchase(self, actions: Sequence[Action]) -> Action:
        """The first step of the best way to spend the round's coins."""
        large = [action for action in actions if action.keys() & {"play", "develop", "scout"}]
        large.sort(key=self._turn_of)
        plans = (
            plan
            for count in range(len(large) + 1)
            for chosen in combinations(large, count)
            for plan in self._plans(chosen, actions)
        )
        if steps := max(plans, key=lambda plan: plan.worth).steps:
            return steps[0]
        trainings = (action for action in actions if "train" in action)
        return max(trainings, key=self.gain, default=next(a for a in actions if "finish" in a))

    def _turn_of(self, action: Action) -> int:
        """Cards that wait for icons come first, and scouting after the Scout is developed."""
        if "play" in action:
            return 0 if any(e["when"] == "icon-played" for e in self._hand[action["play"]]["effects"]) else 1
        return 2 if "develop" in action else 3

    def _plans(self, chosen: Sequence[Action], actions: Sequence[Action]) -> Iterator[_Plan]:
        """Those purchases, with each way to spend the rest on tokens."""
        spare = self._coins - sum(action["cost"] + PLAYING * ("scout" in action) for action in chosen)
        if spare < 0:
            return
        team, found = self._team, 0.0
        for action in chosen:
            if "scout" in action:
                found = best_card(team.scout, self._appraisal.round)
            elif "play" in action:
                team = self._joined(team, self._hand[action["play"]])
            else:
                team = team.after(action)
        yield _Plan(found + self._appraisal.of(team.trained(spare)), chosen)
        for tactic in (action for action in actions if "learn" in action and action["cost"] <= spare):
            taught = team.with_token(tactic["learn"]).trained(spare - tactic["cost"])
            yield _Plan(found + self._appraisal.of(taught), [*chosen, tactic])

    def placement(self, actions: Sequence[Action]) -> Action:
        team, open_slots = self._team, actions[0]["slot"]
        talents: dict[int | None, Talents] = {
            card["card"]: self._appraisal.talents(team, card) for card in team.champions
        }
        placed = self._you["slots"][open_slots:]
        free = sorted(
            (card for card in talents if card not in placed), key=lambda c: -rough_worth(talents[c])
        )
        candidates = [*free[: SLOTS + 1], *[None] * (open_slots - len(free))]

        def worth(order: Sequence[int | None]) -> float:
            return self._appraisal.match(team, [talents.get(card) for card in (*reversed(order), *placed)])

        best = max(permutations(candidates, open_slots), key=worth)
        return next(action for action in actions if action["place"] == best[0])


def choose(view: View, actions: Sequence[Action], chance: Chance) -> Action:
    if len(actions) == 1:
        return actions[0]
    choice, kinds = _Choice(view), {key for action in actions for key in action}
    if "keep" in kinds:
        return choice.supporter(actions)
    if "discard" in kinds:
        return choice.discard(actions)
    if "finish" in kinds:
        return choice.purchase(actions)
    if "place" in kinds:
        return choice.placement(actions)
    return max(actions, key=choice.gain)
