"""A stored event's copy in memory, in which changes are worked out without holding its lock."""

from collections.abc import Collection, Sequence
from typing import Self

from tournaments.engine.advancing import Changes, Edits
from tournaments.engine.departures import Departures
from tournaments.engine.event import Ending, Pod
from tournaments.engine.ledger import GameLedger
from tournaments.engine.matches import LiveMatch
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import EntrantId
from tournaments.store.event import StoredEvent
from tournaments.store.matches import StoredMatch


class WorkingCopy(MemoryEvent):
    """It asks the stored event for voided results and a game's table, so use it within one snapshot."""

    stored: StoredEvent
    originals: dict[LiveMatch, StoredMatch]
    handed_on: set[LiveMatch]  # as in `Changes`, over all the changes so far

    @classmethod
    def of(cls, stored: StoredEvent) -> Self:
        copy = cls.copy_of(stored)
        originals = (match for stage in stored.stages for match in stored.matches_in(stage))
        copy.stored, copy.originals = stored, dict(zip(copy.matches, originals, strict=True))
        copy.handed_on, copy.won_outright = set(), stored.won_outright
        return copy

    def apply(self, edits: Edits[LiveMatch]) -> Changes[LiveMatch]:
        changes = super().apply(edits)
        self.handed_on |= changes.handed_on
        self.won_outright = changes.won_outright
        return changes

    def endings(self, entrants: Collection[EntrantId]) -> Sequence[Ending]:
        return [*self.stored.endings(entrants), *super().endings(entrants)]

    @property
    def is_scored_by_a_game(self) -> bool:
        return self.stored.is_scored_by_a_game

    def game_ledger(
        self, matches: Sequence[LiveMatch], departures: Departures, pod: Pod | None = None
    ) -> GameLedger:
        return self.stored.game_ledger(matches, departures, pod)
