"""Imagined rounds, quick enough for a bot to play thousands: each kind of duel is refereed only once.

A duel is remembered by the two Wizards, the Dormant powers in play and any Waiting card that it moves. So a
power that counts a pile, works once a round or puts cards back is only estimated.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from games.wizards_cup.duels import Duels
from games.wizards_cup.pack import DECK_SIZE
from games.wizards_cup.powers import Deed, Power, Wizard
from games.wizards_cup.table import SIDES, Side, Table

Lineup: TypeAlias = tuple[int, ...]  # the deck from the top, and then the Waiting card

_NO_CARD, _UNKNOWN = -1, -2
_BLANK = Wizard(
    name="?", value=0, element="Void", power=Power(type="immediate", deeds=(Deed(do="add", amount=0),))
)
_MOST_REMEMBERED = 100_000

# The Wizard, whether it is just entering, the Dormant card in play, and the Waiting card.
_Stance: TypeAlias = tuple[int, bool, int, int]


class _Fate(NamedTuple):
    """What a duel leaves of one side."""

    zone: int
    dormant: int  # unknown, if the top discard came from the deck
    taken: int  # from the deck
    moved_waiting: bool
    waiting: int


class Sparring:
    def __init__(self, wizards: Sequence[Wizard]) -> None:
        self.wizards = wizards
        self._cards = [*wizards, _BLANK, _BLANK]  # one stands for a deck's cards, and one for a Waiting card
        self._is_dormant = [wizard.power.type == "dormant" for wizard in self._cards]
        self._duels: dict[tuple[_Stance, _Stance], tuple[_Fate, _Fate]] = {}

    def margin(self, ours: Lineup, theirs: Lineup) -> int:
        """The Wizards that we have left when the round ends, less theirs."""
        # The bot spends its time in this loop, so each side is written out.
        duels, is_dormant = self._duels, self._is_dormant
        our_zone = their_zone = our_top = their_top = _NO_CARD
        our_waiting, their_waiting = ours[DECK_SIZE], theirs[DECK_SIZE]
        we_drew = they_drew = 0
        while True:
            we_enter, they_enter = our_zone < 0, their_zone < 0
            we_have, they_have = DECK_SIZE + 1 - we_drew - we_enter, DECK_SIZE + 1 - they_drew - they_enter
            if not (we_have and they_have):
                return we_have - they_have
            if we_enter:
                our_zone, we_drew = ours[we_drew], we_drew + 1
            if they_enter:
                their_zone, they_drew = theirs[they_drew], they_drew + 1
            key = (our_zone, we_enter, our_top, _UNKNOWN), (their_zone, they_enter, their_top, _UNKNOWN)
            us, them = duels.get(key) or self._learn(*key)
            if us.moved_waiting or them.moved_waiting:
                key = (
                    (our_zone, we_enter, our_top, our_waiting if us.moved_waiting else _UNKNOWN),
                    (their_zone, they_enter, their_top, their_waiting if them.moved_waiting else _UNKNOWN),
                )
                us, them = duels.get(key) or self._learn(*key)
                our_waiting = our_waiting if us.waiting == _UNKNOWN else us.waiting
                their_waiting = their_waiting if them.waiting == _UNKNOWN else them.waiting
            if us.taken and we_drew < DECK_SIZE:
                we_drew = min(DECK_SIZE, we_drew + us.taken)
                our_top = ours[we_drew - 1] if is_dormant[ours[we_drew - 1]] else _NO_CARD
            if them.taken and they_drew < DECK_SIZE:
                they_drew = min(DECK_SIZE, they_drew + them.taken)
                their_top = theirs[they_drew - 1] if is_dormant[theirs[they_drew - 1]] else _NO_CARD
            our_zone, our_top = us.zone, our_top if us.dormant == _UNKNOWN else us.dormant
            their_zone, their_top = them.zone, their_top if them.dormant == _UNKNOWN else them.dormant

    def _learn(self, ours: _Stance, theirs: _Stance) -> tuple[_Fate, _Fate]:
        """Duels that come to the same thing are refereed as one, whichever of them is met first."""
        if len(self._duels) > _MOST_REMEMBERED:
            self._duels.clear()
        plain = [
            (zone, is_entering and not self._is_dormant[zone], top, waiting)
            for zone, is_entering, top, waiting in (ours, theirs)
        ]
        first, second = sorted(plain)
        if (fates := self._duels.get((first, second))) is None:
            table = Table([self._side(first), self._side(second)])
            Duels(self._cards, table).play_unattended(most_duels=1)
            one, other = (self._fate(table.sides[side]) for side in SIDES)
            fates = self._duels[first, second] = one, other
        fates = self._duels[ours, theirs] = fates if first == plain[0] else (fates[1], fates[0])
        return fates

    def _side(self, stance: _Stance) -> Side:
        zone, is_entering, top, waiting = stance
        blank = len(self.wizards)
        return Side(
            name="",
            deck=[zone] * is_entering + [blank] * (DECK_SIZE - 1),
            waiting={_UNKNOWN: blank + 1, _NO_CARD: None}.get(waiting, waiting),
            zone=None if is_entering else zone,
            discards=[] if top == _NO_CARD else [top],
        )

    def _fate(self, side: Side) -> _Fate:
        blank = len(self.wizards)

        def known(card: int | None) -> int:
            return _NO_CARD if card is None else _UNKNOWN if card >= blank else card

        top = known(side.card_at("discard"))
        return _Fate(
            zone=max(_NO_CARD, known(side.zone)),
            dormant=top if top < 0 or self._is_dormant[top] else _NO_CARD,
            taken=max(0, DECK_SIZE - 1 - len(side.deck) - (side.zone == blank)),
            moved_waiting=side.waiting != blank + 1,
            waiting=known(side.waiting),
        )
