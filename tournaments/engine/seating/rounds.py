"""Seats a stage's next round from the event as it stands, and says where the seating gives way."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

from common.chance import Chance
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import LiveMatch
from tournaments.engine.pairing.notes import Note
from tournaments.engine.pairing.pairer import Seater
from tournaments.engine.pairing.players import Player
from tournaments.engine.paths import BYE, EntrantId, Occupant
from tournaments.engine.ranking import rank
from tournaments.engine.rules import SeatingRules, StageRules
from tournaments.engine.seating.by_standings import by_standings
from tournaments.engine.seating.guests import Guest
from tournaments.engine.seating.mixing import SeatedRound, mixed, refitted
from tournaments.engine.seating.sizes import table_sizes
from tournaments.engine.view import EventView

_Tables: TypeAlias = list[list[EntrantId]]  # of one round
_SWAPPED: frozenset[str] = frozenset({Note.SWAPPED, Note.SWAPPED_TO_MEET_AGAIN})


class Pod(NamedTuple):
    occupants: tuple[Occupant, ...]
    notes: tuple[str, ...] = ()


class AtTables(Seater):
    note_for_a_swap_into_a_repeat = Note.SWAPPED_TO_MEET_AGAIN

    def pair(
        self,
        view: EventView,
        stage: LiveStage,
        number: int,
        playing: Sequence[Player],
        sitting_out: Sequence[Player],
    ) -> list[Pod]:
        return _Seating(view, stage).pods(number, [player.id for player in playing])

    def mend(self, view: EventView, stage: LiveStage, number: int, playing: Sequence[EntrantId]) -> list[Pod]:
        return _Seating(view, stage).mended(number, playing)

    def pair_roughly(self, rules: StageRules, field: Sequence[Player], chance: Chance) -> list[Pod]:
        seating, order = _rules(rules), chance.shuffled(field)
        if seating.by_standings:
            order.sort(key=lambda player: -player.points)
        left, sizes = (player.id for player in order), _sizes(seating, len(field))
        return [
            *(Pod(tuple(next(left) for _ in range(size))) for size in sizes),
            *(Pod((one, BYE)) for one in left),
        ]

    def needs_no_results(self, rules: StageRules) -> bool:
        return not _rules(rules).by_standings

    def tables_for(self, rules: StageRules, players: int) -> int:
        return len(_sizes(_rules(rules), players))

    def byes_for(self, rules: StageRules, players: int) -> int:
        return players - sum(_sizes(_rules(rules), players))


def _rules(rules: StageRules) -> SeatingRules:
    assert rules.seating
    return rules.seating


def _fewest(rules: SeatingRules, players: int) -> int:
    """The last few play on at one table, however small."""
    return max(2, min(rules.fewest, players))


def _sizes(rules: SeatingRules, players: int) -> list[int]:
    return table_sizes(players, rules.seats, _fewest(rules, players))


class _Seating:
    def __init__(self, view: EventView, stage: LiveStage) -> None:
        self._stage, self._rules = stage, _rules(stage.rules)
        self._entries = view.event.entrants()
        self._rounds: dict[int, list[LiveMatch]] = defaultdict(list)
        self._ledger = cache(lambda number: view.ledger(stage, self._earlier(number)))
        for match in view.matches_in(stage):
            self._rounds[match.plan.round].append(match)

    def pods(self, number: int, playing: Sequence[EntrantId]) -> list[Pod]:
        rules, fewest = self._rules, _fewest(self._rules, len(playing))
        if rules.by_standings and number > 1:
            guests = self._guests(number, self._best_first(number, playing))
            seated = by_standings(guests, rules.seats, fewest, rules.lot + number)
        else:
            guests = self._guests(number, self._by_lot(playing))
            seated = self._plan(number, guests, self._planned_for(number))[0]
        notes = _Notes(guests, seated.tables, rules.seats, by_standings=rules.by_standings and number > 1)
        return [Pod(tuple(table), tuple(notes.of(table))) for table in seated.tables] + _without_seats(seated)

    def mended(self, number: int, playing: Sequence[EntrantId]) -> list[Pod]:
        """A table that the organiser has changed stays as it is, if it can. So does any other's order."""
        rules, fewest, present = self._rules, _fewest(self._rules, len(playing)), set(playing)
        as_seated = {
            frozenset(match.state.entrants): Pod(match.state.entrants, match.plan.notes)
            for match in self._rounds[number]
            if not match.state.is_a_bye
        }
        sizes, fixed = _sizes(rules, len(playing)), []
        for table, pod in as_seated.items():
            if _SWAPPED.intersection(pod.notes) and table <= present and len(table) in sizes:
                sizes.remove(len(table))
                fixed.append(pod)
                present -= table
        has_a_seat = {one for table in as_seated for one in table}
        guests = self._guests(number, sorted(self._by_lot(present), key=lambda one: one not in has_a_seat))
        if not sizes:
            return fixed + _without_seats(SeatedRound([], [guest.id for guest in guests]))
        seated = refitted(guests, self._tables(number), rules.seats, fewest, rules.lot + number)
        notes = _Notes(guests, seated.tables, rules.seats, by_standings=False)
        pods = [
            as_seated.get(frozenset(one)) or Pod(tuple(one), tuple(notes.of(one))) for one in seated.tables
        ]
        return fixed + pods + _without_seats(seated)

    def _tables(self, number: int) -> _Tables:
        return [list(match.state.entrants) for match in self._rounds[number] if not match.state.is_a_bye]

    def _by_lot(self, entrants: Iterable[EntrantId]) -> list[EntrantId]:
        """Each has a lot of their own, so the order holds as others come and go."""
        return sorted(
            entrants, key=lambda one: Chance(str(self._rules.lot), self._entries[one].seed).fraction()
        )

    def _best_first(self, number: int, playing: Sequence[EntrantId]) -> list[EntrantId]:
        assert self._stage.rules.table
        ranking = self._stage.rules.table.ranking
        return [row.entrant for row in rank(self._by_lot(playing), self._ledger(number), ranking).rows]

    def _earlier(self, number: int) -> list[LiveMatch]:
        return [match for earlier in range(1, number) for match in self._rounds[earlier]]

    def _guests(self, number: int, entrants: Sequence[EntrantId]) -> list[Guest]:
        met: dict[EntrantId, Counter[EntrantId]] = defaultdict(Counter)
        short, starts, sat_out = Counter[EntrantId](), Counter[EntrantId](), Counter[EntrantId]()
        for match in self._earlier(number):
            table = match.state.entrants
            if match.state.is_a_bye:
                sat_out.update(table)
            elif table:
                starts[table[0]] += 1
                short.update(table if len(table) < self._rules.seats else ())
                for one, other in permutations(table, 2):
                    met[one][other] += 1
        ledger = self._ledger(number) if self._rules.by_standings else None
        return [
            Guest(
                one,
                self._entries[one].club,
                ledger.record(one).points if ledger else 0,
                met[one],
                short[one],
                starts[one],
                sat_out[one],
            )
            for one in entrants
        ]

    def _plan(self, number: int, guests: Sequence[Guest], planned: Sequence[_Tables]) -> list[SeatedRound]:
        rules = self._rules
        to_come = 1 if rules.by_standings else self._stage.rules.paired_rounds - number + 1
        return mixed(guests, to_come, rules.seats, _fewest(rules, len(guests)), rules.lot + number, planned)

    def _planned_for(self, number: int) -> list[_Tables]:
        """Return the tables that earlier rounds left planned for this one and the rest.

        No plan is stored. It is made again, and mended wherever a round was seated otherwise.
        """
        planned: list[_Tables] = []
        for earlier in range(1, number):
            tables = self._tables(earlier)
            if not (planned and _are_alike(planned[0], tables)):
                field = self._by_lot(one for match in self._rounds[earlier] for one in match.state.entrants)
                if field[1:]:
                    plan = self._plan(earlier, self._guests(earlier, field), planned)
                    planned = [one.tables for one in plan]
                    if earlier == 1 and not _are_alike(planned[0], tables):
                        planned = _starting_with(tables, planned, field)
            planned = planned[1:]
        return planned


