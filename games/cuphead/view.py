"""What the table shows. The party has no secrets, so a seat's view adds only what is that player's."""

from typing import Any

from common.text import gettext as _
from games.core.game import View
from games.cuphead.campaign import Sheet, unlocked_for
from games.cuphead.grades import TIMERS
from games.cuphead.outlook import outlook
from games.cuphead.pack import Item
from games.cuphead.rolling import open_cards, unassigned
from games.cuphead.spaces import Dice, read
from games.cuphead.state import OVER, RESOLVING, TIMED, Player, Stage, State
from games.cuphead.wording import attack_text, effect_text, item_text, kind_name, requirement_text


def view_of(state: State, seat: int | None) -> View:
    players = [_player(state, number) for number in range(len(state.players))]
    sheets = state.sheets() if state.stage is Stage.PREPARING else []
    for player, sheet in zip(players, sheets, strict=False):
        player["sheet"] = _sheet(sheet)
    return {
        "stage": state.stage.value,
        "clock": state.stage.value if state.stage in TIMED else None,
        "over": state.stage in OVER,
        "timer": state.timer,
        "round": state.round,
        "time_tokens": state.time_tokens,
        "faces": [
            {"id": face.name, "number": number, "symbol": face.symbol}
            for number, face in enumerate(state.pack.faces, 1)
        ],
        "boss": _boss(state),
        "attacks": [
            {"card": card, "icons": list(attack.icons), "wallop": attack.wallop, "parry": attack.parry}
            for card, attack in enumerate(state.attacks, 1)
        ],
        "resolving": state.position + 1 if state.stage in RESOLVING else None,
        "attacks_left": len(state.attack_pile.cards),
        "players": players,
        "choices": _choices(state, sheets) if sheets else None,
        "told": list(state.told),
        "outcome": _outcome(state) if state.stage in OVER else None,
        "you": None if seat is None else players[seat],
        "outlook": outlook(state, state.players[seat]) if seat is not None and state.stage in TIMED else None,
        "hint": None if seat is None else _hint(state),
    }


def _boss(state: State) -> dict[str, Any]:
    boss, full = state.boss, state.boss_full_health
    return {
        "number": state.boss_number,
        "name": boss.name,
        "text": " ".join([boss.note, *map(effect_text, boss.effects)]).strip(),
        "phase": state.phase_number,
        "phases": len(boss.phases),
        "phase_name": state.phase.name,
        "health": full if state.stage is Stage.PREPARING else state.boss_health,
        "full_health": full,
    }


def _dice(dice: Dice) -> list[dict[str, Any]]:
    return [{"face": face, "ex": ex} for face, ex in dice]


def _player(state: State, seat: int) -> dict[str, Any]:
    player, wallops = state.players[seat], state.pack.wallops
    texts = {card: effect_text(wallops[card].effect) for card in set(player.wallops)}
    return {
        "seat": seat,
        "name": player.name,
        "character": player.kit.character,
        "health": player.health,
        "full_health": player.full_health,
        "parries": player.parries,
        "blocks": player.blocks,
        "revived": player.round.revived,
        "done": player.done,
        "wallops": [{"name": wallops[card].name, "text": texts[card]} for card in player.wallops],
        "powers": [
            {"source": power.source, "text": effect_text(power.effect), "spent": power.spent}
            for power in player.powers
        ],
        "rolls": player.round.rolls,
        "unassigned": len(unassigned(player)),
        "showing": _dice(player.round.showing),
        "spaces": _spaces(state, player),
        "sheet": None,
    }


def _spaces(state: State, player: Player) -> list[dict[str, Any]]:
    still_open, aliases = open_cards(player), player.aliases
    return [
        {
            "id": position + 1,
            "dice": _dice(spaces.dice),
            "missing": list(reading.missing),
            "shot": bool(reading.shot or spaces.extra_shot),
            "extra_shot": spaces.extra_shot,
            "open": position in still_open,
        }
        for position, (attack, spaces) in enumerate(zip(state.attacks, player.round.spaces, strict=True))
        for reading in [read(attack.icons, spaces.dice, aliases)]
    ]


def _item(item: Item, sheet: Sheet) -> dict[str, Any]:
    """For programs, each effect is also given as in the pack."""
    return {
        "name": item.name,
        "kind": item.kind,
        "kind_name": kind_name(item.kind),
        "price": item.price,
        "text": item_text(item),
        "equipped": item in sheet.equipped,
        "effects": [effect.model_dump(mode="json", exclude_defaults=True) for effect in item.effects],
    }


def _sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "coins": sheet.coins,
        "owned": [_item(item, sheet) for item in sheet.owned],
        "on_sale": [_item(item, sheet) for item in sheet.on_sale],
        "grades": [{"id": boss, "grade": grade} for boss, grade in enumerate(sheet.grades, 1)],
    }


def _choices(state: State, sheets: list[Sheet]) -> dict[str, Any]:
    pack = state.pack
    return {
        "characters": list(pack.characters),
        "timers": list(TIMERS),
        "bosses": [
            {"number": number, "name": boss.name}
            for number, boss in enumerate(pack.bosses[: unlocked_for(sheets)], 1)
        ],
        "starting_weapon": _item(pack.starting_weapon, sheets[0]),
        "envelopes": [
            requirement_text(art.requires)
            for art in pack.super_arts
            if art.requires and art not in sheets[0].owned
        ],
    }


def _outcome(state: State) -> dict[str, Any]:
    record = state.record()
    account = [dict(step) for step in state.account]
    return {"won": record.won, "score": record.score, "grade": record.grade, "account": account}


def _hint(state: State) -> str | None:
    match state.stage:
        case Stage.PREPARING:
            return _("Shop, equip and agree on the Boss. Then say Ready.")
        case Stage.BETWEEN:
            return _("The clock starts once everyone is ready.")
        case Stage.ROLLING:
            return _("Roll, and fill the cards from left to right.")
        case Stage.ASSIGNING:
            return _("No more rolls. Place what you have.")
        case Stage.INCOMING:
            about = {"card": state.position + 1, "attack": attack_text(state.attack)}
            return _("Card %(card)d is about to strike: %(attack)s.") % about
        case Stage.AFTERMATH if state.fallen:
            return _("The battle is lost unless everyone is revived.")
        case Stage.AFTERMATH if state.is_knockout:
            return _("Last chance to use anything before the score is counted.")
        case Stage.AFTERMATH:
            return _("You can still hurt the Boss on card %d.") % (state.position + 1)
    return None
