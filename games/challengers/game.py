from collections.abc import Sequence

from common.chance import Chance
from common.text import gettext as _
from common.text import gettext_noop
from games.challengers import bot
from games.challengers.draft import Draft
from games.challengers.match import Question
from games.challengers.options import ChallengersOptions
from games.challengers.pack import ChallengersPack
from games.challengers.state import State, Task
from games.challengers.tournament import Tournament, deal, next_match
from games.challengers.view import view_of
from games.core.circuit import player_counts
from games.core.game import REFEREE, Action, Game, MatchResult, Step, View
from games.core.undo import UNDO, undo_told


class Challengers(Game[ChallengersOptions, ChallengersPack, State]):
    name = "challengers"
    title = gettext_noop("Challengers! Beach Cup")
    options_type = ChallengersOptions
    pack_type = ChallengersPack
    state_type = State

    def player_counts(self, options: ChallengersOptions) -> range:
        return player_counts(options.tiles, 1 if options.is_solo_only else ChallengersPack.most_players)

    def setup(
        self, options: ChallengersOptions, pack: ChallengersPack, seats: Sequence[str], chance: Chance
    ) -> State:
        return deal(options, pack, seats, chance)

    def actions(self, state: State, seat: int) -> list[Action]:
        if seat == REFEREE:
            fixture = next_match(state)
            return (
                [{"label": _("Play match %d") % fixture.number, "match": fixture.number}] if fixture else []
            )
        if state.players[seat].task is Task.PLAYING and (fixture := state.fixture_of(seat)):
            question = Question(state.pack.cards, state.beaches[fixture.number])
            return question.choices() if question.chooser == fixture.sides.index(seat) else []
        return Draft(state, seat).actions()

    def apply(self, state: State, seat: int, action: Action, chance: Chance) -> list[str]:
        tournament = Tournament(state, chance)
        if seat == REFEREE:
            tournament.start(state.fixtures[action["match"] - 1])
        elif state.players[seat].task is Task.PLAYING and (fixture := state.fixture_of(seat)):
            tournament.play_on(fixture, action)
        elif UNDO in action:
            state.players[seat] = state.open_choices.take_back(seat, state.piles)
            return undo_told(state.players[seat].name)
        else:
            with state.open_choices.noting(seat, action["label"], state.players[seat], state.piles):
                tournament.account += Draft(state, seat).apply(action, chance)
            if state.players[seat].task is Task.READY:
                state.open_choices.make_final(seat)
        return tournament.account

    def take_back(self, state: State, seat: int) -> Action | None:
        return state.open_choices.offer(seat, state.piles)

    def told(self, state: State, seat: int) -> list[Step]:
        fixture = state.fixture_of(seat)
        return list(beach.account) if fixture and (beach := state.beaches.get(fixture.number)) else []

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def results(self, state: State) -> list[MatchResult]:
        return list(state.results)

    def ranks(self, state: State) -> list[int]:
        return state.ranks()

    def bot(self, view: View, actions: Sequence[Action], chance: Chance) -> Action:
        return bot.choose(view, actions, chance)

    def leave(self, state: State, seat: int, *, gone: bool) -> None:
        state.leave(seat, gone=gone)

    def objection(self, view: View, action: Action) -> str:
        if "redraw" in action and view["you"]["picks_left"]:
            return _("You may redraw only once in a Deck Phase.")
        return f"{super().objection(view, action)} {view['hint']}"


GAME = Challengers()
