"""Moves entrants between the heats of a round, to seat them as a file does."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from tournaments.engine.advancing import Edits
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import LiveMatch, MatchState, Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import BYE, EntrantId, MatchSource, Occupant, Source

_Seats = list[tuple[Source, Occupant]]


def reseat(
    event: MemoryEvent,
    stage: LiveStage,
    tables: Sequence[Sequence[EntrantId]],
    kept: Collection[LiveMatch],
    *,
    whole: bool,
) -> list[LiveMatch]:
    """Seat those tables that are due, and return the heats that changed. Each takes their path along.

    The tables are in playing order. If it must be `whole`, nobody is moved to a table that isn't listed.
    """
    hall = _Hall(event, stage, kept)
    due = sorted(_each_first(tables), key=lambda table: not hall.is_seated(table))
    listed = {heat for table in due if (heat := hall.seat(table))}
    changed = [heat for heat, seats in hall.seats.items() if tuple(s for s, _o in seats) != heat.plan.sources]
    rounds = {heat.plan.round for heat in listed}
    if not changed or (whole and any(heat not in listed and heat.plan.round in rounds for heat in changed)):
        return []
    event.rewire({heat: tuple(source for source, _one in hall.seats[heat]) for heat in changed})
    event.apply(Edits({heat: MatchState(tuple(one for _s, one in hall.seats[heat])) for heat in changed}))
    return changed


def _each_first(tables: Sequence[Sequence[EntrantId]]) -> Iterator[Sequence[EntrantId]]:
    """Yield those at which nobody has an earlier one still to play."""
    busy: set[EntrantId] = set()
    for table in tables:
        if busy.isdisjoint(table):
            yield table
        busy.update(table)


class _Hall:
    """The heats that haven't begun, and who is to sit where."""

    def __init__(self, event: MemoryEvent, stage: LiveStage, kept: Collection[LiveMatch]) -> None:
        heats = event.matches_in(stage)
        self._round_of = {heat.plan.key: heat.plan.round for heat in heats}
        self.seats: dict[LiveMatch, _Seats] = {
            heat: list(zip(heat.plan.sources, heat.state.occupants, strict=True))
            for heat in heats
            if heat.state.status in (Status.WAITING, Status.READY) and heat not in kept
        }
        self._heat_of: dict[Occupant, LiveMatch] = {one: h for h in self.seats for one in h.state.entrants}
        self._free: dict[tuple[int, int], dict[LiveMatch, None]] = defaultdict(dict)  # by round and size
        for heat in self.seats:
            size = len(heat.state.occupants) - heat.state.occupants.count(BYE)
            self._free[heat.plan.round, size][heat] = None

    def is_seated(self, table: Sequence[EntrantId]) -> bool:
        heat = self._heat_of.get(table[0])
        return heat is not None and {one for _source, one in self.seats[heat]} - {BYE} == set(table)

    def seat(self, table: Sequence[EntrantId]) -> LiveMatch | None:
        if not (self._heat_of.keys() >= set(table) and (heat := self._take_a_heat(table))):
            return None
        seats, newcomers = self.seats[heat], [one for one in table if self._heat_of[one] is not heat]
        others = [at for at, (_source, one) in enumerate(seats) if one is not BYE and one not in table]
        for one, at in zip(newcomers, others, strict=True):
            left = self._heat_of[one]
            theirs = [occupant for _source, occupant in self.seats[left]].index(one)
            seats[at], self.seats[left][theirs] = self.seats[left][theirs], seats[at]
            self._heat_of |= {one: heat, self.seats[left][theirs][1]: left}
        if tuple(source for source, _one in seats) != heat.plan.sources:
            order: dict[Occupant, int] = {one: at for at, one in enumerate(table)}
            seats.sort(key=lambda seat: order.get(seat[1], len(order)))
        return heat

    def _take_a_heat(self, table: Sequence[EntrantId]) -> LiveMatch | None:
        """Return one of their size in the first round that they can all reach, where most of them sit."""
        heats = Counter(self._heat_of[one] for one in table)
        paths = (source for heat in heats for source, one in self.seats[heat] if one in table)
        after = max((self._round_of[one.match] for one in paths if isinstance(one, MatchSource)), default=0)
        for number in range(after + 1, min(heat.plan.round for heat in heats) + 1):
            if free := self._free[number, len(table)]:
                heat = next((heat for heat, _count in heats.most_common() if heat in free), next(iter(free)))
                del free[heat]
                return heat
        return None