def _without_seats(seated: SeatedRound) -> list[Pod]:
    return [Pod((one, BYE), (Note.NO_SEAT,)) for one in seated.sitting_out]


def _are_alike(tables: _Tables, others: _Tables) -> bool:
    return set(map(frozenset, tables)) == set(map(frozenset, others))


def _starting_with(first: _Tables, planned: Sequence[_Tables], field: Sequence[EntrantId]) -> list[_Tables]:
    """Nobody has met before the first round, so a plan is as good with its parts given to other people."""

    def in_order(tables: _Tables) -> dict[EntrantId, None]:
        return dict.fromkeys([*(one for table in sorted(tables, key=len) for one in table), *field])

    player_of = dict(zip(in_order(planned[0]), in_order(first), strict=True))
    return [[[player_of[one] for one in table] for table in tables] for tables in planned]


class _Notes:
    def __init__(
        self,
        guests: Sequence[Guest],
        tables: Sequence[Sequence[EntrantId]],
        seats: int,
        *,
        by_standings: bool,
    ) -> None:
        self._guests, self._seats, self._by_standings = (
            {guest.id: guest for guest in guests},
            seats,
            by_standings,
        )
        at_full_tables = [self._guests[one] for table in tables if len(table) == seats for one in table]
        self._fewest_short = min((guest.short_tables for guest in at_full_tables), default=None)
        self._fewest_starts = min((self._guests[one].starts for t in tables for one in t[1:]), default=0)
        seated = {one for table in tables for one in table}
        points = (guest.points for guest in guests if guest.id in seated)
        self._due = {table[0]: [next(points) for _seat in table] for table in tables}

    def of(self, table: Sequence[EntrantId]) -> Iterator[Note]:
        guests = [self._guests[one] for one in table]
        if any(one.met.get(other.id) for one, other in combinations(guests, 2)):
            yield Note.MEET_AGAIN
        if self._by_standings and sorted(guest.points for guest in guests) != sorted(self._due[table[0]]):
            yield Note.SEATED_APART
        is_short = len(table) < self._seats and self._fewest_short is not None
        if is_short and max(guest.short_tables for guest in guests) > (self._fewest_short or 0):
            yield Note.LOWEST_ARE_SHORT if self._by_standings else Note.SHORT_AGAIN
        if guests[0].starts > self._fewest_starts:
            yield Note.STARTS_AGAIN
