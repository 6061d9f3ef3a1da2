"""The protocol that every game follows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Final, Generic, NamedTuple, NotRequired, TypeAlias, TypeVar

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from common.chance import Chance
from common.options import OptionsT
from common.text import gettext as _
from games.core.packs import PackT, read_pack_file

StateT = TypeVar("StateT")

Action: TypeAlias = dict[str, Any]  # plain JSON, with a `label` for people
View: TypeAlias = Mapping[str, Any]  # plain JSON

# Makes the moves that are nobody's choice, such as playing out a match. It is never offered more than one.
REFEREE: Final = -1


class Timer(NamedTuple):
    """Holds the referee's move back. The clock starts again whenever the key changes."""

    key: str
    seconds: float


class Step(TypedDict):
    """One moment of a match, for telling it afterwards."""

    side: int | None
    piece: str  # what was drawn or turned over, in a few characters
    text: str
    sides: NotRequired[list[dict[str, Any]]]  # for drawing it: what has changed on each side of the table


@dataclass(frozen=True, slots=True)
class SideResult:
    entrant: int  # counted from 0, in the order in which the game was given them
    score: int
    penalties: int | None = None
    place: int | None = None
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class MatchResult:
    number: int  # counted from 1, in the order of the fixtures
    sides: tuple[SideResult, ...]
    account: Sequence[Step] = ()
    games: tuple[tuple[int, int] | None, ...] = ()  # of a best-of-N match, whose score is the games won


class Game(ABC, Generic[OptionsT, PackT, StateT]):
    """Rules with no input or output. Seats count from 0, and several may be free to act at once.

    A state is a tree of dataclasses. It may hold the pack, as `pack`, which is not saved with it.
    Nothing may depend on the order of a dictionary's keys, which a database doesn't keep.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    state_version: ClassVar[int] = 1
    options_type: type[OptionsT]
    pack_type: type[PackT]
    state_type: type[StateT]

    @abstractmethod
    def player_counts(self, options: OptionsT) -> range: ...

    @abstractmethod
    def setup(self, options: OptionsT, pack: PackT, seats: Sequence[str], chance: Chance) -> StateT:
        """`seats` holds the players' names, in the order in which they sit."""

    @abstractmethod
    def actions(self, state: StateT, seat: int) -> list[Action]:
        """The game is over once no seat has any, nor the referee."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, action: Action, chance: Chance) -> list[str]:
        """Changes the state by a listed action. Returns what everyone at the table saw happen."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> View:
        """Built up from what the seat may know, never cut down from the state. None is an onlooker."""

    @abstractmethod
    def results(self, state: StateT) -> list[MatchResult]:
        """The matches finished so far, each after those that feed it."""

    @abstractmethod
    def ranks(self, state: StateT) -> list[int]:
        """Each seat's place in a finished game. A stand-in may hold the first."""

    @abstractmethod
    def bot(self, view: View, actions: Sequence[Action], chance: Chance) -> Action: ...

    def take_back(self, state: StateT, seat: int) -> Action | None:
        """Return the action that undoes the seat's last choice, if there is one.

        It is apart from `actions`, so that whatever picks among those always moves the game on.
        """
        return None

    def told(self, state: StateT, seat: int) -> list[Step]:
        """Return the steps so far of a match that the seat is following, and that has no result yet."""
        return []

    def deadline(self, state: StateT) -> Timer | None:
        return None

    def rename(self, state: StateT, names: Sequence[str]) -> None:
        """Brings the seats' names up to date, in a game whose players can be edited while it runs."""
        return

    def leave(self, state: StateT, seat: int, *, gone: bool) -> None:
        """The seat's player has withdrawn, or come back. A bot makes their moves meanwhile."""
        return

    def objection(self, view: View, action: Action) -> str:
        """Why an action isn't listed. It has only the seat's view, so it can give nothing away."""
        return _("That is not one of your moves.")

    @cached_property
    def house_pack(self) -> PackT:
        package = type(self).__module__.rpartition(".")[0]
        return read_pack_file(self.pack_type, (files(package) / "packs" / "house.toml").read_bytes())

    def save(self, state: StateT) -> Any:
        return self._states.dump_python(state, mode="json", exclude={"pack"})

    def load(self, saved: Any, version: int, pack: PackT) -> StateT:
        """A game that raises its `state_version` overrides this, to bring older states forward."""
        if version != self.state_version:
            raise ValueError(f"{self.name} can't read version {version} of its state")
        return self._states.validate_python({**saved, "pack": pack})

    @cached_property
    def _states(self) -> TypeAdapter[StateT]:
        return TypeAdapter(self.state_type)


AnyGame: TypeAlias = Game[Any, Any, Any]
