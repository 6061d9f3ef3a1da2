from collections.abc import Sequence

from common.chance import Chance
from common.text import gettext as _
from common.text import gettext_noop
from games.core.game import REFEREE, Action, Game, MatchResult, Step, View
from games.wizards_cup import bot
from games.wizards_cup.account import match_result, steps_of
from games.wizards_cup.duels import Duels
from games.wizards_cup.options import WizardsOptions
from games.wizards_cup.pack import WizardsPack
from games.wizards_cup.planning import Planning
from games.wizards_cup.referee import Referee, deal, referee_actions
from games.wizards_cup.state import Phase, State
from games.wizards_cup.table import SIDES
from games.wizards_cup.view import view_of


class WizardsCup(Game[WizardsOptions, WizardsPack, State]):
    """One match between two players, which may run to several games."""

    name = "wizards-cup"
    title = gettext_noop("Wizards Cup")
    options_type = WizardsOptions
    pack_type = WizardsPack
    state_type = State

    def player_counts(self, options: WizardsOptions) -> range:
        return range(2, 3)

    def setup(
        self, options: WizardsOptions, pack: WizardsPack, seats: Sequence[str], chance: Chance
    ) -> State:
        return deal(options, pack, seats, chance)

    def actions(self, state: State, seat: int) -> list[Action]:
        if seat == REFEREE:
            return referee_actions(state)
        if state.table is None:
            return Planning(state, seat).actions()
        if seat not in Duels(state.pack.wizards, state.table).asked:
            return []
        name = state.pack.wizards[dict(state.table.due)[seat]].name
        return [{"label": _("Use %s") % name, "use": True}, {"label": _("Don't use %s") % name, "use": False}]

    def apply(self, state: State, seat: int, action: Action, chance: Chance) -> list[str]:
        if seat == REFEREE:
            return Referee(state, chance).apply(action)
        if state.table is None:
            return Planning(state, seat).apply(action)
        # The answer stays secret for now, as the opponent may be deciding about the same card.
        state.table.answers[seat] = action["use"]
        return [_("%s has decided.") % state.players[seat].name]

    def told(self, state: State, seat: int) -> list[Step]:
        return [] if state.phase is Phase.OVER else list(steps_of(state))

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def results(self, state: State) -> list[MatchResult]:
        return [match_result(state)] if state.phase is Phase.OVER else []

    def ranks(self, state: State) -> list[int]:
        return [1 if state.winner in (None, side) else 2 for side in SIDES]

    def rename(self, state: State, names: Sequence[str]) -> None:
        for player, name in zip(state.players, names, strict=True):
            player.name = name
        for side, name in zip(state.table.sides if state.table else (), names, strict=False):
            side.name = name

    def bot(self, view: View, actions: Sequence[Action], chance: Chance) -> Action:
        return bot.choose(view, actions, chance)

    def objection(self, view: View, action: Action) -> str:
        return f"{super().objection(view, action)} {view['hint']}"


GAME = WizardsCup()
