"""Plays seeded games of Wizards Cup between any two players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from common.chance import Chance
from games.core.game import REFEREE, Action, View
from games.core.sitting import Sitting
from games.wizards_cup.game import GAME
from games.wizards_cup.options import WizardsOptions
from games.wizards_cup.pack import DECK_SIZE, WizardsPack
from games.wizards_cup.sparring import Lineup
from games.wizards_cup.state import Phase, State
from games.wizards_cup.table import SIDES

Bot: TypeAlias = Callable[[View, Sequence[Action], Chance], Action]
Player: TypeAlias = Callable[[Sitting, int, Sequence[Action]], Action]  # given its seat and actions


def seated(bot: Bot) -> Player:
    def choose(sitting: Sitting, seat: int, actions: Sequence[Action]) -> Action:
        if len(actions) == 1 or "confirm" in actions[0]:  # every bot confirms, and views are slow to make
            return actions[0]
        chance = Chance(sitting.seed, "bot", seat, sitting.moves_made[seat])
        return bot(GAME.view(sitting.state, seat), actions, chance)

    return choose


@dataclass(frozen=True)
class Fixed:
    """The same five in the same order. The random card waits, until it can be swapped for the sixth."""

    lineup: Lineup
    shuffles: bool = False  # the five, after the first round

    def __call__(self, sitting: Sitting, seat: int, actions: Sequence[Action]) -> Action:
        state: State = sitting.state
        deck, rounds = list(self.lineup[:DECK_SIZE]), len(state.contests[-1].rounds)
        if state.table:
            default = state.pack.wizards[dict(state.table.due)[seat]].power.default
            return next(action for action in actions if action["use"] == default)
        if self.shuffles and rounds:
            deck = Chance(sitting.seed, "shuffle", rounds).shuffled(deck)
        wishes: list[tuple[str, object]] = [("next", card) for card in deck]
        wishes += [(key, card) for key in ("choose", "swap_in") for card in self.lineup]
        wishes += [("swap_out", card) for card in state.players[seat].team if card not in self.lineup]
        wishes += [("keep", True), ("confirm", True)]
        return next(action for key, value in wishes for action in actions if action.get(key) == value)


@dataclass(frozen=True)
class Played:
    """From the first player's side."""

    result: int  # 1 for a win, 0 for a shared victory and −1 for a loss
    rounds: list[bool]  # whether it took each round alone
    opening: Lineup


def play(
    player: Player,
    other: Player,
    seed: str,
    seat: int,
    pack: WizardsPack = GAME.house_pack,
    most_rounds: int = 3,
) -> Played:
    sitting = Sitting.begin(GAME, WizardsOptions(), pack, ["First", "Second"], seed)
    state: State = sitting.state
    rounds, opening = state.contests[-1].rounds, tuple[int, ...]()
    while state.phase is not Phase.OVER and len(rounds) < most_rounds:
        for side in SIDES:
            while actions := sitting.actions(side):
                sitting.move(side, (player if side == seat else other)(sitting, side, actions))
        if state.phase is Phase.ORDER and not rounds:
            opening = tuple(dict.fromkeys([*state.players[seat].order, *state.players[seat].team]))
        sitting.move(REFEREE, *sitting.actions(REFEREE))
    result = 0 if state.winner is None else 1 if state.winner == seat else -1
    return Played(result, [played.winners == [seat] for played in rounds], opening)


def series(
    player: Player, other: Player, name: str, games: range, pack: WizardsPack = GAME.house_pack
) -> list[Played]:
    """They change seats every game."""
    return [play(player, other, f"{name} {number}", number % 2, pack) for number in games]


def win_rate(games: Sequence[Played]) -> float:
    return sum(game.result == 1 for game in games) / len(games)
