"""What is also asked of a game that is a format of its own, with its own stages and tables."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from common.chance import Chance
from games.core.packs import PackT
from tournaments.engine.departures import Departures
from tournaments.engine.formats.base import Format
from tournaments.engine.ledger import GameLedger
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, StagePlan
from tournaments.hosts.base import Document, Facts, Host, HostedEvent, HostOptionsT
from tournaments.hosts.hosting import OrganiserAction
from tournaments.hosts.modes import AsOneGame, Refereed
from tournaments.hosts.pack_sheet import PackSheet


class Tile(NamedTuple):
    number: int
    rounds: Sequence[Document]


class FormatHost(Host[HostOptionsT, PackT]):
    is_a_format = True
    online_mode: ClassVar[Refereed] = AsOneGame()
    draws_its_own_lots: ClassVar[bool] = False
    box_shapes_the_draw: ClassVar[bool] = False  # so it is checked on starting, and fixed from then on

    @classmethod
    def format(cls, pack: PackT | None = None) -> Format[HostOptionsT]:
        def build(draw: Draw, options: HostOptionsT) -> list[StagePlan]:
            return cls(options, pack or cls.game.house_pack).stages(draw)

        return Format(
            cls.game.name, cls.game.title, cls.options_type, build, takes_a_sport=False, fewest_entrants=1
        )

    @classmethod
    def online_format(cls) -> tuple[str, dict[str, str]]:
        return cls.game.name, {"mode": "online"}

    def allowed_actions(self, *, started: bool) -> Collection[OrganiserAction]:
        return [OrganiserAction.PIN]

    @property
    def starts_with_a_box_check(self) -> bool:
        return self.box_shapes_the_draw and not self.is_refereed

    @property
    def takes_a_pack_in_play(self) -> bool:
        return not (self.box_shapes_the_draw or self.is_refereed)

    def leaves_lots_to_a_worker(self, has_only_computers: Callable[[], bool]) -> bool:
        return self.draws_its_own_lots

    def stand_ins(self, draw: Draw) -> list[NewEntrant]:
        """Whom the draw adds to the field."""
        return []

    def seed_order(self, draw: Draw) -> list[EntrantId]:
        """The seeds that the draw gives the entrants."""
        return [entry.id for entry in draw.entries]

    def tiles(self, hosted: HostedEvent, chance: Chance) -> Mapping[int, Tile]:
        return {}

    @abstractmethod
    def stages(self, draw: Draw) -> list[StagePlan]:
        """Its matches are numbered in this order, as a game of the whole event numbers its results."""

    def opening_facts(self, hosted: HostedEvent, chance: Chance) -> Facts:
        """What Cupboard deals at the start. A refereed game deals for itself."""
        return {} if self.is_refereed else self.dealt_at_a_table(hosted, chance)

    def dealt_at_a_table(self, hosted: HostedEvent, chance: Chance) -> Facts:
        return {}

    @abstractmethod
    def ledger(self, hosted: HostedEvent, departures: Departures) -> GameLedger:
        """From public facts alone, so that no rank gives a secret away."""

    @property
    def can_know_secrets(self) -> bool:
        return not self.online_mode.deals_each_match

    def box_sheet(self, board: Document) -> PackSheet:
        """The numbers that one event at a table depends on."""
        return self.pack_sheet(self.pack)


AnyFormatHost: TypeAlias = FormatHost[Any, Any]
