"""A game in progress: checks each move, and gives it its own stream of chance."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from common.chance import Chance
from common.errors import BadInput, Conflict
from common.options import Options
from common.text import gettext as _
from games.core.game import REFEREE, Action, AnyGame
from games.core.packs import Pack

_LEAVER = "leaver"


@dataclass
class Sitting:
    """The same setup, seed and moves always give the same state."""

    game: AnyGame
    state: Any
    names: Sequence[str]
    seed: str
    moves_made: Counter[int] = field(default_factory=Counter)  # by seat

    @classmethod
    def begin(cls, game: AnyGame, options: Options, pack: Pack, names: Sequence[str], seed: str) -> Self:
        if not (counts := game.player_counts(options)):
            raise BadInput({"players": _("These options suit no number of players.")})
        if len(names) not in counts:
            message = _("This game takes %(least)d to %(most)d players.")
            raise BadInput({"players": message % {"least": counts[0], "most": counts[-1]}})
        return cls(game, game.setup(options, pack, names, Chance(seed, "setup")), names, seed)

    def actions(self, seat: int) -> list[Action]:
        return self.game.actions(self.state, seat)

    def take_back(self, seat: int) -> Action | None:
        return None if seat == REFEREE else self.game.take_back(self.state, seat)

    def waiting_for(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if self.actions(seat)]

    @property
    def is_over(self) -> bool:
        return not self.waiting_for() and not self.actions(REFEREE)

    def listed(self, seat: int, wanted: Action) -> Action:
        """The game's own copy of an action that came from outside. Its label doesn't matter."""
        actions = self.actions(seat)
        if not actions:
            raise Conflict(self._why_no_move(), code="not_your_turn")
        meaning = _meaning(wanted)
        parts = json.loads(meaning).items()
        for action in filter(None, [*actions, self.take_back(seat)]):
            if parts <= action.items() and _meaning(action) == meaning:  # the first test is the quicker
                return action
        raise BadInput({"action": self.game.objection(self.game.view(self.state, seat), wanted)})

    def move(self, seat: int, listed: Action) -> list[str]:
        if seat == REFEREE and _LEAVER in listed:
            self.game.leave(self.state, listed[_LEAVER], gone=listed["gone"])
            account = [listed["label"]]
        else:
            account = self.game.apply(self.state, seat, listed, self._chance("move", seat))
        self.moves_made[seat] += 1
        return account

    def departure(self, seat: int, *, gone: bool) -> Action:
        """As a move of the referee's, so that the moves still rebuild the game."""
        label = (_("%s has left, and a bot plays on.") if gone else _("%s is back.")) % self.names[seat]
        return {"label": label, _LEAVER: seat, "gone": gone}

    def automatic_seat(self, bots: Collection[int], *, time_is_up: bool = False) -> int | None:
        """The first bot that can act, or else the referee. A clock holds it back only for people's sake."""
        turn = self._automatic_turn(bots, time_is_up)
        return turn[0] if turn else None

    def automatic_move(self, bots: Collection[int], *, time_is_up: bool = False) -> tuple[int, Action] | None:
        if (turn := self._automatic_turn(bots, time_is_up)) is None:
            return None
        seat, actions = turn
        if seat == REFEREE:
            return seat, actions[0]
        return seat, self.game.bot(self.game.view(self.state, seat), actions, self._chance("bot", seat))

    def _automatic_turn(self, bots: Collection[int], time_is_up: bool) -> tuple[int, list[Action]] | None:
        if not time_is_up:
            for seat in sorted(bots):
                if actions := self.actions(seat):
                    return seat, actions
            if self.game.deadline(self.state) and self.waiting_for():
                return None
        return (REFEREE, actions) if (actions := self.actions(REFEREE)) else None

    def _chance(self, purpose: str, seat: int) -> Chance:
        return Chance(self.seed, purpose, seat, self.moves_made[seat])

    def _why_no_move(self) -> str:
        if self.is_over:
            return _("The game is over.")
        if waiting := self.waiting_for():
            return _("It isn't your turn. Waiting for %s.") % ", ".join(self.names[seat] for seat in waiting)
        return _("It isn't your turn.")


def _meaning(action: Action) -> str:
    # Compared as JSON, because Python takes true and 1.0 for 1.
    return json.dumps({key: value for key, value in action.items() if key != "label"}, sort_keys=True)
