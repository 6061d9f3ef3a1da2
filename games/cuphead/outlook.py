"""What a player's equipment and the Boss's rules make of the cards on the table, before they strike."""

from typing import Any

from games.cuphead.effects import Effect, Trigger
from games.cuphead.powers import holds, shot_damage
from games.cuphead.spaces import read
from games.cuphead.state import Player, State


def outlook(state: State, player: Player) -> dict[str, Any]:
    shots, landed = [], 0
    for position, spaces in enumerate(player.round.spaces):
        shots.append(_shots(state, player, position, landed))
        reading = read(state.attacks[position].icons, spaces.dice, player.aliases)
        landed += bool(reading.shot and not reading.missing)
    return {"shots": shots, "counts_as": [list(alias) for alias in player.aliases]}


def _shots(state: State, player: Player, position: int, landed: int) -> dict[str, int]:
    """The damage from dodging this card with a regular shot, an EX shot, or no shoot die."""
    if len(state.attacks[position].icons) > 1:
        return {"regular": 0, "ex": 0, "unarmed": 0}

    def due(when: Trigger) -> list[Effect]:
        effects = [power.effect for power in player.powers if power.effect.when == when and not power.spent]
        return [effect for effect in effects if holds(state, effect, position, landed)]

    regular = shot_damage(due("shot"))
    is_free = any(effect.does("shoot") for effect in due("dodge"))
    return {"regular": regular, "ex": shot_damage(due("ex-shot")), "unarmed": regular if is_free else 0}
