"""The moves that are nobody's choice: revealing, ending the clock, resolving and changing phase."""

from common.text import gettext as _
from games.core.game import Step
from games.core.piles import Pile
from games.cuphead import plays, preparation, rolling
from games.cuphead.effects import MOST_PARRIES, Span, Trigger
from games.cuphead.powers import Powers
from games.cuphead.spaces import Spaces
from games.cuphead.state import RESOLVING, Player, Stage, State, Tally
from games.cuphead.wording import attack_text

MOST_ROUNDS = 100  # in a phase, since a pack could let neither side hurt the other
_USUAL_ATTACKS = 3


def is_paused(state: State) -> bool:
    return any(not p.done and plays.actions(state, seat) for seat, p in enumerate(state.players))


class Referee:
    def __init__(self, powers: Powers) -> None:
        self.powers, self.state, self.chance = powers, powers.state, powers.chance

    def move(self) -> None:
        state = self.state
        match state.stage:
            case Stage.PREPARING:
                preparation.kit_out(state)
                self._start_phase("battle-start", "phase-start")
            case Stage.BETWEEN:
                self._start_round()
            case Stage.ROLLING:
                state.stage = Stage.ASSIGNING
                if not any(not player.done and rolling.actions(state, player) for player in state.players):
                    self._turn_to(0)
            case Stage.ASSIGNING:
                self._turn_to(0)
        while state.stage in RESOLVING and not is_paused(state):
            if state.stage is Stage.INCOMING:
                self._strike()
            else:
                self._finish_card()

    def _start_phase(self, *triggers: Trigger) -> None:
        state, attacks = self.state, self.state.phase.attacks
        state.boss_health, state.rounds_in_phase = state.boss_full_health, 0
        state.attack_pile = Pile(
            [card for card, attack in enumerate(attacks) for _copy in range(attack.copies)]
        )
        state.enter(Stage.BETWEEN)
        about = {"boss": state.boss.name, "number": state.phase_number, "health": state.boss_health}
        state.told.append(_("%(boss)s begins phase %(number)d on %(health)d Health.") % about)
        self._fire(*triggers)

    def _fire(self, *triggers: Trigger) -> None:
        for trigger in triggers:
            for player in self.state.players:
                self.powers.fire(player, trigger)

    def _start_round(self) -> None:
        state = self.state
        if state.boss_health:
            self._fire("round-start")
        if not state.boss_health:  # an effect has finished the phase with no card on the table
            self._clear_round()
            self._end_phase()
            return
        state.round += 1
        state.rounds_in_phase += 1
        for _card in range(_USUAL_ATTACKS):
            self._reveal()
        if any(attack.wallop for attack in state.attacks):
            self._reveal()
        for player in state.players:
            player.round.spaces = [Spaces() for _card in state.revealed]
        state.enter(Stage.ROLLING)
        about = {"number": state.round, "cards": "; ".join(map(attack_text, state.attacks))}
        state.told.append(_("Round %(number)d: %(cards)s.") % about)

    def _reveal(self) -> None:
        state = self.state
        if not state.attack_pile.cards:
            state.time_tokens += 1
            state.told.append(_("The Attack pile has run out, so the party takes a Time token."))
        state.revealed += state.attack_pile.draw(1, self.chance)

    def _turn_to(self, position: int) -> None:
        self.state.position = position
        self.state.enter(Stage.INCOMING)

    def _strike(self) -> None:
        state, powers, attack = self.state, self.powers, self.state.attack
        held = [player.parries for player in state.players]
        fighting = [player for player in state.players if player.is_fighting]
        dodgers = [player for player in fighting if not state.reading(player).missing]
        struck = [player for player in fighting if state.reading(player).missing and not attack.wallop]
        for player in dodgers:
            powers.fire(player, "dodge")
        for player in struck:
            self._hit(player)
        for player in dodgers:
            powers.land_shot(player)
        for player in dodgers:
            powers.gain_parries(player, int(attack.parry))
            powers.draw_wallops(player, int(attack.wallop))
        for player, before in zip(state.players, held, strict=True):
            player.new_parries = max(0, player.parries - before)
        state.enter(Stage.AFTERMATH)

    def _hit(self, player: Player) -> None:
        powers, card = self.powers, self.state.position + 1
        powers.fire(player, "hit", blocking=True)
        if player.blocks:
            player.blocks -= 1
            powers.tell(_("%(name)s blocks card %(card)d."), player, card=card)
            return
        player.health -= 1
        player.round.hits += 1
        powers.tell(_("Card %(card)d hits %(name)s."), player, card=card)
        powers.fire(player, "hit", blocking=False)
        if player.health:
            return
        if self.state.is_solo and player.parries == MOST_PARRIES:
            player.health, player.round.revived = 1, True
            powers.tell(_("%(name)s gives up 3 Parry tokens to stay in the fight."), player)
        else:
            powers.tell(_("%(name)s is down."), player)
        player.parries = 0

    def _finish_card(self) -> None:
        state = self.state
        could_revive = any(player.health and player.parries > player.new_parries for player in state.players)
        for player in state.players:
            player.new_parries = 0
        rescued = state.is_solo and state.players[0].round.revived
        if state.boss_health and not (state.fallen or rescued) and state.position + 1 < len(state.revealed):
            self._turn_to(state.position + 1)
            return
        self._sum_up_round()
        self._clear_round()
        if state.fallen:
            self._lose(self._defeat(could_revive=could_revive))
        elif not state.boss_health:
            self._end_phase()
        elif state.rounds_in_phase >= MOST_ROUNDS:
            self._lose(_("After %d rounds of one phase, the battle is lost.") % MOST_ROUNDS)
        else:
            state.enter(Stage.BETWEEN)

    def _defeat(self, *, could_revive: bool) -> str:
        """Return who fell, and why they stayed down."""
        state = self.state
        if state.is_solo:
            why = _("Alone, it takes 3 Parry tokens to be revived, and there were too few.")
        elif len(state.fallen) == len(state.players):
            why = _("Nobody was left standing to revive anyone.")
        elif could_revive:
            why = _("A Parry token could have paid for a revival, but was kept.")
        else:
            why = _("A revival costs a teammate’s Parry token from before that card, and none was left.")
        fell = (_("%s fell, with no Health left.") % state.players[seat].name for seat in state.fallen)
        return " ".join([*fell, why, _("%s wins the battle.") % state.boss.name])

    def _sum_up_round(self) -> None:
        state = self.state
        about = {"phase": state.phase.name, "damage": state.damage, "left": state.boss_health}
        sentences = [_("%(phase)s: %(damage)d damage, %(left)d to go.") % about]
        for player in state.players:
            if player.round.hits:
                revived = player.round.revived
                message = _("%(name)s is revived.") if revived else _("%(name)s loses %(hits)d Health.")
                sentences.append(message % {"name": player.name, "hits": player.round.hits})
        state.account.append(Step(side=None, piece=str(state.round), text=" ".join(sentences)))

    def _clear_round(self) -> None:
        state = self.state
        state.attack_pile.discard(state.revealed)
        state.revealed, state.position, state.damage = [], 0, 0
        for player in state.players:
            player.round = Tally()
        self._expire("round")

    def _expire(self, span: Span) -> None:
        for player in self.state.players:
            player.treats = [alias for alias in player.treats if alias.lasts != span]
            for power in player.powers:
                power.spent &= power.effect.once_per != span

    def _end_phase(self) -> None:
        state = self.state
        if state.is_knockout:
            state.enter(Stage.WON)
            record = state.record()
            about = {"score": record.score, "grade": record.grade}
            self._close(
                Step(side=0, piece="★", text=_("Knockout! Score %(score)d, grade %(grade)s.") % about)
            )
        else:
            self._expire("phase")
            state.phase_number += 1
            self._start_phase("phase-start")

    def _lose(self, reason: str) -> None:
        self.state.enter(Stage.LOST)
        for player in self.state.players:
            self.state.wallop_pile.discard(player.wallops)
            player.wallops, player.parries = [], 0
        self._close(Step(side=None, piece="×", text=reason))

    def _close(self, step: Step) -> None:
        self.state.account.append(step)
        self.state.told.append(step["text"])
