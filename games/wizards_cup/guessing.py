"""What an opponent may play next, going by their shown card and the rounds so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from common.chance import Chance
from games.wizards_cup.pack import DECK_SIZE, TEAM_SIZE
from games.wizards_cup.powers import Wizard
from games.wizards_cup.sparring import Lineup, Sparring
from games.wizards_cup.tactics import Trials, including, one_of, reordered, replaced

_OPENINGS, _GUESSES, _ANSWER_STEPS = 40, 20, 10
# Of the guesses, those that repeat the last order: with no habit known, after a repeat, and after a change.
_REPEATS, _REPEATS_AGAIN, _REPEATS_AFTER_A_CHANGE = 6, 14, 2


class Sighting(NamedTuple):
    """As much of a lineup as one round showed."""

    deck: tuple[int, ...]
    waiting: int | None


class Clues(NamedTuple):
    shown: int
    theirs: tuple[Sighting, ...]  # the latest rounds of the match, with the last one last
    ours: tuple[Sighting, ...]
    rounds: int  # of those, the ones in this game


def sighting(wizards: Sequence[Wizard], fought: Sequence[int], discards: Sequence[int]) -> Sighting:
    """A card that was discarded unfought lies under the Wizard that was in the zone at the time."""

    def does(card: int, kind: str) -> bool:
        return any(deed.do == kind and deed.whose == "own" for deed in wizards[card].power.deeds)

    deck, unfought, waiting = list[int](), list[int](), None
    for card in dict.fromkeys([*discards, *fought]):
        if card not in fought:
            unfought.append(card)
            continue
        if unfought and waiting is None and does(unfought[-1], "call-waiting"):
            waiting, card = card, unfought.pop()
        elif unfought and waiting is None and does(card, "discard-waiting"):
            waiting = unfought.pop(0)
        deck += [card, *unfought]
        unfought = []
    return Sighting(tuple([*deck, *unfought][:DECK_SIZE]), waiting)


@dataclass(frozen=True)
class Guessing:
    sparring: Sparring
    book: Sequence[Lineup]
    clues: Clues
    chance: Chance

    def rivals(self) -> Counter[Lineup]:
        return Counter(self._later_rounds() if self.clues.rounds else self._openings())

    def _openings(self) -> list[Lineup]:
        """Good lineups, and in a later game the last one's, each with the shown card worked in."""
        habits = [self._as_before() for _guess in range(self._repeats() if self.clues.theirs else 0)]
        lineups = [*habits, *self.chance.shuffled(self.book)][:_OPENINGS]
        return [including(lineup, [self.clues.shown], self.chance) for lineup in lineups]

    def _later_rounds(self) -> list[Lineup]:
        """They play the same again, or answer what we played, or shuffle."""
        guesses = [self._as_before() for _guess in range(self._repeats())]
        while len(guesses) < _GUESSES:
            lineup = self._as_before()
            if self.chance.below(2):
                lineup = replaced(lineup, one_of(lineup, self.chance), self._a_good_card())
            guesses.append(self._shuffled(lineup) if len(guesses) % 3 else self._answer(lineup))
        return guesses

    def _repeats(self) -> int:
        if len(self.clues.theirs) < 2:
            return _REPEATS
        before, last = self.clues.theirs[-2:]
        is_same = all(one == other for one, other in zip(before.deck, last.deck, strict=False))
        return _REPEATS_AGAIN if is_same else _REPEATS_AFTER_A_CHANGE

    def _as_before(self) -> Lineup:
        earlier = [card for seen in self.clues.theirs[-max(1, self.clues.rounds) :] for card in seen.deck]
        return self._completed(self.clues.theirs[-1], earlier, [self.clues.shown])

    def _completed(self, seen: Sighting, likely: Sequence[int] = (), held: Sequence[int] = ()) -> Lineup:
        """The places that weren't seen go to the `likely` cards, and in any order to the rest."""
        waiting = [] if seen.waiting is None else [seen.waiting]
        cards = [card for card in dict.fromkeys([*seen.deck, *likely]) if card not in waiting]
        rest = [card for card in dict.fromkeys([*held, *one_of(self.book, self.chance)]) if card not in cards]
        room = TEAM_SIZE - len(waiting)
        rest = [card for card in rest if card not in waiting][: max(0, room - len(cards))]
        return (*cards[:room], *self.chance.shuffled(rest), *waiting)

    def _a_good_card(self) -> int:
        return one_of(one_of(self.book, self.chance)[:DECK_SIZE], self.chance)

    def _shuffled(self, lineup: Lineup) -> Lineup:
        return (*self.chance.shuffled(lineup[:DECK_SIZE]), lineup[DECK_SIZE])

    def _answer(self, lineup: Lineup) -> Lineup:
        trials = Trials(self.sparring, Counter([self._completed(self.clues.ours[-1])]))
        return trials.climb([lineup], lambda lineup: reordered(lineup, self.chance), _ANSWER_STEPS)
