"""A match against the Robot, played from a player's deck."""

from collections.abc import Sequence
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from common.chance import Chance
from common.errors import BadInput
from games.challengers.beach import Beach, Half
from games.challengers.bot import choose_in_a_match
from games.challengers.effects import LEVELS
from games.challengers.match import Match, begin
from games.challengers.pack import Card, ChallengersPack
from games.core.packs import Name, whole
from games.core.piles import Pile
from tournaments.engine.names import name_key
from tournaments.hosts.details import Shape

MOST_CARDS = 100
MOST_POWER = 99


class LineupCard(Shape):
    name: Name
    power: Annotated[int | None, whole(0, MOST_POWER)] = None  # with one, it is a typed card with no effect


class Lineup(Shape):
    deck: Annotated[list[LineupCard], Field(min_length=1, max_length=MOST_CARDS)]
    fans: Annotated[int, whole(0, 99)] = 0  # tokens from this round's draft


def read_deck(lineup: Lineup, pack: ChallengersPack) -> tuple[list[Card], list[int]]:
    """The pack's cards with the typed ones after them, and the deck as numbers into those."""
    cards, deck = list(pack.cards), []
    numbers = {name_key(card.name): number for number, card in reversed(list(enumerate(cards)))}
    spellings = {key: cards[number].name for key, number in numbers.items()}
    for listed in lineup.deck:
        key = name_key(listed.name)
        if listed.power is not None:
            deck.append(len(cards))
            cards.append(Card(spellings.setdefault(key, listed.name), listed.power))  # one name, one seat
        elif key in numbers:
            deck.append(numbers[key])
        else:
            raise BadInput(
                {"lineup.deck": _("The pack has no card called “%s”. Give its power.") % listed.name}
            )
    return cards, deck


def played_out(
    cards: Sequence[Card],
    halves: Sequence[Half],
    round_number: int,
    starter: int,
    piles: dict[str, Pile],
    chance: Chance,
) -> Beach:
    """The player's choices are made as a bot would make them."""
    match = Match(cards, begin(halves, round_number, starter, chance), piles, chance)
    match.run()
    while match.beach.winner is None:
        match.run(choose_in_a_match(match.choices()))
    return match.beach


def fresh_piles(pack: ChallengersPack, sets: Sequence[str]) -> dict[str, Pile]:
    return {level: Pile(pack.pile(level, sets)) for level in LEVELS}
