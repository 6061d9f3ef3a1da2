"""A match as it lies on the beach, and what can be read from it. Cards are numbers into a list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from games.challengers.effects import Count, Deed, Destination, During, Effect, Filter, Trigger, Whose
from games.challengers.pack import ROUNDS, SETS_IN_PLAY, Card
from games.core.game import Step

SEATS = 6
# Past this many steps the cards lose their effects, so that no pack can make a match run for ever.
MOST_STEPS = 1000
_MOST_TIMES = 999  # or fans won for each fan would soon be too many to store
_SET_ICONS = SETS_IN_PLAY + 2  # with the basic set's and the starters'


@dataclass
class Piece:
    """A card that is attacking or holding the flag."""

    card: int
    bonuses: list[tuple[During, int]] = field(default_factory=list)  # fixed when they were given
    givers: list[int] = field(default_factory=list)  # the card that gave each


@dataclass
class Half:
    name: str
    deck: list[int]  # top first
    fans: int = 0
    trophies: int = 0
    lost_last_match: bool = False
    trainer: Effect | None = None
    is_robot: bool = False
    attack: list[Piece] = field(default_factory=list)
    holder: Piece | None = None
    beneath: list[int] = field(default_factory=list)
    falling: list[int] = field(default_factory=list)  # on their way to the bench
    passing: list[int] = field(default_factory=list)  # held up by their own effects before they land
    bench: list[int] = field(default_factory=list)
    exhaust: list[int] = field(default_factory=list)
    looked_at: list[int] = field(default_factory=list)  # out of the deck until they are put somewhere
    next_bonuses: list[tuple[During, int]] = field(default_factory=list)
    next_givers: list[int] = field(default_factory=list)

    @property
    def pieces(self) -> list[Piece]:
        return [self.holder] if self.holder else self.attack

    def zone(self, name: str) -> list[int]:
        if name == "attack":
            return [piece.card for piece in self.attack]
        return {"bench": self.bench, "seat": self.bench, "exhaust": self.exhaust}.get(name, self.deck)

    def gathered(self) -> list[int]:
        lying = (*self.deck, *self.beneath, *self.falling, *self.bench, *self.exhaust, *self.looked_at)
        return sorted([*lying, *self.passing, *(piece.card for piece in self.pieces)])


class Todo(NamedTuple):
    """A step that is still to come: one of the match's own, or an effect or deed of a card."""

    kind: str
    side: int
    card: int = 0
    effect: int = 0
    deed: int = 0
    amount: int = 0  # what is left of the deed's
    to: Destination | None = None  # where a passing card lands


@dataclass
class Beach:
    halves: list[Half]
    round: int
    agenda: list[Todo]
    account: list[Step] = field(default_factory=list)
    steps: int = 0
    winner: int | None = None


def matching(
    cards: Sequence[Card], among: Sequence[int], wanted: Filter | None, powers: Sequence[int]
) -> list[int]:
    """`powers` gives the base power of each of them."""
    if wanted is None:
        return list(among)
    found = [
        (number, power)
        for number, power in zip(among, powers, strict=True)
        if (wanted.set in (None, cards[number].set) or cards[number].every_icon)
        and wanted.level in (None, cards[number].level)
        and wanted.name in (None, cards[number].name)
        and wanted.power in (None, power)
        and (wanted.at_least or 0) <= power <= (power if wanted.at_most is None else wanted.at_most)
    ]
    lowest = min((power for _number, power in found), default=0)
    return [number for number, power in found if power == lowest or not wanted.lowest]


