"""What the rest of Cupboard asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.core.chance import Chance
from games.core.errors import Conflict
from games.core.game import AnyGame, View
from games.core.options import Options, described
from games.core.packs import PackT
from tournaments.engine.cast import NewEntrant, NewParticipant
from tournaments.engine.formats.base import Format
from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.resolver import LiveMatch
from tournaments.engine.roster import Roster
from tournaments.engine.scores import Scoreline
from tournaments.hosts.forms import FactsForm, LineupForm, ResultForm
from tournaments.hosts.pack_sheet import PackSheet
from tournaments.models import Entrant, MatchTile, Participant

Facts: TypeAlias = Mapping[int, Mapping[str, Any]]  # by entrant, then by name
Document: TypeAlias = Mapping[str, Any]  # the board, or a part of it


class HostOptions(Options):
    mode: Annotated[
        Literal["table", "online"],
        described(
            gettext_noop("Mode"),
            gettext_noop("At a table Cupboard keeps the score. Online it also deals and referees."),
            {"table": gettext_noop("At a table, with your own box"), "online": gettext_noop("Online")},
        ),
    ] = "table"


HostOptionsT = TypeVar("HostOptionsT", bound=HostOptions)


class Liberty(StrEnum):
    """What an organiser may do in any ordinary event, but a game may rule out."""

    EDIT_ENTRANTS = "edit_entrants"
    WITHDRAW = "withdraw"
    RESEED = "reseed"
    ADJUST_POINTS = "adjust_points"


class Cast(NamedTuple):
    entrants: Sequence[NewEntrant]
    participants: Sequence[NewParticipant]


@dataclass(frozen=True, slots=True)
class Situation:
    """An event as it stands, secrets included."""

    entrants: Sequence[Entrant]  # in seed order
    participants: Sequence[Participant]
    matches: Sequence[LiveMatch]
    facts: Facts
    tiles: Mapping[int, MatchTile]
    state: Any  # of the refereed game, or None
    finished: bool


class Tile(NamedTuple):
    number: int
    rounds: Sequence[Document]


class Publicity(NamedTuple):
    """What a game adds to the board."""

    entrants: Mapping[int, Document]
    summary: Document
    table: Document = {}
    matches: Mapping[int, Document] = {}  # by number
    secret_details: Collection[str] = ()  # of the sides


class Host(ABC, Generic[HostOptionsT, PackT]):
    game: ClassVar[AnyGame]
    options_type: type[HostOptionsT]
    templates: ClassVar[str]  # the folder
    entrant_kinds: ClassVar[Collection[str]]
    has_managers: ClassVar[bool] = False  # the people aren't the entrants, but own them
    draws_its_own_lots: ClassVar[bool] = False
    uses_tiles: ClassVar[bool] = False
    box_shapes_the_draw: ClassVar[bool] = False  # so it is checked on starting, and fixed from then on
    criteria_titles: ClassVar[Mapping[str, str]] = {}
    do_not_call_in_templates = True  # which are sometimes given the class

    def __init__(self, options: HostOptionsT, pack: PackT) -> None:
        self.options, self.pack = options, pack

    @classmethod
    def format(cls, pack: PackT | None = None) -> Format[HostOptionsT]:
        def build(draw: Draw, options: HostOptionsT) -> list[StagePlan]:
            return cls(options, pack or cls.game.house_pack).stages(draw)

        return Format(cls.game.name, cls.game.title, cls.options_type, build)

    @property
    def is_refereed(self) -> bool:
        return self.options.mode == "online"

    def check_is_at_a_table(self) -> None:
        if self.is_refereed:
            raise Conflict(_("Cupboard referees this game, so its results come from play."), code="refereed")

    def liberties(self, *, started: bool) -> Collection[Liberty]:
        return ()

    # Setting up

    @abstractmethod
    def cast(self, entrants: Sequence[NewEntrant], managers: Sequence[NewParticipant]) -> Cast:
        """Checks who was asked for, and fills in whoever the game brings."""

    def own_entrants(self) -> list[NewEntrant]:
        """Those that the game brings when none are listed."""
        return []

    @abstractmethod
    def cast_of_bots(self, players: int) -> Cast:
        """What `cupboard simulate` asks for."""

    def stand_in(self, entrants: int) -> NewEntrant | None:
        """Whom the draw adds to the field."""
        return None

    def seed_order(self, draw: Draw) -> list[EntrantId]:
        """The seeds that the draw gives the entrants."""
        return [entry.id for entry in draw.entries]

    def tiles(self, situation: Situation, chance: Chance) -> Mapping[int, Tile]:
        return {}

    @abstractmethod
    def stages(self, draw: Draw) -> list[StagePlan]:
        """Its matches are numbered in this order, as the game numbers its results."""

    @abstractmethod
    def game_options(self, situation: Situation) -> Options:
        """For the refereed game."""

    def opening_facts(self, situation: Situation, chance: Chance) -> Facts:
        """What Cupboard deals for a game at a table."""
        return {}

    # Scoring

    @abstractmethod
    def read_result(self, situation: Situation, match: LiveMatch, given: Scoreline) -> Scoreline:
        """Checks a result from the table, and completes it. A complete one comes back unchanged."""

    @abstractmethod
    def read_lineup(self, situation: Situation, match: LiveMatch, given: object) -> Any:
        """Checks what a simulation was asked to start from, and returns it as plain JSON."""

    @abstractmethod
    def simulate(self, situation: Situation, match: LiveMatch, lineup: Any, chance: Chance) -> Scoreline: ...

    @abstractmethod
    def read_facts(self, situation: Situation, given: Facts) -> Facts:
        """Checks facts from the table. None takes one back."""

    def lapsed_facts(self, situation: Situation) -> Facts:
        """Those to take back now that the event has been reopened, each as None."""
        return {}

    @abstractmethod
    def ledger(self, situation: Situation, roster: Roster) -> Ledger:
        """From public facts alone, so that no rank gives a secret away."""

    # Showing

    @abstractmethod
    def publicity(self, situation: Situation) -> Publicity: ...

    @abstractmethod
    def table_view(self, situation: Situation, participant: Participant) -> View:
        """What a person's seat shows when the game isn't refereed."""

    @abstractmethod
    def secrets(self, situation: Situation) -> list[tuple[str, str]]:
        """Each secret's subject and content."""

    @classmethod
    @abstractmethod
    def summary_lines(cls, board: Document) -> list[str]:
        """The game's summary, for the terminal."""

    # Forms

    @classmethod
    def choices_for(cls, option: str, pack: PackT) -> list[str]:
        """For an option that lists parts of a pack."""
        return []

    @abstractmethod
    def result_form(self, board: Document, match: Document, **binding: Any) -> ResultForm: ...

    @abstractmethod
    def lineup_form(self, board: Document, match: Document, **binding: Any) -> LineupForm | None:
        """None for a match that a worker can't play."""

    @abstractmethod
    def facts_form(self, board: Document, **binding: Any) -> FactsForm | None: ...

    @classmethod
    @abstractmethod
    def pack_sheet(cls, pack: PackT) -> PackSheet:
        """All of the board's numbers."""

    @abstractmethod
    def box_sheet(self, board: Document) -> PackSheet:
        """The numbers that one event at a table depends on."""


AnyHost: TypeAlias = Host[Any, Any]
