"""What one seat, or an onlooker, can see."""

from typing import Any

from common.text import gettext as _
from games.core.circuit import last_match
from games.core.game import MatchResult, SideResult, View
from games.golden_cup.effects import Effect
from games.golden_cup.pack import ROUNDS
from games.golden_cup.state import FINAL, Player, State, Task
from games.golden_cup.wording import effect_text, slot_name


def view_of(state: State, seat: int | None) -> View:
    return {
        "round": state.round,
        "over": state.over,
        "winner": None if state.winner is None else state.players[state.winner].name,
        "field_length": state.pack.field_lengths[min(state.round, ROUNDS) - 1],
        "slot_faces": [list(faces) for faces in state.pack.slot_faces],
        "players": [_public(state, entrant) for entrant in range(len(state.players))],
        "last_match": _last_match(state, seat),
        "you": None if seat is None else _private(state, seat),
        "hint": None if seat is None else _hint(state, state.players[seat]),
    }


def _champion(state: State, card: int) -> dict[str, Any]:
    champion = state.pack.champions[card]
    text = " ".join(map(effect_text, champion.effects))
    return {
        "card": card,
        "name": champion.name,
        "deck": champion.deck,
        "icons": list(champion.icons),
        "text": text,
    }


def _supporter(state: State, card: int) -> dict[str, Any]:
    supporter = state.pack.supporters[card]
    return {"card": card, "name": supporter.name, "text": effect_text(supporter.effect)}


def _public(state: State, entrant: int) -> dict[str, Any]:
    player = state.players[entrant]
    shown = state.round == FINAL and not player.is_automa
    return {
        "name": player.name,
        "automa": player.is_automa,
        "task": player.task.value,
        "fame": player.fame.total if entrant in state.ranked else None,
        "scout": player.scout,
        "stadium": player.stadium,
        "coins": player.coins,
        "sponsors": player.sponsors,
        "tokens": list(player.tokens),
        "cards_in_hand": len(player.hand),
        "champions": [_champion(state, card) for card in player.champions],
        "slots": player.in_slots if player.task is Task.PLAYED and player.slots else None,
        "supporter": _supporter(state, player.supporters[0]) if shown else None,
    }


def _private(state: State, seat: int) -> dict[str, Any]:
    player, pack = state.players[seat], state.pack

    def with_effects(card: dict[str, Any], *effects: Effect) -> dict[str, Any]:
        """For programs, each effect as in the pack, and how many times it would be done as things stand."""
        data = (
            e.model_dump(mode="json", exclude_none=True) | {"times": state.times(player, e)} for e in effects
        )
        return card | {"effects": list(data)}

    def cards(numbers: list[int]) -> list[dict[str, Any]]:
        return [with_effects(_champion(state, card), *pack.champions[card].effects) for card in numbers]

    opponents = (
        f.sides[f.sides[0] == seat] for f in state.fixtures if f.round == state.round and seat in f.sides
    )
    return {
        "seat": seat,
        "opponent": next(opponents, None),
        "hand": cards(player.hand),
        "champions": cards(player.champions),
        "supporters": [
            with_effects(_supporter(state, c), pack.supporters[c].effect) for c in player.supporters
        ],
        "slots": player.in_slots,
        "ledger": player.fame.lines(),
        "board": {
            "field_lengths": list(pack.field_lengths),
            "stadium_income": list(pack.stadium_income),
            "finance_fame": list(pack.finance_fame),
            "tokens": {"attack": list(pack.tokens.attack), "defense": list(pack.tokens.defense)},
        },
    }


def _last_match(state: State, seat: int | None) -> View | None:
    names = [player.name for player in state.players]
    if (drawn := state.drawn_final) and not state.over:
        sides = tuple(SideResult(entrant, drawn.goals) for entrant in state.fixtures[-1].sides)
        return last_match([MatchResult(0, sides, drawn.account)], names, None)
    return last_match(state.results, names, None if state.over else seat)


def _hint(state: State, player: Player) -> str | None:
    if player.owed:
        return _("%s gives you a choice.") % state.pack.champions[player.owed[0].card].name
    if player.task is Task.ARRANGING:
        return _("Choose who shoots from slot %s.") % slot_name(3 - len(player.slots))
    return {
        Task.SUPPORTER: _("Keep one Supporter, in secret."),
        Task.SETUP: _("Round Setup: discard any cards, then draw up to three."),
        Task.SCOUTING: _("Discard any cards, then draw up to three."),
        Task.BUYING: _("Purchase Campaign. Coins left: %d.") % player.coins,
    }.get(player.task)
