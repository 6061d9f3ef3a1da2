"""Against the clock: rolling and assigning. Nothing here reads or changes another player."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Literal, TypeAlias

from common.chance import Chance
from common.text import cached_text
from common.text import gettext as _
from games.core.game import Action
from games.cuphead.spaces import PAIR, Aliases, Dice, Die, Icons, read
from games.cuphead.state import Player, Stage, State

REGULAR_DICE = 5
ASSIGNING_SECONDS = 5

# A page gives the first three a button each. The rest are wrong dice, or a second-best way to the same end.
Use: TypeAlias = Literal["pair", "dodge", "shot", "other"]


def unassigned(player: Player) -> list[bool]:
    """For each die, whether it is the EX die."""
    placed = [die.ex for spaces in player.round.spaces for die in spaces.dice]
    return [False] * (REGULAR_DICE - placed.count(False)) + [True] * (True not in placed)


def open_cards(player: Player) -> range:
    """The positions, from 0, that can still take a die."""
    row = player.round.spaces
    first = 0
    for position, spaces in enumerate(row):
        if spaces.dice:
            first = position + (len(spaces.dice) == PAIR)
    return range(first, len(row))


def actions(state: State, player: Player) -> list[Action]:
    tally, cards, aliases = player.round, open_cards(player), player.aliases
    listed: list[Action] = []
    if state.stage is Stage.ROLLING and cards and unassigned(player):
        listed.append({"label": _("Roll"), "roll": True})
    attacks, showing = state.attacks, tuple(sorted(tally.showing))
    listed += [
        {
            "label": _label((card + 1, dice)),
            "card": card + 1,
            "dice": [{"face": face, "ex": ex} for face, ex in dice],
            "use": use,
        }
        for card in cards
        for dice, use in _placings(attacks[card].icons, tally.spaces[card].dice, showing, aliases)
    ]
    return [*listed, {"label": _("Done"), "done": True}] if listed else []


def apply(state: State, player: Player, action: Action, chance: Chance) -> list[str]:
    tally, faces = player.round, state.pack.faces
    if "roll" in action:
        tally.showing = tuple([Die(faces[chance.below(len(faces))].name, ex) for ex in unassigned(player)])
        tally.rolls += 1
        return [_("%(name)s rolls %(dice)s.") % {"name": player.name, "dice": _named(tally.showing)}]
    dice, left = tuple([Die(**die) for die in action["dice"]]), list(tally.showing)
    for die in dice:
        left.remove(die)
    tally.showing = tuple(left)
    tally.spaces[action["card"] - 1].dice += dice
    about = {"name": player.name, "dice": _named(dice), "card": action["card"]}
    return [_("%(name)s puts %(dice)s on card %(card)d.") % about]


def _named(dice: Dice) -> str:
    return ", ".join([_("EX %s") % face if ex else face for face, ex in dice])


@cached_text
def _label(placing: tuple[int, Dice]) -> str:
    return _("Card %(card)d: %(dice)s") % {"card": placing[0], "dice": _named(placing[1])}


@lru_cache(maxsize=16384)
def _placings(icons: Icons, placed: Dice, showing: Dice, aliases: Aliases) -> list[tuple[Dice, Use]]:
    best_pair = [] if placed else _full_pairs(icons, showing, aliases)[:1]
    return [*((pair, "pair") for pair in best_pair), *_singles(icons, placed, showing, aliases)]


def _full_pairs(icons: Icons, showing: Dice, aliases: Aliases) -> list[Dice]:
    """The best comes first: it shoots with the EX die, or else saves it."""
    readings = {pair: read(icons, pair, aliases) for pair in combinations(showing, PAIR)}
    full: list[Dice] = [p for p, r in readings.items() if not r.missing and (r.shot or len(icons) == PAIR)]
    return sorted(full, key=lambda p: (read(icons, p, aliases).merit, -sum(d.ex for d in p)), reverse=True)


def _singles(icons: Icons, placed: Dice, showing: Dice, aliases: Aliases) -> Iterator[tuple[Dice, Use]]:
    before = read(icons, placed, aliases)
    for die in dict.fromkeys(showing):
        after, has_twin = read(icons, (*placed, die), aliases), Die(die.face, not die.ex) in showing
        helps = len(after.missing) < len(before.missing)
        if helps and not (has_twin and die.ex):
            yield (die,), "dodge"
        elif not helps and after.shot and not before.shot and (die.ex or not has_twin):
            yield (die,), "shot"
        else:
            yield (die,), "other"
