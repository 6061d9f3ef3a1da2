"""What happens between the players: the deal, the matches, the trophies and the final."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from common.chance import Chance
from common.text import gettext as _
from games.challengers.beach import Half
from games.challengers.draft import Draft
from games.challengers.effects import LEVELS
from games.challengers.match import Match, begin
from games.challengers.options import ChallengersOptions
from games.challengers.pack import ChallengersPack
from games.challengers.scoring import FINAL, Trophy, deal_robot, deal_tosses, is_won_outright
from games.challengers.state import Player, State, Task
from games.core.circuit import Fixture, deal_tiles, seats_for
from games.core.game import Action, MatchResult, SideResult
from games.core.piles import Pile

ONE_BOX = 8  # players. More make a Mega Tournament, with two of every pile and trophy


def deal(options: ChallengersOptions, pack: ChallengersPack, names: Sequence[str], chance: Chance) -> State:
    entrants, boxes, sets = seats_for(len(names)), 1 + (len(names) > ONE_BOX), options.sets_in_play(pack)
    state = State(
        pack=pack,
        options=options,
        players=[Player(name, pack.starter_deck()) for name in names],
        tiles=options.tiles or deal_tiles(entrants, chance),
        piles={level: Pile(pack.pile(level, sets) * boxes) for level in LEVELS},
        trophies=[chance.shuffled(fans * boxes)[: entrants // 2] for fans in pack.trophies],
        tosses=deal_tosses(entrants, chance),
    )
    trainers = Pile(list(range(len(pack.trainers))))
    for seat, player in enumerate(state.players):
        if options.trainers:
            player.trainers = trainers.draw(2 // boxes, chance)
            player.task = Task.TRAINER if player.trainers[1:] else Task.OPTION
        Draft(state, seat).carry_on(chance)
    if len(names) % 2:
        state.players.append(
            Player(_("Robot"), deal_robot(pack, options, chance), is_robot=True, task=Task.READY)
        )
    return state


def next_match(state: State) -> Fixture | None:
    def is_ready(fixture: Fixture) -> bool:
        return all(
            (state.players[e].round, state.players[e].task) == (fixture.round, Task.READY)
            for e in fixture.sides
        )

    return next(filter(is_ready, state.fixtures), None)


@dataclass
class Tournament:
    state: State
    chance: Chance
    account: list[str] = field(default_factory=list)

    def start(self, fixture: Fixture) -> None:
        state, starter = self.state, self.state.starter(fixture)
        assert starter is not None
        for entrant in fixture.sides:
            state.players[entrant].task = Task.PLAYING
        halves = [state.half_of(entrant) for entrant in fixture.sides]
        state.beaches[fixture.number] = begin(halves, fixture.round, starter, self.chance)
        about = {"starter": halves[starter].name, "other": halves[1 - starter].name}
        self.account.append(_("%(starter)s starts against %(other)s.") % about)
        self.play_on(fixture)

    def play_on(self, fixture: Fixture, answer: Action | None = None) -> None:
        state, beach = self.state, self.state.beaches[fixture.number]
        Match(state.pack.cards, beach, state.piles, self.chance).run(answer)
        if beach.winner is None:
            return
        del state.beaches[fixture.number]
        sides = [self._settle_up(fixture, side, beach.halves[side], side == beach.winner) for side in (0, 1)]
        state.results.append(MatchResult(fixture.number, tuple(sides), beach.account))
        winner, loser = fixture.sides[:: -1 if beach.winner else 1]
        about = {"winner": state.players[winner].name, "loser": state.players[loser].name}
        self.account.append(_("%(winner)s beats %(loser)s.") % about)
        if fixture.round == FINAL:
            state.finalists = [winner, loser]
            self._end()
        else:
            self._move_on(fixture.sides)

    def _settle_up(self, fixture: Fixture, side: int, half: Half, won: bool) -> SideResult:
        state, entrant = self.state, fixture.sides[side]
        player, details = state.players[entrant], {}
        player.deck, player.lost_last_match, player.task = half.gathered(), not won, Task.DONE
        if fixture.round != FINAL and entrant in state.ranked:
            details["fans"] = half.fans - player.tokens_before
            player.winnings.tokens = player.tokens_before = half.fans
            if won:
                details["trophy"] = state.trophies[fixture.round - 1][fixture.table - 1]
                player.winnings.trophies.append(Trophy(fixture.round, details["trophy"]))
        return SideResult(entrant, int(won), details=details)

    def _move_on(self, entrants: Sequence[int]) -> None:
        state = self.state
        totals = [state.players[entrant].winnings.total for entrant in state.ranked]
        if not state.left and is_won_outright(state.seats, totals):  # a leaver can't win by a lead
            self.account.append(_("That is a lead of 11 fans or more."))
            self._end()
            return
        for entrant in entrants:
            state.players[entrant].round += 1
            if state.players[entrant].round != FINAL:
                self._open_the_draft(entrant)
        if all(player.round == FINAL for player in state.players):
            self._end_the_rounds()

    def _open_the_draft(self, entrant: int) -> None:
        player = self.state.players[entrant]
        player.task = Task.READY if player.is_robot else Task.OPTION
        self.account += Draft(self.state, entrant).carry_on(self.chance)

    def _end_the_rounds(self) -> None:
        state = self.state
        totals = ", ".join(
            f"{state.players[e].name} {state.players[e].winnings.total}" for e in state.best_first()
        )
        self.account.append(_("Fans after seven rounds: %s.") % totals)
        if state.seats <= 2 or len(state.best_first()) < 2:
            self._end()
            return
        state.choose_finalists(self.chance)
        first, second = (state.players[entrant].name for entrant in state.finalists)
        self.account.append(
            _("The final: %(first)s against %(second)s.") % {"first": first, "second": second}
        )
        for entrant in state.finalists:
            self._open_the_draft(entrant)

    def _end(self) -> None:
        self.state.over = True
        if (winner := self.state.winner) is not None:
            self.account.append(_("%s wins the Beach Cup.") % self.state.players[winner].name)
