from collections.abc import Sequence

from common.chance import Chance
from common.text import gettext as _
from common.text import gettext_noop
from games.core.game import REFEREE, Action, Game, MatchResult, SideResult, Timer, View
from games.cuphead import bot, plays, preparation, rolling
from games.cuphead.options import CupheadOptions
from games.cuphead.pack import MOST_PLAYERS, CupheadPack
from games.cuphead.powers import Powers
from games.cuphead.referee import Referee
from games.cuphead.state import OVER, TIMED, Stage, State
from games.cuphead.view import view_of

_DETAILS = {"boss", "health", "parries", "wallops", "time_tokens", "timer"}


class Cuphead(Game[CupheadOptions, CupheadPack, State]):
    """One battle, with its preparation."""

    name = "cuphead"
    title = gettext_noop("Cuphead: Fast Rolling Dice Game")
    options_type = CupheadOptions
    pack_type = CupheadPack
    state_type = State

    def player_counts(self, options: CupheadOptions) -> range:
        return range(1, MOST_PLAYERS + 1)

    def setup(
        self, options: CupheadOptions, pack: CupheadPack, seats: Sequence[str], chance: Chance
    ) -> State:
        return preparation.gather(options, pack, seats)

    def actions(self, state: State, seat: int) -> list[Action]:
        if state.stage in OVER:
            return []
        if seat == REFEREE:
            return self._referees_actions(state)
        if state.players[seat].done:
            return []
        if state.stage in TIMED:
            return rolling.actions(state, state.players[seat])
        return (preparation.actions if state.stage is Stage.PREPARING else plays.actions)(state, seat)

    def _referees_actions(self, state: State) -> list[Action]:
        if state.stage not in TIMED and any(self.actions(state, seat) for seat in range(len(state.players))):
            return []
        labels = {
            Stage.PREPARING: _("Begin the battle"),
            Stage.BETWEEN: _("Reveal the Attack cards"),
            Stage.ROLLING: _("End the rolling"),
        }
        return [{"label": labels.get(state.stage, _("Resolve the cards")), "end": state.stage.value}]

    def apply(self, state: State, seat: int, action: Action, chance: Chance) -> list[str]:
        if seat == REFEREE and state.stage is Stage.BETWEEN:
            state.told = []
        already_told = len(state.told)
        if seat == REFEREE:
            Referee(Powers(state, chance)).move()
        elif "ready" in action or "done" in action:
            state.players[seat].done = True
            return [(_("%s is ready.") if "ready" in action else _("%s is done.")) % state.players[seat].name]
        elif state.stage is Stage.PREPARING:
            return preparation.apply(state, seat, action)
        elif state.stage in TIMED:
            return rolling.apply(state, state.players[seat], action, chance)
        else:
            plays.apply(Powers(state, chance), state.players[seat], action)
        return state.told[already_told:]

    def take_back(self, state: State, seat: int) -> Action | None:
        return preparation.take_back(state, seat)

    def deadline(self, state: State) -> Timer | None:
        if state.stage not in TIMED:
            return None
        seconds = state.timer if state.stage is Stage.ROLLING else rolling.ASSIGNING_SECONDS
        return Timer(f"{state.stage} {state.round}", seconds)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def results(self, state: State) -> list[MatchResult]:
        if state.stage not in OVER:
            return []
        record, kits = state.record(), [player.kit.model_dump(mode="json") for player in state.players]
        details = record.model_dump(include=_DETAILS) | {"kits": kits}
        details |= {"grade": record.grade} if record.won else {}
        party = SideResult(0, record.score or 0, place=1 if record.won else 2, details=details)
        return [MatchResult(1, (party,), tuple(state.account))]

    def ranks(self, state: State) -> list[int]:
        return [1 if state.stage is Stage.WON else 2] * len(state.players)

    def rename(self, state: State, names: Sequence[str]) -> None:
        for player, name in zip(state.players, names, strict=True):
            player.name = name

    def bot(self, view: View, actions: Sequence[Action], chance: Chance) -> Action:
        return bot.choose(view, actions)

    def objection(self, view: View, action: Action) -> str:
        if view["clock"] == Stage.ASSIGNING and "roll" in action:
            return _("The time for rolling is over.")
        closed = [spaces["id"] for spaces in view["you"]["spaces"] if not spaces["open"]]
        if view["clock"] and action.get("card") in closed:
            return _("That card is closed: it is full, or you have a die on a later one.")
        return f"{super().objection(view, action)} {view['hint']}"


GAME = Cuphead()
