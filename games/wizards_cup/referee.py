"""What is nobody's choice: the deal, the duels, the tokens and the end of the match."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.chance import Chance
from common.text import gettext as _
from games.core.game import Action
from games.wizards_cup.account import contest_text, duel_text, round_text
from games.wizards_cup.duels import Duels
from games.wizards_cup.options import WizardsOptions
from games.wizards_cup.pack import SET_SIZE, WizardsPack
from games.wizards_cup.scoring import is_final_score, winning_side
from games.wizards_cup.state import Contest, Phase, Player, Round, State
from games.wizards_cup.table import Side, Table

# Some packs, and two stubborn players, could share every game.
MOST_SHARED_IN_A_ROW = 10


def deal(options: WizardsOptions, pack: WizardsPack, names: Sequence[str], chance: Chance) -> State:
    return State(pack, options, [_dealt(name, chance) for name in names], [Contest()])


def _dealt(name: str, chance: Chance) -> Player:
    drawn = chance.below(SET_SIZE)
    return Player(name, drawn, [drawn])


def referee_actions(state: State) -> list[Action]:
    """Even a new phase waits for one of these, so that no player's move changes the other's choices."""
    number = len(state.contests[-1].rounds) + 1
    if state.table:
        is_paused = Duels(state.pack.wizards, state.table).asked
        return [] if is_paused else [{"label": _("Go on with round %d") % number, "play": number}]
    if state.phase is Phase.OVER or not all(player.is_ready for player in state.players):
        return []
    if state.phase is Phase.ORDER:
        return [{"label": _("Play round %d") % number, "play": number}]
    return [{"label": _("Begin round %d") % number, "begin": number}]


@dataclass(frozen=True)
class Referee:
    state: State
    chance: Chance

    def apply(self, action: Action) -> list[str]:
        if "begin" in action:
            self._open(Phase.ORDER)
            return [_("Round %d begins.") % action["begin"]]
        return self._play(self.state.table or self._lay_the_table())

    def _open(self, phase: Phase) -> None:
        self.state.phase = phase
        for player in self.state.players:
            player.is_ready, player.order = False, []

    def _lay_the_table(self) -> Table:
        state, sides = self.state, []
        for player in state.players:
            (waiting,) = set(player.team) - set(player.order)
            sides.append(Side(player.name, list(player.order), waiting))
        state.phase, state.table = Phase.DUELS, Table(sides)
        return state.table

    def _play(self, table: Table) -> list[str]:
        state, told = self.state, len(table.reports)
        duels = Duels(state.pack.wizards, table)
        duels.play()
        account = [duel_text(state, report) for report in table.reports[told:]]
        if table.winners:
            return account + self._end_the_round(table)
        return account + [_("%s may use its power.") % duels.title(caster) for caster in table.due]

    def _end_the_round(self, table: Table) -> list[str]:
        state, contest = self.state, self.state.contests[-1]
        contest.rounds.append(Round(table.reports, [side.discards for side in table.sides], table.winners))
        state.table = None
        account = [round_text(state, contest.rounds[-1])]
        if is_final_score(contest.tokens):
            return account + self._end_the_game(contest)
        self._open(Phase.SWAP)
        return account

    def _end_the_game(self, contest: Contest) -> list[str]:
        state, options = self.state, self.state.options
        if len(set(contest.tokens)) == 1:
            contest.teams = [sorted(player.team) for player in state.players]
        contest.winner = winning_side(contest.tokens, state.totals(contest))
        recent = state.contests[-MOST_SHARED_IN_A_ROW:]
        if sum(each.winner is None for each in recent) == MOST_SHARED_IN_A_ROW:
            contest.winner = self.chance.below(2)
        account = [contest_text(state, contest)]
        if options.replays_shared_games and max(state.games_won) <= options.best_of // 2:
            return account + self._deal_again()
        state.phase = Phase.OVER
        if options.best_of > 1 and contest.winner is not None:
            account.append(_("%s wins the match.") % state.players[contest.winner].name)
        return account

    def _deal_again(self) -> list[str]:
        state = self.state
        state.players = [_dealt(player.name, self.chance) for player in state.players]
        state.contests.append(Contest())
        state.phase = Phase.TEAM
        text = _("%(name)s starts the next game with %(card)s.")
        return [text % {"name": p.name, "card": state.pack.wizards[p.drawn].name} for p in state.players]
