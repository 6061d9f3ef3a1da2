"""Before the battle: characters, the shop, equipment, and the party's Boss and timer."""

from collections.abc import Sequence

from common.errors import BadInput
from common.text import gettext as _
from games.core.game import Action
from games.core.piles import Pile
from games.core.undo import undo_action, undo_told
from games.cuphead.campaign import Kit, sheets, unlocked_for, why_not_buy, why_not_fight, why_not_play_as
from games.cuphead.grades import TIMERS
from games.cuphead.options import CupheadOptions
from games.cuphead.pack import CupheadPack
from games.cuphead.state import Player, Power, State


def gather(options: CupheadOptions, pack: CupheadPack, names: Sequence[str]) -> State:
    kits = [*options.kits, *[Kit()] * len(names)][: len(names)]
    present = sheets(pack, options.battles, kits)
    boss = options.boss or unlocked_for(present)
    if reason := why_not_fight(boss, present):
        raise BadInput({"options.boss": reason})
    players: list[Player] = []
    for name, kit, sheet in zip(names, kits, present, strict=True):
        players.append(player := Player(name, kit))
        if why_not_play_as(pack, kit.character, [other.kit.character for other in players[:-1]]):
            _amend(player, character="")
        _amend(player, equipped=tuple(item.name for item in sheet.equipped))
    wallops = [card for card, wallop in enumerate(pack.wallops) for _copy in range(wallop.copies)]
    return State(
        pack,
        options.battles,
        players,
        boss,
        options.timer,
        Pile(wallops),
        Pile([]),
        asks_again=options.asks_again,
    )


def actions(state: State, seat: int) -> list[Action]:
    pack, present = state.pack, state.sheets()
    sheet, taken = present[seat], [player.kit.character for player in state.players]
    return [
        {"label": _("Ready"), "ready": True},
        *(
            {"label": _("Buy %s") % item.name, "buy": item.name, "cost": item.price}
            for item in sheet.on_sale
            if not why_not_buy(pack, sheet, item.name)
        ),
        *(
            {"label": _("Put away %s") % item.name, "unequip": item.name}
            if item in sheet.equipped
            else {"label": _("Equip %s") % item.name, "equip": item.name}
            for item in sheet.owned
        ),
        *(
            {"label": _("Play as %s") % name, "character": name}
            for name in pack.characters
            if name not in taken
        ),
        *(
            {"label": _("Fight %s") % boss.name, "boss": number}
            for number, boss in enumerate(pack.bosses[: unlocked_for(present)], 1)
            if number != state.boss_number
        ),
        *(
            {"label": _("Set the timer to %d seconds") % seconds, "timer": seconds}
            for seconds in TIMERS
            if seconds != state.timer
        ),
    ]


def apply(state: State, seat: int, action: Action) -> list[str]:
    player, items = state.players[seat], state.pack.items
    kit = player.kit
    match action:
        case {"undo": True}:
            player.kit = player.earlier_kits.pop().model_copy(update={"character": kit.character})
            return undo_told(player.name)
        case {"buy": choice}:
            player.earlier_kits.append(kit)
            _amend(player, bought=(*kit.bought, choice))
            message = _("%(name)s buys %(choice)s.")
        case {"equip": choice}:
            others = [name for name in kit.equipped if items[name].kind != items[choice].kind]
            _amend(player, equipped=(*others, choice))
            message = _("%(name)s equips %(choice)s.")
        case {"unequip": choice}:
            _amend(player, equipped=tuple(name for name in kit.equipped if name != choice))
            message = _("%(name)s puts away %(choice)s.")
        case {"character": choice}:
            _amend(player, character=choice)
            message = _("%(name)s plays as %(choice)s.")
        case {"boss": number}:
            state.boss_number = number
            choice, message = state.boss.name, _("%(name)s chooses to fight %(choice)s.")
        case _:
            state.timer = choice = action["timer"]
            message = _("%(name)s sets the timer to %(choice)d seconds.")
    told = [message % {"name": player.name, "choice": choice}]
    if state.asks_again and action.keys() & {"boss", "timer"} and any(other.done for other in state.players):
        state.ask_again()
        told.append(_("Everyone is asked again."))
    return told


def take_back(state: State, seat: int) -> Action | None:
    player = state.players[seat]
    if player.done or not player.earlier_kits:
        return None
    return undo_action(_("Buy %s") % player.kit.bought[-1])


def kit_out(state: State) -> None:
    """Characters are handed out only now, so that a bot never takes the one that a person wanted."""
    pack = state.pack
    free = [name for name in pack.characters if all(p.kit.character != name for p in state.players)]
    for player, sheet in zip(state.players, state.sheets(), strict=True):
        _amend(player, character=player.kit.character or free.pop(0))
        player.earlier_kits = []
        items = {item.kind: item for item in (pack.starting_weapon, *sheet.equipped)}.values()
        sources = [*((item.name, item.effects) for item in items), (state.boss.name, state.boss.effects)]
        player.powers = [
            Power(name, effect)
            for name, effects in sources
            for effect in effects
            if sheet.meets(effect.requires)
        ]


def _amend(player: Player, **choices: object) -> None:
    player.kit = player.kit.model_copy(update=choices)
