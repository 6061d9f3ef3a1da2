"""The cards on the table during a round. A card's number is its place in the pack."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from games.wizards_cup.elements import Element
from games.wizards_cup.powers import Place

SIDES = (0, 1)


class Caster(NamedTuple):
    """One player's copy of a card."""

    side: int
    card: int


class Change(NamedTuple):
    """A deed that holds for the rest of a duel, by its place in the caster's power."""

    caster: Caster
    deed: int


class Mark(NamedTuple):
    loser: int
    by: Caster


class Strength(NamedTuple):
    """What the powers in force make of a Wizard."""

    value: int
    element: Element


class Stage(StrEnum):
    POWERS = "powers"
    ELEMENTS = "elements"
    VALUES = "values"
    AFTERMATH = "aftermath"  # decided, but the losers are still in the zone


@dataclass
class Side:
    name: str
    deck: list[int]  # the top is first
    waiting: int | None = None
    zone: int | None = None
    discards: list[int] = field(default_factory=list)  # the top is last
    used_up: list[int] = field(default_factory=list)  # of the powers that work once a round

    @property
    def is_out(self) -> bool:
        return self.zone is None and not self.deck

    def card_at(self, place: Place) -> int | None:
        if place == "zone":
            return self.zone
        if place == "waiting":
            return self.waiting
        pile = self.discards if place == "discard" else self.deck
        return pile[0 if place == "deck-top" else -1] if pile else None

    def remove(self, place: Place) -> None:
        if place == "zone":
            self.zone = None
        elif place == "waiting":
            self.waiting = None
        else:
            (self.discards if place == "discard" else self.deck).pop(0 if place == "deck-top" else -1)

    def put(self, card: int, place: Place) -> int | None:
        """Returns the card that had to make way."""
        replaced = None
        if place == "zone":
            replaced, self.zone = self.zone, card
        elif place == "waiting":
            replaced, self.waiting = self.waiting, card
        elif place == "deck-top":
            self.deck.insert(0, card)
        else:
            (self.discards if place == "discard" else self.deck).append(card)
        return replaced


@dataclass
class Arrival:
    """A Wizard that has entered the zone, and whose power hasn't had its turn."""

    caster: Caster
    wave: int  # the same for cards that enter together
    is_assured: bool = False  # the second of two Immediate powers, which the first can't stop


@dataclass
class Verdict:
    cards: list[int | None]  # None where a power left a player with no Wizard
    losers: list[int]
    by: Literal["power", "element", "value"]
    reason: str
    strengths: list[Strength | None] = field(default_factory=list)  # a stored duel may have none

    @property
    def winner(self) -> int | None:
        return next((side for side in SIDES if side not in self.losers), None)


@dataclass
class Report:
    """A duel that has been decided, with what the powers did on either side of that."""

    before: list[str]
    verdict: Verdict
    after: list[str]


@dataclass
class Duel:
    stage: Stage = Stage.POWERS
    arrivals: list[Arrival] = field(default_factory=list)
    entered: list[Caster] = field(default_factory=list)  # the arrivals that have had their turn, in order
    wave: int = 0  # of the last of those
    called: list[Caster] = field(default_factory=list)  # have had their turn against these two Wizards
    spent: list[Caster] = field(default_factory=list)  # have changed or moved something, so can't act again
    changes: list[Change] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    verdict: Verdict | None = None
    after: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        (self.after if self.verdict else self.before).append(text)


@dataclass
class Table:
    sides: list[Side]
    duel: Duel = field(default_factory=Duel)
    reports: list[Report] = field(default_factory=list)
    due: list[Caster] = field(default_factory=list)  # about to act: one card, or both copies of a Dormant one
    answers: list[bool | None] = field(default_factory=lambda: [None, None])  # to an optional power, by side
    winners: list[int] = field(default_factory=list)  # of the round, once it is over

    @property
    def zones(self) -> list[int | None]:
        return [self.sides[0].zone, self.sides[1].zone]

    @property
    def has_namesakes(self) -> bool:
        return self.sides[0].zone is not None and self.sides[0].zone == self.sides[1].zone
