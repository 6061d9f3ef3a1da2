"""The bot against the clock: it weighs every way to place the dice in view against another roll."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.core.game import Action, View
from games.cuphead.effects import MOST_PARRIES
from games.cuphead.odds import Stake, prospect
from games.cuphead.pack import SHOOT
from games.cuphead.spaces import PAIR, Dice, Die, Reading, read

# A bot never waits for the clock. It allows itself this many rolls for each second of the timer.
ROLLS_PER_SECOND = 0.4

# In points of damage. A hit costs more, the less Health is left.
_HIT_COSTS, _PARRY_WORTH, _WALLOP_WORTH = (9, 6, 5), 2, 2
_EX_SHARE = 0.25  # of the shots still to be rolled


class _Plan(NamedTuple):
    worth: float
    placings: tuple[tuple[int, Die], ...] = ()  # each with its card's position, from 0
    rolls_again: bool = False


def race(view: View, actions: Sequence[Action]) -> Action | None:
    """None, once nothing more is worth doing."""
    you = view["you"]
    roll = next((action for action in actions if "roll" in action), None)
    rolls_left = max(0, int(ROLLS_PER_SECOND * view["timer"]) - you["rolls"]) if roll else 0
    if not you["showing"]:
        return roll if rolls_left else None
    first = next(position for position, spaces in enumerate(you["spaces"]) if spaces["open"])
    placed, showing = _dice(you["spaces"][first]["dice"]), _dice(you["showing"])
    plan = _Round(view, rolls_left).best(first, placed, showing)
    if not plan.placings:
        return roll if plan.rolls_again else None
    position, die = plan.placings[0]
    wanted = tuple(sorted(die for where, die in plan.placings if where == position))
    offers = {_dice(action["dice"]): action for action in actions if action.get("card") == position + 1}
    return offers.get(wanted) or offers[die,]


def _dice(dice: Sequence[View]) -> Dice:
    """Sorted, so that a regular die is tried before the EX die with the same face."""
    return tuple(sorted(Die(**die) for die in dice))


class _Round:
    def __init__(self, view: View, rolls_left: int) -> None:
        self.rolls_left, self.shots = rolls_left, view["outlook"]["shots"]
        self.icons = [tuple(attack["icons"]) for attack in view["attacks"]]
        self.aliases = tuple((face, icon) for face, icon in view["outlook"]["counts_as"])
        self.boss_health = view["boss"]["health"]
        for position, spaces in enumerate(view["you"]["spaces"]):
            if not spaces["open"]:
                self.boss_health -= self._damage(position, self._read(position, _dice(spaces["dice"])))
        self.stakes = tuple(self._stake(view["you"], attack) for attack in view["attacks"])

    def _read(self, position: int, dice: Dice) -> Reading:
        return read(self.icons[position], dice, self.aliases)

    def _damage(self, position: int, reading: Reading) -> int:
        shot = self.shots[position]
        kind = "unarmed" if not reading.shot else "ex" if reading.shot.ex else "regular"
        return 0 if reading.missing else int(shot[kind])

    def _stake(self, you: View, attack: View) -> Stake:
        icons, shot = attack["icons"], self.shots[attack["card"] - 1]
        hit = _HIT_COSTS[min(you["health"] + you["blocks"], len(_HIT_COSTS)) - 1]
        dodge = (_WALLOP_WORTH if attack["wallop"] else hit) + shot["unarmed"]
        dodge += _PARRY_WORTH * (attack["parry"] and you["parries"] < MOST_PARRIES)
        damage = (1 - _EX_SHARE) * shot["regular"] + _EX_SHARE * shot["ex"] - shot["unarmed"]
        return Stake(
            icons=len(icons),
            faces=len({icons[0], *(face for face, icon in self.aliases if icon == icons[0])}),
            is_double=icons[0] == [*icons, SHOOT][1],
            dodge=dodge,
            shot=max(0, damage),
            finishes=0 < self.boss_health <= shot["regular"],
        )

    def best(self, position: int, placed: Dice, showing: Dice) -> _Plan:
        """From this card on. Of equal plans, the first is taken."""
        return max(self._plans(position, placed, showing), key=lambda plan: plan.worth)

    def _plans(self, position: int, placed: Dice, showing: Dice) -> Iterator[_Plan]:
        reading, stakes = self._read(position, placed), self.stakes[position:]
        damage, unarmed = self._damage(position, reading), self.shots[position]["unarmed"]
        banked = 0 if reading.missing else stakes[0].dodge + damage - unarmed
        if 0 < self.boss_health <= damage:
            yield _Plan(banked + sum(stake.dodge + stake.shot for stake in stakes[1:]))
        onward = self.best(position + 1, (), showing) if stakes[1:] and showing else _Plan(0)
        yield onward._replace(worth=banked + onward.worth)
        if len(placed) == PAIR or not showing:
            return
        for die in dict.fromkeys(showing):
            after = self._read(position, (*placed, die))
            if len(after.missing) < len(reading.missing) or (after.shot and not reading.shot):
                index = showing.index(die)
                plan = self.best(position, (*placed, die), showing[:index] + showing[index + 1 :])
                yield plan._replace(placings=((position, die), *plan.placings))
        if self.rolls_left:
            if reading.shot:  # its damage is no longer a guess
                known = self._damage(position, reading._replace(missing=())) - unarmed
                stakes = (stakes[0]._replace(shot=known), *stakes[1:])
            state = len(reading.missing), bool(reading.shot), len(showing), self.rolls_left - 1
            yield _Plan(prospect(stakes, *state), rolls_again=True)
