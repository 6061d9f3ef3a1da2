"""What the rest of Cupboard asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.chance import Chance
from common.errors import BadInput, Conflict
from common.options import Options, described
from games.core.game import AnyGame, View
from games.core.packs import PackT
from games.core.sitting import Sitting
from tournaments.engine.formats import single_elimination
from tournaments.engine.matches import LiveMatch
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.plan import MatchPlan
from tournaments.engine.scores import Scoreline
from tournaments.hosts.forms import FactsForm, LineupForm, ResultForm
from tournaments.hosts.glossary import Glossary, Meaning
from tournaments.hosts.hosting import Hosting
from tournaments.hosts.modes import MatchByMatch, Mode, Refereed
from tournaments.hosts.pack_sheet import PackSheet
from tournaments.hosts.people import EntryList
from tournaments.hosts.story import Document as Document
from tournaments.hosts.story import Story
from tournaments.models import Entrant, MatchTile, Participant

Facts: TypeAlias = Mapping[int, Mapping[str, Any]]  # by entrant, then by name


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


@dataclass(frozen=True, slots=True)
class HostedEvent:
    """An event as it stands, secrets included, or one pod of it.

    Where each match is a game, it may be just some entrants'.
    """

    entrants: Sequence[Entrant]  # in seed order
    participants: Sequence[Participant]
    matches: Sequence[LiveMatch]
    facts: Facts
    tiles: Mapping[int, MatchTile]
    state: Any  # of the refereed game, or None
    finished: bool
    closed: bool  # by the organiser, with matches unplayed
    secrets_kept: bool  # though closed, since it may be reopened
    stage: int = 0  # for a pod, the position of its rounds

    def narrowed_to(self, entrants: Collection[int]) -> "HostedEvent":
        """Return it as if only those entrants had been read."""
        return replace(
            self,
            entrants=[entrant for entrant in self.entrants if entrant.pk in entrants],
            participants=[person for person in self.participants if person.entrant_id in entrants],
            matches=[match for match in self.matches if any(one in entrants for one in match.state.entrants)],
            facts={pk: facts for pk, facts in self.facts.items() if pk in entrants},
            tiles={pk: tile for pk, tile in self.tiles.items() if pk in entrants},
        )

    def people_in(self, match: LiveMatch) -> list[Participant]:
        """In the order of their seats."""
        return [p for entrant in match.state.entrants for p in self.participants if p.entrant_id == entrant]


class Publicity(NamedTuple):
    """What a game adds to the board."""

    entrants: Mapping[int, Document]
    summary: Document
    table: Document = {}
    matches: Mapping[int, Document] = {}  # by number
    secret_details: Collection[str] = ()  # of the sides


class Host(Hosting, ABC, Generic[HostOptionsT, PackT]):
    """By itself, a game that is each match of an ordinary format. Any other has a `FormatHost`."""

    game: ClassVar[AnyGame]
    options_type: type[HostOptionsT]
    templates: ClassVar[str]  # the folder
    story: ClassVar[type[Story]]
    blurb: ClassVar[str]  # the game in a sentence
    usual_players: ClassVar[int] = 4
    demo_players: ClassVar[int] = 4
    entrant_kinds: ClassVar[Collection[str]] = (Entrant.Kind.HUMAN, Entrant.Kind.BOT)
    online_mode: ClassVar[Refereed] = MatchByMatch()
    # What a seat at a table shows above the game's own `_table_seat.html`.
    above_a_table_seat: ClassVar[Sequence[str]] = ("pages/seat/_reports.html", "pages/seat/_overdue.html")
    criteria_titles: ClassVar[Mapping[str, str]] = {}
    do_not_call_in_templates = True  # which are sometimes given the class

    def __init__(self, options: HostOptionsT, pack: PackT) -> None:
        self.options, self.pack = options, pack

    @property
    def stylesheet(self) -> str:
        return f"tournaments/{self.templates}.css"

    @property
    def mode(self) -> Mode:
        return self.online_mode if self.options.mode == "online" else Mode()

    def entrants_to_read(self, about: Collection[int] | None) -> Collection[int] | None:
        """Return whose part of the event bears on these entrants. None stands for everyone's."""
        return about if self.online_mode.deals_each_match else None

    # Setting up

    def entry_list(self, entrants: Sequence[NewEntrant], managers: Sequence[NewParticipant]) -> EntryList:
        """Checks who was asked for, and fills in whoever the game brings."""
        return EntryList(entrants, managers)

    def split_of(self, board: Document) -> Document | None:
        """Return how the field is split into pods, if it is, and how many boxes that takes."""
        return None

    @classmethod
    def online_format(cls) -> tuple[str, dict[str, str]]:
        """Return the format and options of the plainest online event of this game."""
        return single_elimination.FORMAT.name, {"mode": "online", "game": cls.game.name}

    @abstractmethod
    def game_options(self, hosted: HostedEvent, match: LiveMatch | None) -> Options:
        """For a refereed game: this match's, or the whole event's."""

    def further_matches(self, read: Callable[[], HostedEvent]) -> list[MatchPlan]:
        """Those to add to a leaderboard, as things stand, for the entrants that `read` gives."""
        return []

    # Scoring

    @abstractmethod
    def read_result(self, hosted: HostedEvent, match: LiveMatch, given: Scoreline) -> Scoreline:
        """Checks a result from the table, and completes it. A complete one comes back unchanged."""

    def read_lineup(self, hosted: HostedEvent, match: LiveMatch, given: object) -> Any:
        """Checks what a simulation was asked to start from, and returns it as plain JSON."""
        if given is not None:
            raise BadInput({"lineup": _("This game takes no line-up.")})

    def simulate(self, hosted: HostedEvent, match: LiveMatch, lineup: Any, chance: Chance) -> Scoreline:
        """Bots play every seat."""
        names = [person.name for person in hosted.people_in(match)]
        options = self.game_options(hosted, match)
        sitting = Sitting.begin(self.game, options, self.pack, names, str(chance.below(2**64)))
        while move := sitting.automatic_move(range(len(names))):
            sitting.move(*move)
        [result] = self.game.results(sitting.state)
        return Scoreline.from_play(result)

    def read_facts(self, hosted: HostedEvent, given: Facts) -> Facts:
        """Checks facts from the table. None takes one back."""
        raise Conflict(_("This game notes nothing but its results."), code="not_in_this_game")

    def lapsed_facts(self, hosted: HostedEvent) -> Facts:
        """Those to take back now that the event has been reopened, each as None."""
        return {}

    # Showing

    @abstractmethod
    def publicity(self, hosted: HostedEvent) -> Publicity: ...

    @abstractmethod
    def meanings(self) -> Iterable[Meaning]:
        """Return the game's terms and the pack's cards."""

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self.meanings())

    def secrets(self, hosted: HostedEvent) -> list[tuple[str, str]]:
        """Each secret's subject and content."""
        return []

    def tile_held(self, entrant: int, read_board: Callable[[], Document]) -> dict[str, Any] | None:
        return None

    def tile_in(self, hosted: HostedEvent, entrant: int) -> Document | None:
        return None

    def table_view(self, hosted: HostedEvent, participant: Participant) -> View:
        """What a person's seat shows when the game isn't refereed."""
        return {}

    def seen_from_seat(self, board: Document, entrant: int | None) -> object:
        """Return what a seat's templates and forms read of the board, besides its matches and the summary.

        The seat's page is drawn again only when that has changed.
        """
        tables = (group["standings"] for stage in board["stages"] for group in stage["groups"])
        own = ((row, len(rows)) for rows in tables for row in rows if row["entrant"] == entrant)
        return [(row["rank"], row["shared"], row["played"], among) for row, among in own]

    @classmethod
    def summary_lines(cls, board: Document) -> list[str]:
        """The game's summary, for the terminal."""
        return []

    @classmethod
    def managers_places(cls, board: Document) -> Mapping[str, int]:
        """By name, in a finished game that has managers."""
        return {}

    # Forms

    @classmethod
    def choices_for(cls, option: str, pack: PackT) -> list[str]:
        """For an option that lists parts of a pack."""
        return []

    @abstractmethod
    def result_form(self, board: Document, match: Document, **binding: Any) -> ResultForm: ...

    def lineup_form(self, board: Document, match: Document, **binding: Any) -> LineupForm | None:
        """None for a match that needs no line-up, or that a worker can't play."""
        return None

    def facts_form(self, board: Document, **binding: Any) -> FactsForm | None:
        """For the desk."""
        return None

    def own_facts_form(self, board: Document, person: Participant, **binding: Any) -> FactsForm | None:
        """For what a person may note from their seat."""
        return None

    @classmethod
    @abstractmethod
    def pack_sheet(cls, pack: PackT) -> PackSheet:
        """All of the board's numbers."""


AnyHost: TypeAlias = Host[Any, Any]
