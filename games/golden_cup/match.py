"""Plays a match from the bag. It needs no cards: a squad holds all that its Champions come to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

from games.core.chance import Chance
from games.core.game import Step
from games.core.text import gettext as _
from games.golden_cup.pack import DIE_FACES, SLOTS
from games.golden_cup.tokens import token_name
from games.golden_cup.wording import slot_name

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
            drawn = drawn._replace(defenders=len(defense), value=value, shot=shot)
            if shot is None or shot.scored or pitch.spend_defense_on_miss:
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


class ShootOut(NamedTuple):
    goals: tuple[int, int]
    account: list[Step]


def shoot_out(squads: Sequence[Squad], first: Literal[0, 1], pitch: Pitch, chance: Chance) -> ShootOut:
    if all(slot.sure for squad in squads for slot in squad.slots):
        winner = chance.below(2)
        text = _("Neither side can miss a penalty. %s wins the die roll.") % squads[winner].name
        return ShootOut((1 - winner, winner), [Step(side=winner, piece=_("Pen"), text=text)])
    goals, account = [0, 0], []
    for kick in count():
        for side in (first, 1 - first):
            shot = _shoot(squads[side], SLOTS - 1 - kick % SLOTS, pitch, chance)
            goals[side] += shot.scored
            text = _("Penalty for %s.") % squads[side].name + " " + _told(shot, squads[side], goals)
            account.append(Step(side=side, piece=_("Pen"), text=text))
        if goals[0] != goals[1]:
            break
    return ShootOut((goals[0], goals[1]), account)


def account_of(played: Sequence[Drawn], squads: Sequence[Squad], *, fame_counts: bool = True) -> list[Step]:
    steps = []
    for number, drawn in enumerate(played, 1):
        if drawn.side is None:
            steps.append(Step(side=None, piece="–", text=_("Break.")))
            continue
        squad = squads[drawn.side]
        text = f"{squad.name}: {token_name(drawn.token)}"
        if drawn.token > 0 and drawn.value != drawn.token:
            text += ", " + _("worth %s") % str(drawn.value).replace("-", "−")
        if drawn.shot:
            text += ". " + _told(drawn.shot, squad, goals_in(played[:number]))
            text += (
                " " + _("The base Champion costs 1 Fame.")
                if fame_counts and squad.slots[drawn.shot.slot].base
                else ""
            )
        else:
            text += ". " + _("Blocked.") if drawn.token > 0 else "."
        steps.append(Step(side=drawn.side, piece=str(drawn.token).replace("-", "−"), text=text))
    return steps


def _told(shot: Shot, squad: Squad, goals: Sequence[int]) -> str:
    slot = _("Slot %s") % slot_name(shot.slot)
    about = {
        "shooter": f"{champion} ({slot.lower()})" if (champion := squad.slots[shot.slot].champion) else slot,
        "dice": ", ".join(map(str, shot.rolled)),
        "score": f"{goals[0]}–{goals[1]}",
    }
    if not shot.scored:
        return _("%(shooter)s rolls %(dice)s and misses.") % about
    if shot.rolled:
        return _("%(shooter)s rolls %(dice)s and scores: %(score)s.") % about
    return _("%(shooter)s scores with no roll: %(score)s.") % about
