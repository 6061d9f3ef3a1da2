"""Plays a match from the bag. It needs no cards: a squad holds all that its Champions come to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from common.chance import Chance
from games.golden_cup.pack import DIE_FACES, SLOTS

BREAK_TOKENS = 4


class Slot(NamedTuple):
    dice: int = 1
    base: bool = False  # the printed Champion, whose every shot costs 1 Fame
    sure: bool = False  # it scores with no roll
    champion: str = ""


@dataclass(frozen=True, slots=True)
class Squad:
    name: str
    tokens: Sequence[int]
    slots: Sequence[Slot] = (Slot(),) * SLOTS
    attack: int = 0  # added to each of its Attacks
    opposing_attack: int = 0  # added to each of the opponent's
    defense_per_token: int = 0
    defense_per_attack: int = 0


class Shot(NamedTuple):
    slot: int  # from 0
    rolled: tuple[int, ...]
    scored: bool


class Drawn(NamedTuple):
    side: int | None = None  # None for a Break token
    token: int = 0
    defenders: int = 0  # how many Defense tokens counted against it
    value: int = 0
    shot: Shot | None = None  # None if it was blocked


class Pitch(NamedTuple):
    length: int
    faces: Sequence[Sequence[int]]
    spend_defense_on_miss: bool = False

    def spends_defense(self, shot: Shot | None) -> bool:
        return shot is None or shot.scored or self.spend_defense_on_miss


def play_match(squads: Sequence[Squad], pitch: Pitch, chance: Chance) -> list[Drawn]:
    bag = [Drawn(side, token) for side, squad in enumerate(squads) for token in sorted(squad.tokens)]
    return resolve(chance.shuffled(bag + [Drawn()] * BREAK_TOKENS)[: pitch.length], squads, pitch, chance)


def resolve(tokens: Iterable[Drawn], squads: Sequence[Squad], pitch: Pitch, chance: Chance) -> list[Drawn]:
    """The tokens come in the order in which they left the bag."""
    waiting: tuple[list[int], list[int]] = ([], [])
    played = []
    for drawn in tokens:
        if drawn.side is not None and drawn.token < 0:
            waiting[drawn.side].append(-drawn.token)
        elif drawn.side is not None:
            attacker, defender, defense = squads[drawn.side], squads[1 - drawn.side], waiting[1 - drawn.side]
            value = drawn.token + attacker.attack + defender.opposing_attack - _strength(defense, defender)
            shot = _shoot(attacker, min(value, SLOTS) - 1, pitch, chance) if value > 0 else None
            drawn = Drawn(drawn.side, drawn.token, len(defense), value, shot)
            if pitch.spends_defense(shot):
                defense.clear()
        played.append(drawn)
    return played


def _strength(defense: Sequence[int], squad: Squad) -> int:
    bonus = squad.defense_per_token * len(defense) + squad.defense_per_attack
    return max(0, sum(defense) + bonus) if defense else 0


def _shoot(squad: Squad, slot: int, pitch: Pitch, chance: Chance) -> Shot:
    shooter = squad.slots[slot]
    rolled = () if shooter.sure else tuple(chance.below(DIE_FACES) + 1 for _die in range(shooter.dice))
    return Shot(slot, rolled, shooter.sure or any(face in pitch.faces[slot] for face in rolled))


def goals_in(played: Iterable[Drawn]) -> tuple[int, int]:
    scorers = [drawn.side for drawn in played if drawn.shot and drawn.shot.scored]
    return scorers.count(0), scorers.count(1)


def base_shots(played: Iterable[Drawn], side: int, squad: Squad) -> int:
    return sum(squad.slots[drawn.shot.slot].base for drawn in played if drawn.side == side and drawn.shot)


def shoot_out(squads: Sequence[Squad], first: Literal[0, 1], pitch: Pitch, chance: Chance) -> list[Drawn]:
    """Return the kicks. Where neither side can miss, a die decides, and its winner takes the only one."""
    if all(slot.sure for squad in squads for slot in squad.slots):
        return [Drawn(chance.below(2), shot=Shot(SLOTS - 1, (), scored=True))]
    kicks: list[Drawn] = []
    while len(set(goals_in(kicks))) == 1:
        slot = SLOTS - 1 - len(kicks) // 2 % SLOTS
        kicks += [Drawn(side, shot=_shoot(squads[side], slot, pitch, chance)) for side in (first, 1 - first)]
    return kicks