@dataclass(frozen=True)
class Reading:
    cards: Sequence[Card]
    beach: Beach

    def half(self, side: int, whose: Whose = "own") -> Half:
        return self.beach.halves[side if whose == "own" else 1 - side]

    def effects(self, card: int, when: Trigger) -> Iterator[tuple[int, Effect]]:
        effects = self.cards[card].effects if self.beach.steps <= MOST_STEPS else ()
        return ((index, effect) for index, effect in enumerate(effects) if effect.when == when)

    def among(
        self, side: int, cards: Sequence[int], wanted: Filter | None, *, printed: bool = False
    ) -> list[int]:
        powers = [self.cards[card].power if printed else self.base_power(side, card) for card in cards]
        return matching(self.cards, cards, wanted, powers)

    def count(self, side: int, wanted: Count, *, printed: bool = False) -> int:
        """With `printed`, no card's own effects are read, since they are being worked out from this."""
        half, owner = self.half(side, wanted.whose), side if wanted.whose == "own" else 1 - side
        match wanted.count:
            case "cards":
                return len(self.among(owner, half.zone(wanted.zone or "deck"), wanted.cards, printed=printed))
            case "empty-seats":
                taken = len({self.cards[c].name for c in half.bench}) if printed else self.seats_taken(owner)
                return max(0, SEATS - taken)
            case "different-sets":
                benched = [self.cards[card] for card in half.bench]
                return (
                    _SET_ICONS if any(c.every_icon for c in benched) else len({c.set for c in benched} - {""})
                )
            case "different-powers":
                return len(
                    {self.cards[c].power if printed else self.base_power(owner, c) for c in half.bench}
                )
            case "fans":
                return half.fans
            case "trophies":
                return half.trophies
            case "round":
                return min(self.beach.round, ROUNDS)
            case "lost-last-match":
                return int(half.lost_last_match)

    def times(self, side: int, effect: Effect, *, printed: bool = False) -> int:
        if condition := effect.provided:
            found = self.count(side, condition, printed=printed)
            if found < condition.at_least or (condition.at_most is not None and found > condition.at_most):
                return 0
        if repeat := effect.for_each:
            times = self.count(side, repeat, printed=printed) // repeat.per
            return min(times, repeat.most or _MOST_TIMES)
        return 1

    def _special(self, side: int, card: int, kind: str) -> int:
        """What the card's lasting deeds of this kind come to."""
        deeds = ((effect, deed) for _index, effect in self.effects(card, "always") for deed in effect.deeds)
        return sum(
            deed.amount * self.times(side, effect, printed=True) for effect, deed in deeds if deed.do == kind
        )

    def base_power(self, side: int, card: int) -> int:
        return self.cards[card].power + self._special(side, card, "base")

    def seats_taken(self, side: int) -> int:
        return len({self.cards[card].name for card in self.half(side).bench}) + len(self.on_two_seats(side))

    def on_two_seats(self, side: int) -> set[str]:
        bench = self.half(side).bench
        return {self.cards[card].name for card in bench if self._special(side, card, "two-seats")}

    def bonuses(self, side: int, piece: Piece) -> list[tuple[int | None, int]]:
        """Return what is added to its power just now, each with the card that gives it, if one does."""
        half = self.half(side)
        now: During = "possession" if piece is half.holder else "attack"
        found: list[tuple[int | None, int]] = [
            (giver, amount)
            for (during, amount), giver in zip_longest(piece.bonuses, piece.givers)
            if during in ("always", now)
        ]
        found += [
            (giver, deed.amount * self.times(side, effect))
            for source, giver, effect in self._lasting(half)
            for deed in effect.deeds
            if deed.do == "power" and deed.during in ("always", now) and self._gets(side, piece, deed, source)
        ]
        doubled = 2 if self._special(side, piece.card, "double") else 1
        return [(giver, amount * doubled) for giver, amount in found if amount]

    def power(self, side: int, piece: Piece) -> int:
        bonus = sum(amount for _giver, amount in self.bonuses(side, piece))
        return max(0, self.base_power(side, piece.card) + bonus)

    def total(self, side: int) -> int:
        return sum(self.power(side, piece) for piece in self.half(side).pieces)

    def _lasting(self, half: Half) -> Iterator[tuple[Piece | None, int | None, Effect]]:
        for piece in half.pieces:
            for when in ("holding" if piece is half.holder else "attacking", "always"):
                yield from ((piece, piece.card, effect) for _index, effect in self.effects(piece.card, when))
        for card in half.bench:
            yield from ((None, card, effect) for _index, effect in self.effects(card, "on-the-bench"))
        if half.trainer and half.trainer.when == "always":
            yield None, None, half.trainer

    def _gets(self, side: int, piece: Piece, deed: Deed, source: Piece | None) -> bool:
        if deed.gives == "this":
            return piece is source
        return piece.card in self.among(side, [other.card for other in self.half(side).pieces], deed.cards)
