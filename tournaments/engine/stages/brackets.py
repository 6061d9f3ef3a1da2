"""The kind of stage in which paths lead from match to match. Its places follow from where each path ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.matches import OPEN, LiveMatch, MatchState, Status
from tournaments.engine.paths import (
    BYE,
    UNDECIDED,
    EntrantId,
    Loser,
    MatchSource,
    Nobody,
    Occupant,
    Replay,
    SameSide,
    Source,
    Vacancy,
    Winner,
)
from tournaments.engine.plan import MatchPlan, StagePlan
from tournaments.engine.rules import Intake
from tournaments.engine.stages.kind import Changed, Kind, Seat, Tier, origin_of
from tournaments.engine.view import EventView

FINAL = 2  # the place that it assures


class Exit(NamedTuple):
    """A path that leads to no match."""

    source: Winner | Loser
    tier: Tier


class Brackets(Kind):
    def tiers(self, plan: StagePlan) -> list[Tier]:
        return list(dict.fromkeys(one.tier for one in exits_of(plan.matches)))

    def exits(self, matches: Sequence[MatchPlan]) -> list[Exit]:
        return exits_of(matches)

    def seats(self, matches: Sequence[MatchPlan], groups: Mapping[Source, str]) -> dict[Source, Seat]:
        """The worse seeds of the opening matches may change seats, which leaves the seeding as it is."""
        won_into = {s.match: m for m in matches for s in m.sources if isinstance(s, Winner | SameSide)}
        last_round, rank = max(match.round for match in matches), {s: n for n, s in enumerate(groups)}
        seats = {}
        for match in matches:
            entering = sorted((source for source in match.sources if source in rank), key=rank.__getitem__)
            road, later = [], match if entering else None
            while later:
                road.append((later.key, last_round - later.round))
                later = won_into.get(later.key)
            for source in entering:
                band = "worse" if source != entering[0] else source
                seats[source] = Seat(tuple(road), band, has_a_bye=len(entering) == 1)
        return {source: seats[source] for source in groups}

    def byes_to_take(self, view: EventView, stage: LiveStage) -> list[LiveMatch]:
        """The worst seed's comes first, of those who haven't played since."""
        matches, entrants = view.matches_in(stage), view.event.entrants()
        played = {entrant for match in matches if match.state.result for entrant in match.state.entrants}
        byes = {
            match: holder
            for match in matches
            if Nobody() in match.plan.sources and match.state.status is Status.BYE
            if (holder := match.state.winner) and holder not in view.event.leavers
        }
        return sorted(byes, key=lambda match: (byes[match] in played, -entrants[byes[match]].seed))

    def may_have_decided(self, view: EventView, stage: LiveStage, changed: Changed) -> bool:
        for _later, intake in view.takers_from(stage):
            deciding = {match: old for match, old in changed.items() if self.decides(match.plan, intake)}
            if any(_leavers(old) != _leavers(view.states[match]) for match, old in deciding.items()):
                were_open = sum(match.state.status in OPEN for match in deciding)
                if view.event.count_open(were_open + 1, stage, _assured(intake)) <= were_open:
                    return True
        return False

    def decides(self, plan: MatchPlan, intake: Intake) -> bool:
        return plan.assured_place in _assured(intake)

    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        """Of those who share a place, the better seed comes first."""
        matches = view.matches_in(stage)
        if any(match.state.status in OPEN and self.decides(match.plan, intake) for match in matches):
            return None
        states = {match.plan.key: match.state for match in matches}
        for match in matches:  # a second final, if it is needed, takes the place of the first
            if isinstance(source := match.plan.sources[0], Replay) and BYE not in match.state.occupants:
                states[source.match] = match.state
        leaving = [
            (states[source.match].passes_on(source), tier)
            for source, tier in exits_of([match.plan for match in matches])
            if intake.first <= tier.bound <= intake.last
        ]
        if any(occupant is UNDECIDED for occupant, _tier in leaving):
            return None
        order = (
            [holder.entrant for _number, holder in view.berths(stage).in_seed_order()]
            if stage.has_berths
            else []
        )
        seeds = {entrant: seed for seed, entrant in enumerate(order or view.event.entrants())}
        found = [(one, tier) for one, tier in leaving if not isinstance(one, Vacancy)]
        found.sort(key=lambda pair: (pair[1].first, seeds[pair[0]]))
        return [Qualifier(one, origin_of(tier, stage.position)) for one, tier in found[: intake.best]]

    def places_held(self, view: EventView, stage: LiveStage) -> dict[EntrantId, range]:
        """Each holds the worst place that they could still end in."""
        return {one: range(far[0], far[0] + 1) for one, far in how_far(view.matches_in(stage)).items()}

    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        """By the worst place that each could still end in, then by fewest losses.

        With `by_whole_rounds`, a half-played round lifts nobody if the final was called off.
        """
        matches = view.matches_in(stage)
        unplayed = [m.plan.assured_place or 0 for m in matches if m.state.status is Status.CANCELLED]
        standing = how_far(matches, max(unplayed) if by_whole_rounds and FINAL in unplayed else 0)
        best_first = sorted(standing, key=standing.__getitem__)
        return [list(level) for _standing, level in groupby(best_first, standing.__getitem__)]


def how_far(matches: Iterable[LiveMatch], best_place: int = 0) -> dict[EntrantId, tuple[int, ...]]:
    """Lower is better. Nobody counts as having got further than `best_place`."""
    standing: dict[EntrantId, tuple[int, ...]] = {}
    losses: Counter[EntrantId] = Counter()
    for match in sorted(matches, key=lambda one: one.plan.round):  # so that each entrant's last match counts
        state, place = match.state, match.plan.assured_place or 0
        for entrant in state.entrants if match.plan.leg != 1 else ():
            won = entrant == state.winner
            beaten = state.status is Status.DONE and not won
            losses[entrant] += beaten
            standing[entrant] = (max(place - won, best_place), beaten, 0 if beaten else losses[entrant])
    return standing


def exits_of(matches: Sequence[MatchPlan]) -> list[Exit]:
    """Return those that somebody will leave by, best place first."""
    first_time = [match for match in matches if not isinstance(match.sources[0], Replay)]
    taken = {source for match in first_time for source in match.sources}
    sides = sides_taken(first_time)
    found: dict[str, list[tuple[int, Winner | Loser]]] = defaultdict(list)
    for match in (match for match in first_time if match.leg != 1):
        ways_out: list[Winner | Loser] = [Winner(match.key), Loser(match.key)]
        for source in (source for source in ways_out[: sum(sides[match.key])] if source not in taken):
            found[match.pool or ""].append(((match.assured_place or 0) - isinstance(source, Winner), source))
    exits = []
    for pool, sources in found.items():
        sizes, above, tiers = Counter(bound for bound, _source in sources), 0, {}
        for bound in sorted(sizes):
            tiers[bound] = Tier(pool, above + 1, above + sizes[bound], bound)
            above += sizes[bound]
        exits += [Exit(source, tiers[bound]) for bound, source in sources]
    return sorted(exits, key=attrgetter("tier.first"))


def sides_taken(matches: Sequence[MatchPlan]) -> dict[str, tuple[bool, ...]]:
    """Return, by key, which of each match's sides somebody will stand in if every match is played."""
    sides: dict[str, tuple[bool, ...]] = {}

    def is_taken(source: Source) -> bool:
        if not isinstance(source, MatchSource):
            return not isinstance(source, Nobody)
        if isinstance(source, SameSide):
            return sides[source.match][source.side]
        return (all if isinstance(source, Loser) else any)(sides[source.match])

    for match in sorted(matches, key=attrgetter("round")):
        sides[match.key] = tuple(map(is_taken, match.sources))
    return sides


def _assured(intake: Intake) -> range:
    """A match's winner takes the place above the one that it assures."""
    return range(intake.first, intake.last + 2)


def _leavers(state: MatchState) -> tuple[Occupant | bool, ...]:
    return state.passes_on(Winner("")), state.passes_on(Loser("")), state.status in OPEN


SINGLE_ELIMINATION, DOUBLE_ELIMINATION = Brackets("single-elimination"), Brackets("double-elimination")
