"""Lets a player take back choices that have shown them nothing, for as long as they are still choosing."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from common.text import gettext as _
from games.core.game import Action
from games.core.piles import Pile

UNDO = "undo"

PlayerT = TypeVar("PlayerT")


def undo_action(label: str) -> Action:
    return {"label": _("Take back: %s") % label, UNDO: True}


def undo_told(name: str) -> list[str]:
    return [_("%s takes back a choice.") % name]


@dataclass
class Earlier(Generic[PlayerT]):
    """A player as they were before a choice, and the cards that it discarded, by pile."""

    seat: int
    label: str
    player: PlayerT
    discarded: dict[str, list[int]]


@dataclass
class OpenChoices(Generic[PlayerT]):
    """Those that can still be taken back. Each may have changed only its player and the discards."""

    made: list[Earlier[PlayerT]] = field(default_factory=list)

    @contextmanager
    def noting(self, seat: int, label: str, player: PlayerT, piles: Mapping[Any, Pile]) -> Iterator[None]:
        """Note the choice that the block makes. One that draws a card is final, as are all before it."""
        before = deepcopy(player)
        were = {name: Pile(list(pile.cards), list(pile.discards)) for name, pile in piles.items()}
        yield
        discarded = {name: piles[name].discards[len(was.discards) :] for name, was in were.items()}
        if all(piles[name] == Pile(was.cards, was.discards + discarded[name]) for name, was in were.items()):
            self.made.append(Earlier(seat, label, before, discarded))
        else:
            self.make_final(seat)

    def make_final(self, seat: int) -> None:
        self.made = [earlier for earlier in self.made if earlier.seat != seat]

    def offer(self, seat: int, piles: Mapping[Any, Pile]) -> Action | None:
        """Return the way to take back the seat's last choice, unless its discards have been shuffled in."""
        last = next((earlier for earlier in reversed(self.made) if earlier.seat == seat), None)
        if last is None or any(
            Counter(c) - Counter(piles[name].discards) for name, c in last.discarded.items()
        ):
            return None
        return undo_action(last.label)

    def take_back(self, seat: int, piles: Mapping[Any, Pile]) -> PlayerT:
        last = self.made.pop(max(index for index, earlier in enumerate(self.made) if earlier.seat == seat))
        for name, cards in last.discarded.items():
            discards = piles[name].discards
            for card in cards:  # the topmost copy, which leaves the pile as it was
                del discards[len(discards) - 1 - discards[::-1].index(card)]
        return last.player
