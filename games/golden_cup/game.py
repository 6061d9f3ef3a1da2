from collections.abc import Sequence

from common.chance import Chance
from common.text import gettext as _
from common.text import gettext_noop
from games.core.circuit import player_counts
from games.core.game import REFEREE, Action, Game, MatchResult, Step, View
from games.core.undo import UNDO, undo_told
from games.golden_cup import bot, turns
from games.golden_cup.championship import Championship, deal, next_match
from games.golden_cup.coach import Coach
from games.golden_cup.options import GoldenCupOptions
from games.golden_cup.pack import GoldenCupPack
from games.golden_cup.state import State
from games.golden_cup.view import view_of


class GoldenCup(Game[GoldenCupOptions, GoldenCupPack, State]):
    name = "golden-cup"
    title = gettext_noop("Golden Cup")
    options_type = GoldenCupOptions
    pack_type = GoldenCupPack
    state_type = State

    def player_counts(self, options: GoldenCupOptions) -> range:
        return player_counts(options.tiles, GoldenCupPack.most_players)

    def setup(
        self, options: GoldenCupOptions, pack: GoldenCupPack, seats: Sequence[str], chance: Chance
    ) -> State:
        return deal(options, pack, seats, chance)

    def actions(self, state: State, seat: int) -> list[Action]:
        if seat != REFEREE:
            return turns.actions(Coach(state, state.players[seat], []))
        fixture = next_match(state)
        return [{"label": _("Play match %d") % fixture.number, "match": fixture.number}] if fixture else []

    def apply(self, state: State, seat: int, action: Action, chance: Chance) -> list[str]:
        championship = Championship(state, chance)
        if seat == REFEREE:
            championship.play(state.fixtures[action["match"] - 1])
        elif UNDO in action:
            state.players[seat] = state.open_choices.take_back(seat, state.decks)
            return undo_told(state.players[seat].name)
        else:
            with state.open_choices.noting(seat, action["label"], state.players[seat], state.decks):
                turns.apply(championship.coach(seat), action, chance)
            if not self.actions(state, seat):
                state.open_choices.make_final(seat)
        championship.carry_on()
        return championship.account

    def take_back(self, state: State, seat: int) -> Action | None:
        return state.open_choices.offer(seat, state.decks)

    def told(self, state: State, seat: int) -> list[Step]:
        return list(state.drawn_final.account) if state.drawn_final and not state.over else []

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def results(self, state: State) -> list[MatchResult]:
        return list(state.results)

    def ranks(self, state: State) -> list[int]:
        return state.ranks()

    def bot(self, view: View, actions: Sequence[Action], chance: Chance) -> Action:
        return bot.choose(view, actions, chance) if actions[1:] else actions[0]

    def leave(self, state: State, seat: int, *, gone: bool) -> None:
        state.leave(seat, gone=gone)

    def objection(self, view: View, action: Action) -> str:
        cost, own = action.get("cost"), view["players"][view["you"]["seat"]]
        if own["task"] == "buying" and isinstance(cost, int) and cost > own["coins"]:
            return _("That costs %(cost)d, and you have %(coins)d.") % {"cost": cost, "coins": own["coins"]}
        return f"{super().objection(view, action)} {view['hint']}"


GAME = GoldenCup()
