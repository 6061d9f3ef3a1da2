from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from django.utils.translation import gettext as _

from common.chance import Chance
from common.errors import BadInput, Conflict
from common.phrases import joined, phrase
from games.core.circuit import CircuitPack, seats_for
from games.core.game import View
from tournaments.engine.criteria import POINTS
from tournaments.engine.departures import Departures
from tournaments.engine.formats.base import Format, check_field_size
from tournaments.engine.ledger import GameLedger, Ledger, Measure
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry, StagePlan
from tournaments.engine.rules import Points, Ranking, StageRules, TableRules
from tournaments.engine.stages.chain import Link, chained
from tournaments.hosts.base import Document, Facts, HostedEvent, Publicity
from tournaments.hosts.circuit import draw as drawing
from tournaments.hosts.circuit import splitting
from tournaments.hosts.circuit.boards import game_of_entrant
from tournaments.hosts.circuit.forms import CountsForm
from tournaments.hosts.circuit.sheets import schedule_grids
from tournaments.hosts.circuit.splitting import MOST_PLAYERS, CircuitOptions, Level
from tournaments.hosts.circuit.tally import (
    TILE,
    TOTAL,
    Tally,
    counted,
    in_the_rounds,
    players_in,
    ranked,
    rounds_are_over,
)
from tournaments.hosts.format_host import FormatHost, Tile
from tournaments.hosts.hosting import OrganiserAction
from tournaments.hosts.pack_sheet import Grid
from tournaments.hosts.people import EntryList
from tournaments.models import Entrant, Participant

CircuitPackT = TypeVar("CircuitPackT", bound=CircuitPack)
CircuitOptionsT = TypeVar("CircuitOptionsT", bound=CircuitOptions)


