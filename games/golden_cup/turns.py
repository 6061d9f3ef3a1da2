"""A player's own moves: the Supporter, Round Setup, the Purchase Campaign and the line-up."""

from collections.abc import Iterator

from common.chance import Chance
from common.text import gettext as _
from games.core.game import Action
from games.golden_cup.coach import Coach
from games.golden_cup.effects import LEVELS
from games.golden_cup.pack import SLOTS
from games.golden_cup.state import Task
from games.golden_cup.tokens import of_type, to_add, token_name
from games.golden_cup.wording import level_name, slot_name

_SCOUTING, _PLAYING, _DEVELOPING_THE_SCOUT, _TRAINING, _TACTICS = 1, 3, 3, 1, 2
_STADIUM_BY_ROUND = (3, 3, 2, 2, 1, 1)
_TACTICS_TOKENS = (1, -2)


def actions(coach: Coach) -> list[Action]:
    player, pack = coach.player, coach.state.pack
    if player.owed:
        return coach.choices()
    match player.task:
        case Task.SUPPORTER:
            return [
                {"label": _("Keep %s") % pack.supporters[card].name, "keep": card}
                for card in player.supporters
            ]
        case Task.SETUP | Task.SCOUTING:
            discards = [
                {"label": _("Discard %s") % pack.champions[c].name, "discard": c} for c in player.hand
            ]
            return [{"label": _("Keep the rest and draw"), "draw": True}, *discards]
        case Task.BUYING:
            affordable = [purchase for purchase in purchases(coach) if purchase["cost"] <= player.coins]
            return [*affordable, {"label": _("Finish buying"), "finish": True}]
        case Task.ARRANGING if len(player.slots) == SLOTS:
            return [{"label": _("Ready for the match"), "ready": True}]
        case Task.ARRANGING:
            return _placements(coach)
    return []


def purchases(coach: Coach) -> Iterator[Action]:
    """Those that would do something, whatever they cost."""
    player, pack = coach.player, coach.state.pack
    for card in player.hand:
        if player.champions or not pack.champions[card].discards_another:
            yield {"label": _("Play %s") % pack.champions[card].name, "play": card, "cost": _PLAYING}
    trainable = coach.improvements(of_type(player.tokens, "attack"), 1)
    for old, new in (trainable | coach.improvements(of_type(player.tokens, "defense"), 2)).items():
        label = _("Train %(token)s to %(better)s") % {"token": token_name(old), "better": token_name(new)}
        yield {"label": label, "train": old, "to": new, "cost": _TRAINING}
    for value in _TACTICS_TOKENS:
        if added := to_add(value, player.tokens, pack.tokens):
            yield {"label": _("Learn tactics: add %s") % token_name(added), "learn": added, "cost": _TACTICS}
    for name, level, label, cost in (
        ("scout", player.scout, _("Develop the Scout to %s"), _DEVELOPING_THE_SCOUT),
        ("stadium", player.stadium, _("Develop the Stadium to %s"), _STADIUM_BY_ROUND[coach.state.round - 1]),
    ):
        if level != LEVELS[-1]:
            yield {
                "label": label % level_name(LEVELS[LEVELS.index(level) + 1]),
                "develop": name,
                "cost": cost,
            }
    yield {"label": _("Scout new Champions"), "scout": True, "cost": _SCOUTING}


def _placements(coach: Coach) -> list[Action]:
    player, champions = coach.player, coach.state.pack.champions
    free = [card for card in player.champions if card not in player.slots]
    slots_left = SLOTS - len(player.slots)
    about = {"slot": slot_name(slots_left - 1)}
    label = _("Put %(name)s in slot %(slot)s")
    placements: list[Action] = [
        {"label": label % {**about, "name": champions[card].name}, "place": card, "slot": slots_left}
        for card in free
    ]
    if len(free) < slots_left:
        placements.append(
            {"label": _("Leave slot %(slot)s empty") % about, "place": None, "slot": slots_left}
        )
    return placements


def apply(coach: Coach, action: Action, chance: Chance) -> None:
    player = coach.player
    if player.owed:
        coach.choose(action)
    elif "keep" in action:
        player.supporters, player.task = [action["keep"]], Task.BUYING
        coach.tell(_("keeps a Supporter"))
    elif "discard" in action:
        player.hand.remove(action["discard"])
        coach.discard(action["discard"])
        coach.tell(_("discards a card"))
    elif "draw" in action:
        _draw(coach, chance)
    elif "finish" in action:
        _finish_buying(coach)
    elif "ready" in action:
        _be_ready(coach)
    elif "place" in action:
        player.slots.append(action["place"])
    else:
        _buy(coach, action)
    carry_on(coach, chance)


def _buy(coach: Coach, purchase: Action) -> None:
    player = coach.player
    player.coins -= purchase["cost"]
    if "play" in purchase:
        coach.play(purchase["play"])
    elif "train" in purchase:
        coach.improve(purchase["train"], purchase["to"])
    elif "learn" in purchase:
        coach.add_token(purchase["learn"])
    elif "develop" in purchase:
        name = purchase["develop"]
        level = LEVELS[LEVELS.index(getattr(player, name)) + 1]
        setattr(player, name, level)
        told = _("develops their Scout to %s") if name == "scout" else _("develops their Stadium to %s")
        coach.tell(told % level_name(level))
        player.owed += coach.triggered("develops", about=name)
    else:
        player.task = Task.SCOUTING
        coach.tell(_("scouts for Champions"))


def _draw(coach: Coach, chance: Chance) -> None:
    player = coach.player
    coach.refill_hand(chance)
    if player.task is Task.SETUP:
        player.coins = coach.income()
        player.owed += coach.triggered("income")
        coach.tell(_("has %d coins to spend") % player.coins)
    player.task = Task.BUYING


def carry_on(coach: Coach, chance: Chance) -> None:
    """Takes every step that leaves the player no choice."""
    player, waits = coach.player, coach.state.options.waits_for_ready
    coach.settle()
    if not player.owed and player.task in (Task.SETUP, Task.SCOUTING) and not player.hand:
        _draw(coach, chance)
        coach.settle()
    if not waits and not player.owed and player.task is Task.BUYING and not player.coins:
        _finish_buying(coach)
    while (
        player.task is Task.ARRANGING and len(player.slots) < SLOTS and len(ways := _placements(coach)) == 1
    ):
        player.slots.append(ways[0]["place"])
    if not waits and player.task is Task.ARRANGING and len(player.slots) == SLOTS:
        _be_ready(coach)


def _finish_buying(coach: Coach) -> None:
    coach.player.coins, coach.player.task = 0, Task.BOUGHT
    coach.tell(_("has finished buying"))


def _be_ready(coach: Coach) -> None:
    coach.player.task = Task.READY
    coach.tell(_("is ready"))
