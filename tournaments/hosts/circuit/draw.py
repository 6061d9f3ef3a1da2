"""Tiles, and the rounds and final that follow from them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from common.chance import Chance
from common.errors import BadInput
from common.phrases import phrase as _
from games.core.circuit import CircuitPack, fixtures_of
from tournaments.engine.knockout import Knockout, after_the_tables
from tournaments.engine.paths import Place, Seed, Source
from tournaments.engine.plan import Draw, MatchPlan, StagePlan
from tournaments.engine.rules import StageRules
from tournaments.engine.stages.tables import TILES
from tournaments.hosts.base import Document, Facts, HostedEvent
from tournaments.hosts.circuit.tally import TILE
from tournaments.hosts.format_host import Tile


class ChosenTiles(NamedTuple):
    facts: Facts
    pack: CircuitPack | None = None  # with the new schedule, if the pairs were tapped in
    name: str = ""


def checked_holders(hosted: HostedEvent, given: Facts, seats: int) -> Facts:
    if any(facts.keys() != {TILE} for facts in given.values()):
        raise BadInput({TILE: _("Before the start, only who holds which tile can be noted.")})
    holders: dict[int, str] = {}
    for entrant in hosted.entrants:
        number = given.get(entrant.pk, hosted.facts.get(entrant.pk, {})).get(TILE)
        if number is None:
            continue
        if entrant.pk in given and (type(number) is not int or not 1 <= number <= seats):
            raise BadInput(
                {
                    TILE: _("%(name)s needs one of the tiles 1 to %(seats)d.")
                    % {"name": entrant.name, "seats": seats}
                }
            )
        if holders.setdefault(number, entrant.name) != entrant.name:
            message = _("%(one)s and %(other)s can't both hold tile %(number)d.")
            raise BadInput(
                {TILE: message % {"one": holders[number], "other": entrant.name, "number": number}}
            )
    return given


def dealt_tiles(
    hosted: HostedEvent, pack: CircuitPack, printed: Callable[[int], Document], chance: Chance
) -> dict[int, Tile]:
    """Those that nobody is known to hold are dealt at random."""
    seats = len(hosted.entrants)
    noted = (hosted.facts.get(entrant.pk, {}).get(TILE) for entrant in hosted.entrants)
    held = [number if number and number <= seats else None for number in noted]  # the field may have shrunk
    free = chance.shuffled(number for number in range(1, seats + 1) if number not in held)
    numbers = [number or free.pop() for number in held]
    fixtures = fixtures_of(pack.schedule(seats), numbers)
    return {
        entrant.pk: Tile(
            numbers[index],
            [
                {"table": fixture.table, "side": fixture.sides.index(index) + 1, **printed(fixture.round)}
                for fixture in fixtures
                if index in fixture.sides
            ],
        )
        for index, entrant in enumerate(hosted.entrants)
    }


def tile_document(hosted: HostedEvent, entrant: int, printed: Callable[[int], Document]) -> Document:
    def opponent(index: int, table: int) -> str:
        others = (other for other in hosted.entrants if other.pk != entrant)
        return next(other.name for other in others if hosted.tiles[other.pk].rounds[index]["table"] == table)

    tile = hosted.tiles[entrant]
    rounds = [
        {"round": index + 1, **printed(index + 1), **stop, "opponent": opponent(index, stop["table"])}
        for index, stop in enumerate(tile.rounds)
    ]
    return {"number": tile.number, "rounds": rounds}


def round_matches(sources: Sequence[Source], tiles: Sequence[int], pack: CircuitPack) -> list[MatchPlan]:
    return [
        MatchPlan(
            f"R{fixture.round}-{fixture.table}",
            fixture.round,
            _("Round %d") % fixture.round,
            tuple(sources[side] for side in fixture.sides),
            group="",
            table=fixture.table,
        )
        for fixture in fixtures_of(pack.schedule(len(sources)), tiles)
    ]


def stages(draw: Draw, pack: CircuitPack, rules: StageRules) -> list[StagePlan]:
    entries = draw.entries
    tiles = [entry.tile or entry.seed for entry in entries]
    matches = round_matches([Seed(entry.seed) for entry in entries], tiles, pack)
    return [
        StagePlan(_("Rounds"), TILES, rules, matches, {"": [entry.id for entry in entries]}),
        after_the_tables([Place("", 1), Place("", 2)], Knockout(), name=_("Final")),
    ]