class CircuitHost(FormatHost[CircuitOptionsT, CircuitPackT]):
    demo_players = 3
    box_seats: ClassVar[int]
    stand_in_name: ClassVar[str]
    points_title: ClassVar[str]
    what_to_count: ClassVar[str]  # after the last round
    tile_title: ClassVar[str]
    counts: ClassVar[Sequence[str]]  # the tiebreaks, in order
    asked: ClassVar[Sequence[str]] = ()  # of those, the ones that results don't show
    lots: ClassVar[str]  # the name of the last resort
    _chain: Sequence[Link] = ()

    @abstractmethod
    def tally(self, hosted: HostedEvent) -> Tally: ...

    def printed_on_tiles(self, round_number: int) -> Document:
        """Besides the table and side."""
        return {}

    def allowed_actions(self, *, started: bool) -> Collection[OrganiserAction]:
        if self.in_a_chain:  # for the other stages' sake
            return set(OrganiserAction) - {OrganiserAction.PIN}
        if started and self.is_refereed:
            return [OrganiserAction.WITHDRAW]
        return OrganiserAction.WITHDRAW, OrganiserAction.EDIT_ENTRANTS, OrganiserAction.SUBSTITUTE

    def levels(self, players: int) -> list[Level]:
        """Return the games that a field of this size plays, in playing order."""
        return splitting.levels_for(players, self.options, self.pack.most_players, self.box_seats)

    def boxes_needed(self, players: int) -> int:
        return 0 if self.is_refereed else splitting.boxes_needed(self.levels(players), self.box_seats)

    def _checked_levels(self, players: int) -> list[Level]:
        if not 1 <= players <= MOST_PLAYERS:
            message = _("This game takes 1 to %(most)d players, not %(count)d.")
            raise BadInput({"entrants": message % {"most": MOST_PLAYERS, "count": players}})
        if self.options.boxes and self.options.boxes < (needed := self.boxes_needed(players)):
            message = _("%(count)d players need %(needed)d boxes, and you have %(boxes)d.")
            about = {"count": players, "needed": needed, "boxes": self.options.boxes}
            raise BadInput({"options.boxes": message % about})
        return self.levels(players)

    def entry_list(self, entrants: Sequence[NewEntrant], managers: Sequence[NewParticipant]) -> EntryList:
        if self.in_a_chain:
            check_field_size(len(entrants))
        trial = (Entry(EntrantId(seed), seed, entrant.group) for seed, entrant in enumerate(entrants, 1))
        reserved = {_(self.stand_in_name), *(one.name for one in self.stand_ins(Draw(tuple(trial), "trial")))}
        if not {name_key(entrant.name) for entrant in entrants}.isdisjoint(map(name_key, reserved)):
            message = _("The draw adds the %s when one is needed. Leave it out.")
            raise BadInput({"entrants": message % _(self.stand_in_name)})
        if not self.is_refereed and any(entrant.kind == Entrant.Kind.BOT for entrant in entrants):
            raise BadInput({"entrants": _("A bot can't hold cards at a table. Bots play online.")})
        return EntryList(entrants, ())

    def stand_ins(self, draw: Draw) -> list[NewEntrant]:
        plans = self._in_pods(draw)
        pods = splitting.odd_pods(plans) if plans else [""] * (len(draw.entries) % 2)
        return [NewEntrant(f"{_(self.stand_in_name)} {pod}".strip(), Entrant.Kind.AUTOMA) for pod in pods]

    def _is_in_pods(self, players: int) -> bool:
        return self.in_a_chain or len(self.levels(players)) > 1

    def tiles(self, hosted: HostedEvent, chance: Chance) -> Mapping[int, Tile]:
        if self._is_in_pods(len(players_in(hosted))):
            return {}  # a pod's are in its stage's rules
        held = {} if self.is_refereed else hosted.facts
        return drawing.dealt_tiles(replace(hosted, facts=held), self.pack, self.printed_on_tiles, chance)

    @property
    def _rules(self) -> StageRules:
        return StageRules(table=TableRules(ranking=Ranking(criteria=(POINTS, *self.counts, self.lots))))

    def stages(self, draw: Draw) -> list[StagePlan]:
        players = tuple(entry for entry in draw.entries if not entry.is_a_stand_in)
        if plans := self._in_pods(replace(draw, entries=players)):
            return splitting.with_stand_ins(plans, [one.id for one in draw.entries if one.is_a_stand_in])
        return drawing.stages(draw, self.pack, self._rules)

    def _in_pods(self, draw: Draw) -> list[StagePlan]:
        """Return the event's stages, less the stand-ins. There are none if it is all one game."""
        if self._chain:
            return chained(draw, self._chain, is_custom=True)
        levels = self._checked_levels(len(draw.entries))
        return splitting.pod_stages(draw, levels, self.pack, self._rules) if levels[1:] else []

    @classmethod
    def format(cls, pack: CircuitPackT | None = None) -> Format[CircuitOptionsT]:
        def structure(draw: Draw, options: CircuitOptionsT) -> StagePlan:
            return cls(options, pack or cls.game.house_pack)._as_a_stage(draw)

        return replace(super().format(pack), structure=structure)

    def _as_a_stage(self, draw: Draw) -> StagePlan:
        levels = self._checked_levels(len(draw.entries))
        first, *sequel = splitting.pod_stages(draw, levels, self.pack, self._rules)
        return replace(first, sequel=tuple(sequel))

    def join_chain(self, links: Sequence[Link], position: int) -> None:
        """Become the host of a chain, whose link at that position is this game."""
        own = replace(links[position], structure=self._as_a_stage)
        self.in_a_chain, self._chain = True, [*links[:position], own, *links[position + 1 :]]

    def leaves_lots_to_a_worker(self, has_only_computers: Callable[[], bool]) -> bool:
        """A refereed game settles who plays its final, but not who else goes on from a pod."""
        return self.is_refereed or super().leaves_lots_to_a_worker(has_only_computers)

    def keeps_its_table(self, group: str | int | None) -> bool:
        return group is not None  # the tiles print every table but the last final's

    def table_name(self, number: int) -> str:
        return joined(" ", [phrase(self.table_title), str(number)])

    def tile_held(self, entrant: int, read_board: Callable[[], Document]) -> dict[str, Any] | None:
        return next((one["tile"] for one in read_board()["entrants"] if one["id"] == entrant), None)

    def tile_in(self, hosted: HostedEvent, entrant: int) -> Document:
        return drawing.tile_document(hosted, entrant, self.printed_on_tiles)

    def printed_parts(self, board: Document) -> dict[str, str]:
        are_dealt = any(entrant["tile"] for entrant in board["entrants"])
        return super().printed_parts(board) | ({"tiles": _(self.tile_title)} if are_dealt else {})

    def points_column(self, group: Document) -> tuple[str, str] | None:
        if self.in_a_chain and "points_hidden" not in group:
            return None
        is_estimated, is_hidden = group.get("points_estimated", False), group.get("points_hidden", False)
        return _(self.points_title), "≈ " * is_estimated + "%s" + " + ?" * is_hidden

    def split_of(self, board: Document) -> Document | None:
        if self.in_a_chain:
            return None
        is_a_draft = not board["stages"]  # whose leavers will be left out
        players = sum(
            one["kind"] != Entrant.Kind.AUTOMA and not (is_a_draft and one["withdrawn"])
            for one in board["entrants"]
        )
        try:
            *levels, last = self.levels(players)
        except BadInput:  # which starting it explains
            return None
        pods = [
            {
                "count": len(sizes),
                "fewest": min(sizes.values()),
                "most": max(sizes.values()),
                "advance": advance,
            }
            for sizes, advance in levels
        ]
        return {"pods": pods, "final": last.sizes[""], "boxes": self.boxes_needed(players)} if pods else None

    @property
    def takes_printed_tiles(self) -> bool:
        return not (self.is_refereed or self.in_a_chain)

    def pods_tile_grids(self, board: Document) -> list[Grid]:
        """Return the schedules that a split field will be dealt from, to check against a box's tiles."""
        if board["stages"] or not (split := self.split_of(board)):
            return []
        sizes = [split["final"], *(level[end] for level in split["pods"] for end in ("fewest", "most"))]
        return schedule_grids(self.pack, _(self.table_title), only={seats_for(size) for size in sizes})

    def tiles_held(self, hosted: HostedEvent) -> list[int]:
        return [hosted.tiles[entrant.pk].number for entrant in hosted.entrants]

    def read_facts(self, hosted: HostedEvent, given: Facts) -> Facts:
        self.mode.check_takes_results()
        if not hosted.matches and not any(TOTAL in facts for facts in given.values()):
            if self._is_in_pods(len(hosted.entrants)):
                raise Conflict(_("Cupboard deals each pod’s tiles at the start."), code="in_pods")
            return drawing.checked_holders(hosted, given, seats_for(len(hosted.entrants)))
        if any(TILE in facts for facts in given.values()):
            raise Conflict(_("The event has started, so its tiles are dealt."), code="started")
        if not (hosted.matches and rounds_are_over(hosted)):
            raise Conflict(_("The count comes after the last round, which isn't over."), code="round_open")
        names = {entrant.pk: entrant.name for entrant in ranked(hosted)}
        for entrant, facts in given.items():
            if entrant not in names:
                raise BadInput({"entrant": _("Only those in the table have a count.")})
            for name, value in facts.items():
                if name not in (TOTAL, *self.asked):
                    raise BadInput({name: _("Give one of: %s.") % ", ".join((TOTAL, *self.asked))})
                if value is not None and not (type(value) is int and 0 <= value <= MAX_SCORE):
                    message = _("%(name)s: give a whole number from 0 to %(most)d.")
                    raise BadInput({name: message % {"name": names[entrant], "most": MAX_SCORE}})
        return given

    def lapsed_facts(self, hosted: HostedEvent) -> Facts:
        counts = dict.fromkeys((TOTAL, *self.asked))
        return {} if rounds_are_over(hosted) else {entrant.pk: counts for entrant in hosted.entrants}

    def ledger(self, hosted: HostedEvent, departures: Departures) -> GameLedger:
        tally, everyone = self.tally(hosted), [EntrantId(entrant.pk) for entrant in hosted.entrants]
        played = Ledger((match.state for match in in_the_rounds(hosted)), Points(0, 0, 0))
        records = {pk: replace(played.record(pk), points=tally.points.get(pk, 0)) for pk in everyone}
        measures: dict[str, Any] = {self.lots: Measure(_by_id(tally.lots), lower_wins=True)}
        known = set(everyone)
        for name in self.counts:  # one that isn't known must stop those after it too
            known &= tally.tiebreaks.get(name, {}).keys()
            measures[name] = Measure({pk: tally.tiebreaks[name][pk] for pk in known})
        return GameLedger(
            records,
            measures,
            () if tally.is_final else everyone,
            departures,
            unranked=set(everyone) - {entrant.pk for entrant in ranked(hosted)},
            without_a_final=everyone if tally.is_won_outright else (),
        )

    def publicity(self, hosted: HostedEvent) -> Publicity:
        if not hosted.matches:
            held = {e.pk: {"details": {TILE: hosted.facts.get(e.pk, {}).get(TILE)}} for e in hosted.entrants}
            return Publicity(held, {"won_outright": False})
        tally = self.tally(hosted)
        entrants: dict[int, dict[str, Any]] = {
            entrant.pk: {
                "tile": self.tile_in(hosted, entrant.pk),
                "details": {
                    **tally.details.get(entrant.pk, {}),
                    **{name: counted(hosted, name).get(entrant.pk) for name in (TOTAL, *self.asked)},
                },
            }
            for entrant in hosted.entrants
        }
        if tally.awaits_the_stand_ins_total:
            entrants[hosted.entrants[-1].pk]["details"]["total_awaited"] = True
        table = {"points_estimated": tally.is_estimated, "points_hidden": tally.is_partly_hidden}
        return Publicity(entrants, {"won_outright": tally.is_won_outright}, table)

    def table_view(self, hosted: HostedEvent, participant: Participant) -> View:
        return self.tally(hosted).details.get(participant.entrant_id or 0, {})

    def seen_from_seat(self, board: Document, entrant: int | None) -> object:
        """A line-up's form starts from what was noted in other people's matches."""
        board = game_of_entrant(board, entrant)
        stages = board["stages"]
        noted = [
            side.get("details") for stage in stages for match in stage["matches"] for side in match["sides"]
        ]
        return board["entrants"], stages[1:], [stage["groups"] for stage in stages], noted, board.get("pod")

    @classmethod
    def summary_lines(cls, board: Document) -> list[str]:
        return [_("Decided without a final.")] * board["game"]["summary"]["won_outright"]

    def facts_form(self, board: Document, **binding: Any) -> CountsForm | None:
        titles = {
            TOTAL: _(self.points_title),
            **{name: _(self.criteria_titles[name]) for name in self.asked},
        }
        return CountsForm(board, titles, _(self.what_to_count), **binding)


def _by_id(values: Mapping[int, int]) -> dict[EntrantId, float]:
    return {EntrantId(entrant): value for entrant, value in values.items()}
