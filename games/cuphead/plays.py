"""Choices while the clock is stopped: Wallop cards, abilities and revivals.

Resolution pauses for a player only if one of their choices would be lost, or worth less, by waiting.
"""

from collections.abc import Iterator
from enum import IntEnum

from common.text import gettext as _
from games.core.game import Action
from games.cuphead.effects import MOST_PARRIES, Deed, Effect
from games.cuphead.powers import Powers, applies, face_supplied, has_room_to_shoot, supplied
from games.cuphead.spaces import read
from games.cuphead.state import Player, Stage, State
from games.cuphead.wording import effect_text

MOST_PLAYS = 40  # by one player in a round, since a pack's cards could go on drawing each other
_SOLO_HEALTH_COST = 2


class Need(IntEnum):
    USELESS = 0
    CAN_WAIT = 1
    NOW = 2


def actions(state: State, seat: int) -> list[Action]:
    player = state.players[seat]
    plays = [*_revivals(state, player), *_plays(state, seat)]
    if state.stage is Stage.BETWEEN:
        if state.is_solo and player.parries >= _SOLO_HEALTH_COST and player.health < player.full_health:
            plays.append({"label": _("Spend 2 Parry tokens on 1 Health"), "recover": True})
        return [{"label": _("Ready"), "ready": True}, *plays]
    if not any(play["urgent"] for play in plays):
        return []
    return [*plays, {"label": _("Revive nobody") if state.fallen else _("Carry on"), "done": True}]


def apply(powers: Powers, player: Player, action: Action) -> None:
    state = powers.state
    if "recover" in action:
        player.parries -= _SOLO_HEALTH_COST
        powers.heal(player, 1)
    elif "revive" in action:
        fallen = state.players[action["revive"]]
        player.parries -= 1
        fallen.health, fallen.round.revived = 1, True
        powers.tell(_("%(name)s revives %(fallen)s."), player, fallen=fallen.name)
    else:
        _play(powers, player, action)
    if state.stage is not Stage.BETWEEN:
        state.ask_again()  # this may have changed what the others want to do


def _play(powers: Powers, player: Player, action: Action) -> None:
    state, target = powers.state, powers.state.players[action["for"]]
    message = (
        _("%(name)s uses %(card)s.") if target is player else _("%(name)s uses %(card)s for %(target)s.")
    )
    player.round.plays += 1
    if "wallop" in action:
        card = state.pack.wallops[action["wallop"]]
        powers.tell(message, player, card=card.name, target=target.name)
        player.wallops.remove(action["wallop"])
        powers.carry_out(player, card.effect, target)
        state.wallop_pile.discard([action["wallop"]])
    else:
        power = player.powers[action["power"]]
        powers.tell(message, player, card=power.source, target=target.name)
        powers.use(player, power, target)
    if state.stage is Stage.AFTERMATH:
        powers.land_shot(target)


def _revivals(state: State, player: Player) -> Iterator[Action]:
    for seat in state.fallen if player.parries > player.new_parries else ():
        yield {"label": _("Revive %s") % state.players[seat].name, "revive": seat, "urgent": True}


def _at_hand(state: State, player: Player) -> Iterator[tuple[str, int, str, Effect]]:
    """The Wallop cards and abilities that could be used, each with its key and number in an action."""
    if player.round.plays >= MOST_PLAYS:
        return
    for card in sorted(player.wallops):
        if applies(state, player, (wallop := state.pack.wallops[card]).effect):
            yield "wallop", card, wallop.name, wallop.effect
    for number, power in enumerate(player.powers):
        affordable = power.effect.when == "activated" and power.effect.cost <= player.parries
        if affordable and not power.spent and applies(state, player, power.effect):
            yield "power", number, power.source, power.effect


def _plays(state: State, seat: int) -> Iterator[Action]:
    player = state.players[seat]
    for key, number, name, effect in {held[:2]: held for held in _at_hand(state, player)}.values():
        for other, target in enumerate(state.players):
            needs = [_need_in_a_space(state, target, deed) for deed in effect.deeds if face_supplied(deed)]
            needs += [_own_need(state, player, deed) for deed in effect.deeds if other == seat]
            if need := max(needs, default=Need.USELESS):
                label = _("%(card)s. %(text)s") if other == seat else _("%(card)s, for %(name)s. %(text)s")
                label %= {"card": name, "name": target.name, "text": effect_text(effect)}
                yield {"label": label, key: number, "for": other, "urgent": need is Need.NOW}


def _need_in_a_space(state: State, target: Player, deed: Deed) -> Need:
    if dice := supplied(state, target, deed):
        # Half a dodge is no use, unless the party holds the other half too.
        held = [
            face_supplied(other)
            for holder in state.players
            for *_which, effect in _at_hand(state, holder)
            for other in effect.deeds
        ]
        held.remove(face_supplied(deed))
        missing = read(state.attack.icons, dice, target.aliases).missing
        return Need.NOW if set(missing) <= set(held) else Need.USELESS
    can_shoot = deed.do == "shoot" and state.boss_health > 0 and has_room_to_shoot(state, target)
    return _need(can_shoot, now=state.stage is Stage.AFTERMATH)


def _own_need(state: State, player: Player, deed: Deed) -> Need:
    incoming, aftermath = state.stage is Stage.INCOMING, state.stage is Stage.AFTERMATH
    last_chance = aftermath and state.is_knockout
    exposed = incoming and player.is_fighting and not player.blocks and not state.attack.wallop
    threatened = exposed and bool(state.reading(player).missing)
    falling = threatened and player.health == 1
    match deed.do:
        case "heal":
            return _need(0 < player.health < player.full_health, now=falling or last_chance)
        case "gain-parry":
            could_pay = any(power.effect.cost > player.parries for power in player.powers)
            rescues = (falling and state.is_solo) or (threatened and could_pay) or bool(state.fallen)
            return _need(player.is_fighting and player.parries < MOST_PARRIES, now=rescues or last_chance)
        case "remove-time":
            return _need(state.time_tokens > 0, now=last_chance)
        case "draw-wallop":
            cards_left = bool(state.wallop_pile.cards or state.wallop_pile.discards)
            return _need(player.is_fighting and cards_left, now=threatened or last_chance)
        case "prevent":
            return _need(threatened, now=True)
        case "treat":
            return _need(_would_help(state, player, deed), now=incoming)
        case "damage-boss":
            return _need(state.boss_health > 0, now=aftermath and deed.amount >= state.boss_health)
    return Need.USELESS


def _would_help(state: State, player: Player, treat: Deed) -> bool:
    assert treat.face
    assert treat.counts_as
    alias = treat.face, treat.counts_as
    if state.stage is Stage.INCOMING and player.is_fighting:
        after = read(state.attack.icons, state.spaces(player).dice, (*player.aliases, alias))
        return after.merit > state.reading(player).merit
    return state.stage is Stage.BETWEEN and alias not in player.aliases


def _need(useful: bool, *, now: bool) -> Need:
    if not useful:
        return Need.USELESS
    return Need.NOW if now else Need.CAN_WAIT
