"""What is asked of whatever makes a stage's rounds."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import ClassVar, Protocol

from common.chance import Chance
from tournaments.engine.event import LiveStage
from tournaments.engine.pairing.notes import Note
from tournaments.engine.pairing.players import Player
from tournaments.engine.paths import EntrantId, Occupant
from tournaments.engine.rules import StageRules
from tournaments.engine.view import EventView


class Meeting(Protocol):
    """Those who are to play one match, or one player and a bye."""

    @property
    def occupants(self) -> tuple[Occupant, ...]: ...

    @property
    def notes(self) -> tuple[str, ...]: ...


class Pairer(ABC):
    """Makes a stage's rounds one at a time, each once the last is over."""

    note_for_a_swap_into_a_repeat: ClassVar[Note] = Note.SWAPPED_INTO_REPEAT

    @abstractmethod
    def pair(
        self,
        view: EventView,
        stage: LiveStage,
        number: int,
        playing: Sequence[Player],
        sitting_out: Sequence[Player],
    ) -> Sequence[Meeting]:
        """Return that round for those who are playing, with any byes last."""

    @abstractmethod
    def pair_roughly(self, rules: StageRules, field: Sequence[Player], chance: Chance) -> Sequence[Meeting]:
        """Return a round that is good enough for a forecast, quickly."""

    def needs_no_results(self, rules: StageRules) -> bool:
        """Whether no correction could change a round, so that each is made as soon as the last is over."""
        return False

    def may_take_long(self, rules: StageRules, players: int) -> bool:
        """Whether `long_task` could ever have one."""
        return False

    def long_task(self, view: EventView, stage: LiveStage, number: int) -> Hashable | None:
        """For a round that takes too long to wait for, return all that it depends on but who plays."""
        return None

    def pair_in_haste(
        self,
        view: EventView,
        stage: LiveStage,
        number: int,
        playing: Sequence[Player],
        sitting_out: Sequence[Player],
    ) -> Sequence[Meeting]:
        """As `pair`, for a long task that couldn't be finished."""
        return self.pair(view, stage, number, playing, sitting_out)

    def numbers_tables(self, rules: StageRules) -> bool:
        """Whether its matches have tables without a timetable."""
        return False

    @abstractmethod
    def tables_for(self, rules: StageRules, players: int) -> int: ...

    @abstractmethod
    def byes_for(self, rules: StageRules, players: int) -> int: ...

    def matches_for(self, rules: StageRules, players: int) -> int:
        """A bye is stored as a match too."""
        return self.tables_for(rules, players) + self.byes_for(rules, players)


class Seater(Pairer):
    """Seats people at numbered tables, and again as they come and go until the round begins.

    Any other pairer offers a latecomer its bye.
    """

    def numbers_tables(self, rules: StageRules) -> bool:
        return True

    @abstractmethod
    def mend(
        self, view: EventView, stage: LiveStage, number: int, playing: Sequence[EntrantId]
    ) -> Sequence[Meeting]:
        """Return the round, changed no more than these players need."""
