"""Rounds at tables of several, and perhaps a final table."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator

from common.chance import Chance
from common.errors import BadInput
from common.options import described
from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.departures import Departures
from tournaments.engine.formats.base import Format
from tournaments.engine.formats.heats import SeatsOptions, heats_stage
from tournaments.engine.ledger import Ledger
from tournaments.engine.limits import MAX_POD_ROUNDS, MAX_POINTS, MAX_SEATS
from tournaments.engine.matches import MatchState
from tournaments.engine.paths import EntrantId
from tournaments.engine.place_ledger import RANKING, PlaceLedger
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.rules import Intake, PlaceRules, SeatingRules, StageRules, TableRules
from tournaments.engine.seating.rounds import AtTables
from tournaments.engine.stages.chain import Link, chained
from tournaments.engine.stages.kind import FileTable
from tournaments.engine.stages.paired_rounds import PairedRounds
from tournaments.engine.stages.several_sides import ScoredByPlaces

_AT_TABLES = AtTables()


class Pods(ScoredByPlaces, PairedRounds):
    pairer = seater = _AT_TABLES

    def options_for_tables(self, tables: Sequence[FileTable]) -> dict[str, Any]:
        pods = [table for table in tables if not table.is_knockout] or tables
        finals = [table for table in tables if table.is_knockout] if len(pods) < len(tables) else []
        return {
            "seats": max(3, *(len(table.places) for table in pods)),
            "rounds": max(table.round for table in pods),
            **({"final_table": len(finals[0].places)} if len(finals) == 1 else {}),
        }

    def ledger(
        self,
        rules: StageRules,
        matches: Sequence[MatchState],
        adjustments: Mapping[EntrantId, float],
        departures: Departures,
        *,
        more_rounds: bool,
    ) -> Ledger:
        assert rules.places
        return PlaceLedger(matches, rules.places, adjustments, departures, more_rounds)


PODS = Pods("pods")


def _read_place_points(value: object) -> tuple[float, ...] | None:
    if value is None:
        return None
    if not isinstance(value, list | tuple) or not all(
        type(number) in (int, float) and abs(number) <= MAX_POINTS for number in value
    ):
        raise ValueError(_("Give a number of at most %d for each place, such as [5, 3, 2, 1].") % MAX_POINTS)
    if list(value) != sorted(value, reverse=True) or len(set(value)) < 2:
        raise ValueError(
            _("Start with first place. It must beat last place, and no place may beat the one above.")
        )
    return tuple(value)


class PodsOptions(SeatsOptions):
    fewest_seats: Annotated[
        int | None,
        Field(
            ge=2,
            le=MAX_SEATS,
            title=gettext_noop("Fewest at a table"),
            description=gettext_noop("For when the players don’t divide evenly. Leave empty for one less."),
        ),
    ] = None
    rounds: Annotated[
        int,
        Field(
            ge=1,
            le=MAX_POD_ROUNDS,
            title=gettext_noop("Rounds"),
            description=gettext_noop("How many games each plays."),
        ),
    ] = 3
    pairing: Annotated[
        Literal["mix", "swiss"],
        described(
            gettext_noop("Seating"),
            gettext_noop("Who sits with whom."),
            {"mix": gettext_noop("Meet as many as possible"), "swiss": gettext_noop("By the standings")},
        ),
    ] = "mix"
    place_points: Annotated[
        tuple[float, ...] | None,
        PlainValidator(_read_place_points),
        Field(
            title=gettext_noop("Points for each place"),
            description=gettext_noop(
                "At a full table, from first to last. Leave empty for a point for each player beaten."
            ),
        ),
    ] = None
    final_table: Annotated[
        int,
        Field(
            ge=0,
            le=MAX_SEATS,
            title=gettext_noop("Players at a final table"),
            description=gettext_noop("The best play one more game, for the top places. 0 for none."),
        ),
    ] = 0


def build(draw: Draw, options: PodsOptions) -> list[StagePlan]:
    size, finalists = len(draw.entries), options.final_table
    if finalists == 1 or finalists > size:
        message = _("Give 0 for no final table, or from 2 to %d players.") % min(size, MAX_SEATS)
        raise BadInput({"options.final_table": message})
    final = Link(
        lambda own: heats_stage(own, finalists, PlaceRules(lowest_wins=options.lowest_wins)),
        _("Final table"),
        [Intake(stage=0, first=1, last=finalists)],
    )
    return chained(draw, [Link(lambda own: _rounds(own, options)), *([final] if finalists else [])])


def structure(draw: Draw, options: PodsOptions) -> StagePlan:
    if options.final_table:
        raise BadInput({"options.final_table": _("In a chain, add the final table as a stage of heats.")})
    return _rounds(draw, options)


def _rounds(draw: Draw, options: PodsOptions) -> StagePlan:
    seats, fewest = options.seats, options.fewest_seats or options.seats - 1
    points = options.place_points or tuple(range(seats - 1, -1, -1))
    if fewest > seats:
        raise BadInput({"options.fewest_seats": _("A table has only %d seats.") % seats})
    if len(points) != seats:
        raise BadInput({"options.place_points": _("Give %d numbers, one for each seat.") % seats})
    if len(draw.entries) < fewest:
        message = _("A table needs at least %(fewest)d players, and there are only %(count)d.")
        raise BadInput({"entrants": message % {"fewest": fewest, "count": len(draw.entries)}})
    lot = Chance(draw.random_seed, "seating").below(2**31)
    rules = StageRules(
        paired_rounds=options.rounds,
        table=TableRules(ranking=RANKING),
        seating=SeatingRules(seats=seats, fewest=fewest, by_standings=options.pairing == "swiss", lot=lot),
        places=PlaceRules(lowest_wins=options.lowest_wins, points=points),
    )
    to_come = options.rounds * _AT_TABLES.matches_for(rules, len(draw.entries))
    return StagePlan(_("Rounds"), PODS, rules, [], {"": [entry.id for entry in draw.entries]}, to_come)


FORMAT = Format(
    "pods", gettext_noop("Pods: rounds at tables of several"), PodsOptions, build, PODS, structure
)
