from collections.abc import Sequence

from common.chance import Chance
from common.text import gettext as _
from common.text import gettext_noop
from games.core.game import REFEREE, Action, Game, MatchResult, SideResult, View
from games.world_cup import bot
from games.world_cup.line_up import board_for, manager_counts
from games.world_cup.options import WorldCupOptions
from games.world_cup.pack import WorldCupPack
from games.world_cup.rules import Move, deal, field_title, open_fields
from games.world_cup.scoring import Score, rank_managers, total_of
from games.world_cup.state import Phase, State
from games.world_cup.view import Sight, fields_in


class WorldCup(Game[WorldCupOptions, WorldCupPack, State]):
    name = "world-cup-game"
    title = gettext_noop("The World Cup Tournament Football Game")
    options_type = WorldCupOptions
    pack_type = WorldCupPack
    state_type = State

    def player_counts(self, options: WorldCupOptions) -> range:
        return manager_counts(options, board_for(options, len(options.teams)))

    def setup(
        self, options: WorldCupOptions, pack: WorldCupPack, seats: Sequence[str], chance: Chance
    ) -> State:
        return deal(options, pack, seats, chance)

    def actions(self, state: State, seat: int) -> list[Action]:
        if seat == REFEREE:
            return _referees_actions(state)
        if seat != state.turn or seat not in state.still_in():
            return []
        titles = {name: field_title(state, name) for name in open_fields(state)}
        label = _("Put %(card)s on %(field)s")
        cards = {card: str(card) for card in sorted(set(state.hands[seat]), reverse=True)}
        return [
            {"label": label % {"card": shown, "field": title}, "card": [*card], "field": name}
            for card, shown in cards.items()
            for name, title in titles.items()
        ]

    def apply(self, state: State, seat: int, action: Action, chance: Chance) -> list[str]:
        move = Move(state, chance)
        if seat != REFEREE:
            move.lay(Score(*action["card"]), action["field"])
        elif "decide" in action:
            move.decide(state.layout.game(action["decide"]))
        else:
            move.fill_from_the_deck()
        return move.account

    def view(self, state: State, seat: int | None) -> View:
        return Sight(state, seat).view()

    def results(self, state: State) -> list[MatchResult]:
        layout, progress = state.layout, state.progress
        results = []
        for number, group in enumerate(layout.groups, 1):
            if order := progress.orders.get(group):
                sides = (
                    _side(state, team, layout.group_fields[team], order.index(team) + 1)
                    for team in layout.teams_in(group)
                )
                results.append(MatchResult(number, tuple(sides)))
        for game in state.tournament.decided_games():
            sides = (
                _side(state, team, half.field, 1 if team == progress.winners[game.number] else 2)
                for team, half in zip(state.tournament.teams_in(game), game.halves, strict=True)
            )
            results.append(MatchResult(game.number, tuple(sides)))
        return results

    def ranks(self, state: State) -> list[int]:
        teams = [state.teams_of(seat) for seat in range(len(state.managers))]
        return [
            row.rank for row in rank_managers(teams, state.tournament.finishes(), state.ratings, state.worth)
        ]

    def bot(self, view: View, actions: Sequence[Action], chance: Chance) -> Action:
        return bot.choose(view, actions, chance)

    def objection(self, view: View, action: Action) -> str:
        name, fields = action.get("field"), fields_in(view)
        if "card" not in action or not isinstance(name, str):
            return _("A move takes a card and a field.")
        if action["card"] not in view["hand"]:
            return _("You don't hold that card.")
        if name not in fields:
            return _("The board has no such field.")
        if len(fields[name]["cards"]) == view["cards_per_field"]:
            return _("Field %s is full.") % name
        return f"{super().objection(view, action)} {view['hint']}"


def _referees_actions(state: State) -> list[Action]:
    phase, game = state.phase, state.next_game
    if phase is Phase.KNOCKOUT and game:
        return [{"label": _("Decide match %d") % game.number, "decide": game.number}]
    if phase is not Phase.OVER and not any(state.hands[seat] for seat in state.still_in()):
        return [{"label": _("Fill the open places from the deck"), "fill": True}]
    return []


def _side(state: State, team: int, name: str, place: int) -> SideResult:
    return SideResult(team, *state.total(team, name), place, {"cards": list(total_of(state.cards_on(name)))})


GAME = WorldCup()
