"""The lineups that a bot would consider at each step, and how often it would take each.

Always taking the best would let an opponent work it out, so the nearly best get a share too.
"""

import json
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from common.chance import Chance
from games.wizards_cup.guessing import Clues, Guessing
from games.wizards_cup.pack import DECK_SIZE
from games.wizards_cup.powers import Wizard
from games.wizards_cup.sparring import Lineup, Sparring
from games.wizards_cup.tactics import Trials, including, one_of, opening_book, reordered, replaced

Mix: TypeAlias = dict[Lineup, float]  # each with its weight

_MIXED = 16
# A lineup that scores this much below the best is taken about a third as often.
_TEAM_LATITUDE, _LATITUDE = 0.25, 0.06
_TEAM_STARTS, _TEAM_STEPS = 8, 16
_ORDER_STARTS, _ORDER_STEPS, _SWAP_STEPS = 16, 50, 50


class Study:
    """What a bot knows of a pack, from practice."""

    def __init__(self, wizards: Sequence[Wizard]) -> None:
        self.wizards, self.sparring = wizards, Sparring(wizards)
        self.book = opening_book(self.sparring)


class Position(NamedTuple):
    """All that a decision rests on, so that the taps of one decision share its working."""

    study: Study
    clues: Clues
    lead: int  # in Victory tokens. A round that both win ends the game for whoever is ahead


@lru_cache(maxsize=4)
def study_of(wizards_json: str) -> Study:
    for decisions in (teams, orders, swaps):  # or they would keep every pack's study alive
        decisions.cache_clear()
    return Study([Wizard.model_validate(wizard) for wizard in json.loads(wizards_json)])


@lru_cache(maxsize=512)
def teams(position: Position, held: tuple[int, ...]) -> Mix:
    trials, chance = _trials(position, held)
    cards = range(len(position.study.wizards))

    def change(lineup: Lineup) -> Lineup:
        if chance.below(3):
            spare = [card for card in lineup if card not in held]
            return replaced(lineup, one_of(spare, chance), one_of(cards, chance))
        return reordered(lineup, chance)

    starts = sorted((including(lineup, held, chance) for lineup in position.study.book), key=trials.score)
    peaks = [trials.climb([start], change, _TEAM_STEPS) for start in starts[-_TEAM_STARTS:]]
    return _mix(trials, peaks, _TEAM_LATITUDE)


@lru_cache(maxsize=512)
def orders(position: Position, team: Lineup, placed: tuple[int, ...]) -> Mix:
    trials, chance = _trials(position, team)
    rest = [card for card in team if card not in placed]
    starts = [(*placed, *chance.shuffled(rest)) for _start in range(_ORDER_STARTS)]
    trials.climb(starts, lambda lineup: reordered(lineup, chance, len(placed)), _ORDER_STEPS)
    return _mix(trials, trials.scores, _LATITUDE)


@lru_cache(maxsize=512)
def swaps(position: Position, team: Lineup, leaving: int | None) -> Mix:
    """Lineups with at most one new card, or with one in the place of the card that is `leaving`."""
    trials, chance = _trials(position, team)
    reserve = [card for card in range(len(position.study.wizards)) if card not in team]

    def change(lineup: Lineup) -> Lineup:
        if chance.below(3):
            return reordered(lineup, chance)
        (new,) = set(lineup) - set(team) or {lineup[DECK_SIZE]}
        if leaving is None and new not in team and chance.below(2):  # another card makes way instead
            (gone,) = set(team) - set(lineup)
            return replaced(lineup, one_of(lineup, chance), gone)
        return replaced(lineup, new, one_of(reserve, chance))

    starts = [tuple(chance.shuffled(team)) for _card in reserve]
    starts = [
        replaced(start, start[chance.below(DECK_SIZE)] if leaving is None else leaving, card)
        for start, card in zip(starts, reserve, strict=True)
    ]
    trials.climb(starts, change, _SWAP_STEPS)
    return _mix(trials, trials.scores, _LATITUDE)


def _trials(position: Position, team: Sequence[int]) -> tuple[Trials, Chance]:
    """The team is in the order of its choosing, which is secret, so an opponent can't repeat the search."""
    study, chance = position.study, Chance("search", json.dumps([position.clues, team]))
    rivals = Guessing(study.sparring, study.book, position.clues, chance).rivals()
    return Trials(study.sparring, rivals, position.lead), chance


def _mix(trials: Trials, among: Iterable[Lineup], latitude: float) -> Mix:
    best = sorted(among, key=trials.score, reverse=True)[:_MIXED]
    return {lineup: math.exp((trials.score(lineup) - trials.score(best[0])) / latitude) for lineup in best}
