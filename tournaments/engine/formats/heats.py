"""A knockout at tables of several, from each of which the best go on."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby
from typing import Annotated, Any

from pydantic import Field

from common.errors import BadInput
from common.options import Options
from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.formats.base import Format
from tournaments.engine.limits import MAX_ENTRANTS, MAX_SEATS
from tournaments.engine.matches import OPEN, LiveMatch
from tournaments.engine.paths import EntrantId, Finisher, Seed, Source
from tournaments.engine.plan import Draw, MatchPlan, StagePlan
from tournaments.engine.rules import Intake, PlaceRules, StageRules
from tournaments.engine.seating.sizes import even_sizes
from tournaments.engine.stages.chain import Link, chained
from tournaments.engine.stages.kind import Changed, FileTable, Seat, Tier, origin_of
from tournaments.engine.stages.several_sides import ScoredByPlaces
from tournaments.engine.view import EventView


class Heats(ScoredByPlaces):
    """Those who go out in one round, from the same place at their tables, share a place."""

    def tiers(self, plan: StagePlan) -> list[Tier]:
        return list(dict.fromkeys(_exits(plan.matches).values()))

    def exits(self, matches: Sequence[MatchPlan]) -> list[tuple[Source, Tier]]:
        return list(_exits(matches).items())

    def seats(self, matches: Sequence[MatchPlan], groups: Mapping[Source, str]) -> dict[Source, Seat]:
        """Those in the same seat of their heats may change heats, except for the best of each."""
        last = matches[-1].round
        seats = {
            source: Seat(
                ((match.key, last - match.round),), (match.round, seat) if seat else source, match.round > 1
            )
            for match in matches
            for seat, source in enumerate(match.sources)
        }
        return {source: seats[source] for source in groups}

    def at_tables(self, plan: StagePlan, before: int) -> tuple[StagePlan, int]:
        """A later heat takes over the table of one that feeds it."""
        tables, unused = dict[str, int](), count(before + 1)
        for match in plan.matches:
            won = (one.match for one in match.sources if isinstance(one, Finisher) and one.place == 1)
            tables[match.key] = min((tables[key] for key in won), default=0) or next(unused)
        matches = [replace(match, table=tables[match.key]) for match in plan.matches]
        return replace(plan, matches=matches), max(tables.values())

    def options_for_tables(self, tables: Sequence[FileTable]) -> dict[str, Any]:
        seats, going_on, later = max(3, *(len(table.places) for table in tables)), 0, set[str]()
        for table in reversed(tables):
            places = [place or 0 for name, place in table.places.items() if name in later]
            going_on = max([going_on, len(places), *places])
            later.update(table.places)
        return {"seats": seats, **({"advance": min(going_on, seats - 1)} if going_on else {})}

    def advance(self, rules: StageRules, plan: MatchPlan) -> int:
        assert rules.places
        return 0 if plan.assured_place == len(plan.sources) else rules.places.advance

    def going_on(self, rules: StageRules, match: LiveMatch) -> list[EntrantId]:
        return match.state.finishers[: self.advance(rules, match.plan)]

    def may_have_decided(self, view: EventView, stage: LiveStage, changed: Changed) -> bool:
        for _later, intake in view.takers_from(stage):
            deciding = [match for match in changed if self.decides(match.plan, intake)]
            were_open = sum(match.state.status in OPEN for match in deciding)
            assured = range(intake.first, MAX_ENTRANTS + 1)
            if deciding and view.event.count_open(were_open + 1, stage, assured) <= were_open:
                return True
        return False

    def decides(self, plan: MatchPlan, intake: Intake) -> bool:
        return (plan.assured_place or 0) >= intake.first

    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        matches = view.matches_in(stage)
        finishers = {match.plan.key: match.state.finishers for match in matches}
        deciding = (match.state for match in matches if self.decides(match.plan, intake))
        if any(not state.finishers and (state.entrants or state.status in OPEN) for state in deciding):
            return None
        found: list[Qualifier | None] = [
            Qualifier(entrant, origin_of(tier, stage.position))
            for source, tier in _exits([match.plan for match in matches]).items()
            if intake.first <= tier.bound <= intake.last
            for entrant in finishers[source.match][source.place - 1 : source.place]
        ]
        return found[: intake.best]

    def places_held(self, view: EventView, stage: LiveStage) -> dict[EntrantId, range]:
        held, first = dict[EntrantId, range](), 1
        for level in self.order(view, stage, by_whole_rounds=False):
            first += len(level)
            held |= dict.fromkeys(level, range(first - 1, first))
        return held

    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        """By the last round reached, then the place there. Those yet to play it come before those beaten."""
        standing: dict[EntrantId, tuple[int, bool, int]] = {}
        for match in sorted(view.matches_in(stage), key=lambda one: one.plan.round):
            standing |= dict.fromkeys(match.state.entrants, (-match.plan.round, False, 0))
            if outcome := match.state.outcome:
                for entrant, line in zip(outcome.entrants, outcome.scoreline.lines, strict=True):
                    standing[entrant] = (
                        -match.plan.round,
                        line.forfeit,
                        0 if line.forfeit else line.place or 1,
                    )
        best_first = sorted(standing, key=standing.__getitem__)
        return [list(level) for _standing, level in groupby(best_first, standing.__getitem__)]


def _exits(matches: Sequence[MatchPlan]) -> dict[Finisher, Tier]:
    """Return the places at a table that lead to no other, best first."""
    taken = {source for match in matches for source in match.sources}
    levels = defaultdict(list)
    for match in matches:
        for source in (Finisher(match.key, place) for place in range(1, len(match.sources) + 1)):
            if source not in taken:
                levels[-match.round, source.place].append(source)
    exits: dict[Finisher, Tier] = {}
    for _level, sources in sorted(levels.items()):
        last = len(exits) + len(sources)
        exits |= dict.fromkeys(sources, Tier("", len(exits) + 1, last, last))
    return exits


HEATS = Heats("heats")


class SeatsOptions(Options):
    seats: Annotated[
        int,
        Field(
            ge=3,
            le=MAX_SEATS,
            title=gettext_noop("Seats at a table"),
            description=gettext_noop("From 3 to 8."),
        ),
    ] = 4
    lowest_wins: Annotated[
        bool,
        Field(title=gettext_noop("Lowest score wins"), description=gettext_noop("As in Hearts, or golf.")),
    ] = False


class HeatsOptions(SeatsOptions):
    advance: Annotated[
        int,
        Field(
            ge=1,
            title=gettext_noop("Going on from each table"),
            description=gettext_noop("The rest are out."),
        ),
    ] = 2


def structure(draw: Draw, options: HeatsOptions) -> StagePlan:
    if options.advance >= options.seats:
        raise BadInput(
            {"options.advance": _("Someone must go out, so give at most %d.") % (options.seats - 1)}
        )
    return heats_stage(
        draw, options.seats, PlaceRules(lowest_wins=options.lowest_wins, advance=options.advance)
    )


def heats_stage(draw: Draw, seats: int, rules: PlaceRules) -> StagePlan:
    field: list[Source] = [Seed(entry.seed) for entry in draw.entries]
    rounds: list[tuple[int, list[list[Source]]]] = []
    while len(field) > seats:
        sizes = _sizes(len(field), seats, rules.advance)
        byes = len(field) - sum(sizes)
        rounds.append((len(field), _dealt(field[byes:], sizes)))
        keys = [_key(len(rounds), heat) for heat in range(1, len(sizes) + 1)]
        field = [
            *field[:byes],
            *(Finisher(key, place) for place in range(1, rules.advance + 1) for key in keys),
        ]
    rounds.append((len(field), [field]))
    labels = {len(rounds) - 1: _("Semi-final"), len(rounds): _("Final table")}
    matches = [
        MatchPlan(
            _key(number, heat),
            number,
            labels.get(number) or _("Round %d") % number,
            tuple(table),
            assured_place=left,
        )
        for number, (left, tables) in enumerate(rounds, 1)
        for heat, table in enumerate(tables, 1)
    ]
    return StagePlan(_("Heats"), HEATS, StageRules(places=rules), matches)


def build(draw: Draw, options: HeatsOptions) -> list[StagePlan]:
    return chained(draw, [Link(lambda own: structure(own, options))])


def _key(number: int, heat: int) -> str:
    return f"H{number}-{heat}"


def _sizes(players: int, seats: int, advance: int) -> list[int]:
    """Return the heats' sizes, the smallest first. A table that would put nobody out is not played."""
    sizes = even_sizes(players, -(-players // seats))
    return [size for size in reversed(sizes) if size > advance] or [seats] * (players // seats)


def _dealt(best_first: Sequence[Source], sizes: Sequence[int]) -> list[list[Source]]:
    """Deal them to and fro. Those from one heat are then kept apart, by trades with others in their seat."""
    tables: list[list[Source]] = [[] for _size in sizes]
    left = iter(best_first)
    for seat in range(max(sizes)):
        with_room = [table for table, size in zip(tables, sizes, strict=True) if seat < size]
        dealt_to = with_room[:: -1 if seat % 2 else 1]
        for table in dealt_to:
            table.append(next(left))
        for table in (table for table in dealt_to if _reunions(table)):
            for other in (other for other in dealt_to if other is not table):
                traded = [*table[:-1], other[-1]], [*other[:-1], table[-1]]
                if sum(map(_reunions, traded)) < _reunions(table) + _reunions(other):
                    table[-1], other[-1] = other[-1], table[-1]
                    break
    return tables


def _reunions(table: Sequence[Source]) -> int:
    heats = Counter(source.match for source in table if isinstance(source, Finisher))
    return sum(times * (times - 1) for times in heats.values())


FORMAT = Format(
    "heats", gettext_noop("Heats: a knockout at tables of several"), HeatsOptions, build, HEATS, structure
)
