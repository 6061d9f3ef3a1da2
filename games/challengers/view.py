"""What one seat, or an onlooker, can see."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from common.text import gettext as _
from games.challengers.beach import SEATS, Beach
from games.challengers.match import Question
from games.challengers.pack import Card
from games.challengers.state import TRAINER, Player, State, Task
from games.challengers.wording import effect_text
from games.core.circuit import last_match
from games.core.game import View


def view_of(state: State, seat: int | None) -> View:
    return {
        "over": state.over,
        "winner": None if state.winner is None else state.players[state.winner].name,
        "players": [_public(state, entrant, seat) for entrant in range(len(state.players))],
        "last_match": last_match(
            state.results, [p.name for p in state.players], None if state.over else seat
        ),
        "you": None if seat is None else _private(state, seat),
        "hint": None if seat is None else _hint(state, seat),
    }


def card_text(card: Card) -> str:
    return " ".join(map(effect_text, card.effects))


def _cards(state: State, numbers: Iterable[int]) -> list[dict[str, Any]]:
    """For programs, each effect is also given as in the pack."""
    return [
        {"card": number, "copies": copies, "name": card.name, "power": card.power, "level": card.level}
        | {"set": card.set, "every_icon": card.every_icon, "text": card_text(card)}
        | {"effects": [effect.model_dump(mode="json", exclude_defaults=True) for effect in card.effects]}
        for number, copies in sorted(Counter(numbers).items())
        for card in [state.pack.cards[number]]
    ]


def _trainer(state: State, card: int) -> dict[str, Any]:
    trainer = state.pack.trainers[card]
    return {"card": card, "name": trainer.name, "text": effect_text(trainer.effect)}


def _public(state: State, entrant: int, seat: int | None) -> dict[str, Any]:
    player = state.players[entrant]
    face_up = entrant == seat or not state.trophies_are_secret
    return {
        "name": player.name,
        "robot": player.is_robot,
        "round": player.round,
        "task": player.task.value,
        "fan_tokens": player.winnings.tokens,
        "trophies": [
            {"round": t.round, "fans": t.fans if face_up else None} for t in player.winnings.trophies
        ],
        "trainer": _trainer(state, player.trainers[0]) if len(player.trainers) == 1 else None,
    }


def _private(state: State, seat: int) -> dict[str, Any]:
    player, fixture = state.players[seat], state.fixture_of(seat)
    beach = state.beaches.get(fixture.number) if fixture else None
    starter = state.starter(fixture) if fixture else None
    side = fixture.sides.index(seat) if fixture else None
    return {
        "seat": seat,
        "round": player.round,
        "opponent": state.players[fixture.sides[fixture.sides[0] == seat]].name if fixture else None,
        "starter": state.players[fixture.sides[starter]].name if fixture and starter is not None else None,
        "deck": _cards(state, player.deck),
        "names": len({state.pack.cards[card].name for card in player.deck}),
        "offer": _cards(state, player.side_offer or player.offer),
        "picks_left": player.picks_left,
        "trainers": [_trainer(state, card) for card in player.trainers],
        "options": [option.model_dump() for option in state.pack.draft[player.round - 1]]
        if player.task is Task.OPTION
        else [],
        "match": _beach(state, beach) if beach else None,
        "side": side,
        "choosing_for": _deed_to_choose_for(state, beach, side) if beach else None,
    }


def _deed_to_choose_for(state: State, beach: Beach, side: int | None) -> dict[str, Any] | None:
    """For programs, the move or look that waits for this side, as in the pack."""
    question = Question(state.pack.cards, beach)
    if question.chooser != side or beach.agenda[0].kind not in ("deed", "sort"):
        return None
    return question.deed(beach.agenda[0]).model_dump(mode="json", exclude_defaults=True)


def _beach(state: State, beach: Beach) -> dict[str, Any]:
    cards, reading = state.pack.cards, Question(state.pack.cards, beach)
    return {
        "account": [dict(step) for step in beach.account],
        "halves": [
            {
                "name": half.name,
                "deck": len(half.deck) + len(half.looked_at),
                "holding": half.holder is not None,
                "cards": [cards[piece.card].name for piece in half.pieces],
                "power": reading.total(side),
                "bench": [cards[card].name for card in half.bench],
                "free_seats": SEATS - reading.seats_taken(side),
                "exhaust": [cards[card].name for card in half.exhaust],
            }
            for side, half in enumerate(beach.halves)
        ],
    }


def _hint(state: State, seat: int) -> str | None:
    player, fixture = state.players[seat], state.fixture_of(seat)
    if fixture and (beach := state.beaches.get(fixture.number)):
        card = state.pack.cards[beach.agenda[0].card]
        return f"{card.name}. {card_text(card)}"
    if player.owed:
        return _owed_to(state, player)
    return {
        Task.TRAINER: _("Keep one Trainer."),
        Task.OPTION: _("Choose what to draft."),
        Task.PICKING: _("Picks left: %d.") % player.picks_left,
        Task.TRIMMING: _("Remove any cards. Your bench seats six names."),
    }.get(player.task)


def _owed_to(state: State, player: Player) -> str:
    if player.owed[0].card == TRAINER:
        return "{name}. {text}".format(**_trainer(state, player.trainers[0]))
    card = state.pack.cards[player.owed[0].card]
    return f"{card.name}. {card_text(card)}"
