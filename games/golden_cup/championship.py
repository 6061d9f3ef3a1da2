"""What happens between the players: the deal, the matches, the scoring and the final."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from common.chance import Chance
from common.text import gettext as _
from games.core.circuit import Fixture, deal_tiles, seats_for
from games.core.game import MatchResult, SideResult, Step
from games.core.piles import Pile
from games.golden_cup import turns
from games.golden_cup.account import account_of, account_of_kicks
from games.golden_cup.automa import SOLO_LEVELS, deal_track, team_in
from games.golden_cup.coach import Coach
from games.golden_cup.effects import LEVELS, Effect
from games.golden_cup.fame import is_won_outright
from games.golden_cup.match import Drawn, Pitch, goals_in, play_match, shoot_out
from games.golden_cup.options import GoldenCupOptions
from games.golden_cup.pack import ROUNDS, GoldenCupPack
from games.golden_cup.state import FINAL, STARTING_COINS, DrawnFinal, Player, State, Task


def deal(options: GoldenCupOptions, pack: GoldenCupPack, names: Sequence[str], chance: Chance) -> State:
    numbered = list(enumerate(pack.champions))
    state = State(
        pack=pack,
        options=options,
        players=[Player(name, coins=STARTING_COINS) for name in names],
        tiles=options.tiles or deal_tiles(seats_for(len(names)), chance),
        decks={deck: Pile([number for number, card in numbered if card.deck == deck]) for deck in LEVELS},
        automa_track=deal_track(pack, len(names), options.difficulty, chance) if len(names) % 2 else [],
    )
    supporters = Pile(list(range(len(pack.supporters))))
    for player in state.players:
        player.supporters = supporters.draw(2, chance)
        Coach(state, player, []).refill_hand(chance)
    if state.automa_track:
        scout = SOLO_LEVELS[options.difficulty].scout if len(names) == 1 else LEVELS[0]
        tokens = team_in(1, state.automa_track)
        state.players.append(
            Player(_("Automa"), is_automa=True, task=Task.BOUGHT, tokens=tokens, scout=scout)
        )
    return state


def next_match(state: State) -> Fixture | None:
    ready = (
        fixture
        for fixture in state.fixtures
        if fixture.round == state.round
        and all(state.players[side].task is Task.READY for side in fixture.sides)
    )
    return next(ready, None)


@dataclass
class Championship:
    state: State
    chance: Chance
    account: list[str] = field(default_factory=list)

    def coach(self, entrant: int) -> Coach:
        return Coach(self.state, self.state.players[entrant], self.account)

    def carry_on(self) -> None:
        """Moves everyone on, if the last of them has finished."""
        state = self.state
        tasks = {None if player.owed else player.task for player in state.players}
        if tasks == {Task.BOUGHT}:
            self._arrange(range(len(state.players)))
        elif tasks == {Task.PLAYED} and state.round < ROUNDS:
            self._set_up_a_round()
        elif tasks == {Task.PLAYED} and state.round == ROUNDS:
            self._end_the_rounds()

    def _arrange(self, entrants: Sequence[int]) -> None:
        for entrant in entrants:
            player = self.state.players[entrant]
            player.slots, player.task = [], Task.READY if player.is_automa else Task.ARRANGING
            turns.carry_on(self.coach(entrant), self.chance)

    def _set_up_a_round(self) -> None:
        state = self.state
        state.round += 1
        self.account.append(_("Round %d begins.") % state.round)
        for entrant, player in enumerate(state.players):
            player.slots = []
            if player.is_automa:
                player.task, player.tokens = Task.BOUGHT, team_in(state.round, state.automa_track)
            else:
                player.task = Task.SETUP
                turns.carry_on(self.coach(entrant), self.chance)
        self.carry_on()  # in case nobody has a coin

    # Matches

    def play(self, fixture: Fixture) -> None:
        state, coaches = self.state, [self.coach(side) for side in fixture.sides]
        squads = [coach.squad() for coach in coaches]
        length = state.pack.field_lengths[min(state.round, ROUNDS) - 1]
        pitch = Pitch(length, state.pack.slot_faces, state.options.spend_defense_on_miss)
        for coach in coaches:
            coach.player.task = Task.PLAYED
        if drawn := state.drawn_final:
            kicks = shoot_out(squads, 0, pitch, self.chance)  # the first side has the higher total
            told = drawn.account + account_of_kicks(kicks, squads, pitch)
            self._end_the_final(fixture, (drawn.goals,) * 2, told, goals_in(kicks))
            return
        played = play_match(squads, pitch, self.chance)
        goals, told = goals_in(played), account_of(played, squads, pitch, fame_counts=state.round != FINAL)
        self.account.append(f"{squads[0].name} {goals[0]}–{goals[1]} {squads[1].name}.")
        if state.round != FINAL:
            sides = [self._score(fixture.sides[side], side, played) for side in (0, 1)]
            state.results.append(MatchResult(fixture.number, tuple(sides), told))
        elif goals[0] == goals[1]:
            state.drawn_final = DrawnFinal(goals[0], told)
            self.account.append(_("The final goes to penalties."))
            self._arrange(fixture.sides)
        else:
            self._end_the_final(fixture, goals, told)

    def _score(self, entrant: int, side: int, played: Sequence[Drawn]) -> SideResult:
        coach, goals = self.coach(entrant), goals_in(played)
        player, own, other = coach.player, goals[side], goals[1 - side]
        if entrant not in self.state.ranked:
            return SideResult(entrant, own)
        before = player.fame.total
        for drawn in played if not player.is_automa else ():
            self._react(coach, side, drawn)
        coach.during_a_match(
            coach.triggered(
                "you-win" if own > other else "you-lose" if own < other else "you-draw", player.slots
            )
        )
        details = {"scout": player.scout, "fame": player.fame.total - before}
        player.fame.add_result(self.state.round, player.scout, own, other)
        coach.settle()
        return SideResult(entrant, own, details=details)

    def _react(self, coach: Coach, side: int, drawn: Drawn) -> None:
        slotted = coach.player.slots
        if drawn.token <= 0:
            return
        if drawn.side != side:
            coach.during_a_match(coach.triggered("opponent-attacks", slotted))
            coach.during_a_match(coach.triggered("you-defend", slotted) if drawn.defenders else ())
            return
        coach.during_a_match(coach.triggered("you-attack", slotted))
        if shot := drawn.shot:
            shooter = coach.player.in_slots[shot.slot]
            if shooter is None:
                coach.player.fame.add(self.state.round, _("Shot from an empty slot"), -1)
            coach.during_a_match(coach.triggered("shoots", [shooter]))
            coach.during_a_match(coach.triggered("scores" if shot.scored else "misses", [shooter]))
            coach.during_a_match(coach.triggered("you-score", slotted) if shot.scored else ())

    # The end

    def _end_the_rounds(self) -> None:
        state = self.state
        state.round = FINAL
        for seat in range(state.seats):
            self._add_the_end_game_items(self.coach(seat))
        totals = {entrant: state.players[entrant].fame.total for entrant in state.ranked}
        listed = ", ".join(f"{state.players[entrant].name} {total}" for entrant, total in totals.items())
        self.account.append(_("Fame after six rounds: %s.") % listed)
        if len(state.best_first()) < 2:
            state.over = True
            return
        if is_won_outright(state.seats, totals.values()):
            state.over = True
            self.account.append(
                _("%s leads by 6 or more, and wins with no final.")
                % state.players[state.best_first()[0]].name
            )
            return
        state.choose_finalists(self.chance)
        first, second = (state.players[entrant].name for entrant in state.finalists)
        self.account.append(
            _("The final: %(first)s against %(second)s.") % {"first": first, "second": second}
        )
        self._arrange(state.finalists)

    def _add_the_end_game_items(self, coach: Coach) -> None:
        player, pack = coach.player, self.state.pack

        def worth(effect: Effect) -> int:
            return self.state.times(player, effect) * sum(deed.amount for deed in effect.deeds)

        for card in self.state.team_of(player):
            player.fame.add(None, card.name, sum(worth(e) for e in card.effects if e.when == "end"))
        player.coins = coach.income()
        player.fame.add(
            None, _("%d coins on the finance track") % player.coins, pack.finance_fame[player.coins]
        )
        supporter = pack.supporters[player.supporters[0]]
        player.fame.add(None, _("Supporter: %s") % supporter.name, worth(supporter.effect))

    def _end_the_final(
        self, fixture: Fixture, goals: Sequence[int], told: list[Step], kicks: Sequence[int] | None = None
    ) -> None:
        state, deciding = self.state, kicks or goals
        sides = (
            SideResult(fixture.sides[side], goals[side], kicks[side] if kicks else None) for side in (0, 1)
        )
        state.results.append(MatchResult(fixture.number, tuple(sides), told))
        state.finalists, state.over = list(fixture.sides[:: 1 if deciding[0] > deciding[1] else -1]), True
        self.account.append(_("%s wins the Golden Cup.") % state.players[state.finalists[0]].name)
