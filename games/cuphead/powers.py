"""Carries out effects, for equipment, Bosses and Wallop cards alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from common.chance import Chance
from common.text import gettext as _
from games.cuphead.effects import MOST_PARRIES, Deed, Effect, Span, Trigger
from games.cuphead.pack import SHOOT
from games.cuphead.spaces import Dice, with_icon
from games.cuphead.state import RESOLVING, Alias, Player, Power, Stage, State

_LASTS: dict[Trigger, Span] = {"battle-start": "battle", "phase-start": "phase"}


def applies(state: State, player: Player, effect: Effect) -> bool:
    return holds(state, effect, state.position if state.stage in RESOLVING else None, player.round.shots)


def holds(state: State, effect: Effect, position: int | None, shots: int) -> bool:
    """Whether its condition is met on the Attack card at this position, after so many shots."""
    if (asked := effect.provided) is None:
        return True
    if asked.timer not in (None, state.timer) or shots < asked.shots:
        return False
    if position is None or not asked.needs_a_card:
        return not asked.needs_a_card
    icons = state.attacks[position].icons
    return (
        asked.icon in (None, *icons)
        and asked.icons in (None, len(icons))
        and asked.position in (None, position + 1)
    )


def shot_damage(effects: Iterable[Effect]) -> int:
    deeds = [deed for effect in effects for deed in effect.deeds]
    base = [1, *(deed.amount for deed in deeds if deed.do == "set-damage")][-1]
    return max(0, base + sum(deed.amount for deed in deeds if deed.do == "add-damage"))


def face_supplied(deed: Deed) -> str | None:
    return SHOOT if deed.do == "shoot" else deed.face if deed.do == "supply" else None


def supplied(state: State, player: Player, deed: Deed) -> Dice | None:
    """The player's dice on the incoming card, if this deed gives them an icon that they lack."""
    if state.stage is not Stage.INCOMING or not player.is_fighting or not (face := face_supplied(deed)):
        return None
    return with_icon(state.attack.icons, state.spaces(player).dice, player.aliases, face)


def has_room_to_shoot(state: State, player: Player) -> bool:
    if state.stage not in RESOLVING or not player.is_fighting:
        return False
    spaces = state.spaces(player)
    return len(spaces.dice) == 1 and not spaces.extra_shot and not state.reading(player).missing


@dataclass
class Powers:
    state: State
    chance: Chance
    _passing_on_a_parry: bool = False

    def tell(self, message: str, player: Player, **about: object) -> None:
        self.state.told.append(message % {"name": player.name, **about})

    def fire(self, player: Player, when: Trigger, *, blocking: bool | None = None) -> None:
        """A hit asks first for the effects that block it, and then for the rest."""
        for power in self._due(player, when):
            if blocking and player.blocks:
                return
            if blocking in (None, power.effect.does("prevent")):
                self.tell(_("%(source)s takes effect for %(name)s."), player, source=power.source)
                self.use(player, power)

    def use(self, player: Player, power: Power, target: Player | None = None) -> None:
        power.spent = bool(power.effect.once_per)
        player.parries -= power.effect.cost
        player.new_parries = max(0, player.new_parries - power.effect.cost)
        self.carry_out(player, power.effect, target or player)

    def carry_out(self, player: Player, effect: Effect, target: Player) -> None:
        """`target` is whose spaces get an icon or a shot. All else goes to the player."""
        state = self.state
        for deed in effect.deeds:
            match deed.do:
                case "supply" | "shoot":
                    self._fill_a_space(target, deed)
                case "heal":
                    self.heal(player, deed.amount)
                case "gain-parry":
                    self.gain_parries(player, deed.amount)
                case "draw-wallop":
                    self.draw_wallops(player, deed.amount)
                case "remove-time":
                    state.time_tokens = max(0, state.time_tokens - deed.amount)
                case "lose-parry":
                    self._lose_parries(player, deed.amount)
                case "discard-wallop":
                    self._discard_wallops(player, deed.amount)
                case "add-time":
                    state.time_tokens += deed.amount
                    self.tell(
                        _("The party's Time tokens rise to %(count)d."), player, count=state.time_tokens
                    )
                case "max-health":
                    player.full_health = max(1, player.full_health + deed.amount)
                    player.health = player.full_health
                case "prevent":
                    player.blocks += deed.amount
                case "treat":
                    assert deed.face
                    assert deed.counts_as
                    player.treats.append(Alias(deed.face, deed.counts_as, _LASTS.get(effect.when, "round")))
                case "damage-boss":
                    self._damage_boss(deed.amount)
                case "heal-boss" if state.boss_health:
                    state.boss_health = min(state.boss_full_health, state.boss_health + deed.amount)

    def heal(self, player: Player, amount: int) -> None:
        if 0 < player.health < player.full_health:
            player.health = min(player.full_health, player.health + amount)
            self.tell(_("%(name)s is back on %(health)d Health."), player, health=player.health)

    def gain_parries(self, player: Player, amount: int) -> None:
        for _token in range(amount):
            if not player.is_fighting or player.parries == MOST_PARRIES:
                return
            player.parries += 1
            self.tell(_("%(name)s gains a Parry token."), player)
            if not self._passing_on_a_parry:  # or an effect that gives a token would set itself off
                self._passing_on_a_parry = True
                self.fire(player, "parry-gained")
                self._passing_on_a_parry = False

    def draw_wallops(self, player: Player, amount: int) -> None:
        for card in self.state.wallop_pile.draw(amount if player.is_fighting else 0, self.chance):
            player.wallops.append(card)
            self.tell(_("%(name)s draws %(card)s."), player, card=self.state.pack.wallops[card].name)

    def land_shot(self, player: Player) -> None:
        """On the card being resolved, if the player has one that hasn't landed yet."""
        spaces, reading = self.state.spaces(player), self.state.reading(player)
        if (
            spaces.landed
            or reading.missing
            or not player.is_fighting
            or not (reading.shot or spaces.extra_shot)
        ):
            return
        powers = list(self._due(player, "ex-shot" if reading.shot and reading.shot.ex else "shot"))
        damage = shot_damage(power.effect for power in powers)
        spaces.landed = True
        player.round.shots += 1
        self.tell(_("%(name)s shoots for %(damage)d."), player, damage=damage)
        self._damage_boss(damage)
        for power in powers:
            self.use(player, power)

    def _due(self, player: Player, when: Trigger) -> Iterator[Power]:
        for power in player.powers:
            if power.effect.when == when and not power.spent and applies(self.state, player, power.effect):
                yield power

    def _fill_a_space(self, player: Player, deed: Deed) -> None:
        if dice := supplied(self.state, player, deed):
            self.state.spaces(player).dice = dice
        elif deed.do == "shoot" and has_room_to_shoot(self.state, player):
            self.state.spaces(player).extra_shot = True

    def _lose_parries(self, player: Player, amount: int) -> None:
        for _token in range(min(amount, player.parries)):
            player.parries -= 1
            self.tell(_("%(name)s loses a Parry token."), player)
        player.new_parries = min(player.new_parries, player.parries)

    def _discard_wallops(self, player: Player, amount: int) -> None:
        for card in player.wallops[:amount]:
            player.wallops.remove(card)
            self.state.wallop_pile.discard([card])
            self.tell(_("%(name)s loses %(card)s."), player, card=self.state.pack.wallops[card].name)

    def _damage_boss(self, amount: int) -> None:
        self.state.damage += amount
        self.state.boss_health = max(0, self.state.boss_health - amount)
