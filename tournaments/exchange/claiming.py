"""Finds the match of a running event that each of a file's rows is about."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from operator import attrgetter
from typing import TypeAlias

from common.errors import BadInput
from tournaments.engine.matches import PLAYABLE, LiveMatch, Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import EntrantId
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.view import EventView
from tournaments.exchange.file_matches import FileMatch
from tournaments.exchange.placing import is_the_round_named
from tournaments.exchange.reading.scores import DETAILS

Claimed: TypeAlias = dict[LiveMatch, FileMatch]
_Wanted: TypeAlias = Callable[[FileMatch], Hashable]
_Offered: TypeAlias = Callable[[LiveMatch], Iterable[Hashable]]


class Claims:
    """A row claims one match, and a match is claimed once."""

    def __init__(
        self,
        event: MemoryEvent,
        rows: list[FileMatch],
        sides: Callable[[FileMatch], tuple[EntrantId, ...]],
    ) -> None:
        self._event, self._sides = event, sides
        self.rows = rows  # that have none yet
        self._legs = _legs_of(rows, has_tables=any(stage.rules.table for stage in event.stages))
        self.taken: set[LiveMatch] = set()
        self._matches: list[LiveMatch] = []
        self._in_tables: dict[frozenset[int], list[LiveMatch]] = {}
        self._in_brackets: dict[frozenset[int], list[LiveMatch]] = {}
        self._unpaired: dict[int, range] = {}  # by stage, the rounds that have no matches yet

    def look_at_the_event(self) -> None:
        """Call it whenever the event has changed."""
        pairs, view = {frozenset(self._sides(row)) for row in self.rows}, EventView(self._event)
        self._matches, self._in_tables, self._in_brackets = [], defaultdict(list), defaultdict(list)
        for match in sorted(self._event.matches, key=attrgetter("number")) if pairs else ():
            if match in self.taken or match.state.status not in (*PLAYABLE, Status.DONE):
                continue
            if (pair := frozenset(match.state.entrants)) in pairs:
                self._matches.append(match)
                (self._in_brackets if match.plan.group is None else self._in_tables)[pair].append(match)
        self._unpaired = {
            stage.position: range(self._event.rounds_in(stage) + 1, rounds.stop)
            for stage in self._event.stages
            if view.is_filled(stage) and (rounds := stage.kind.rounds_to_pair(view, stage))
        }

    def unchanged(self) -> Claimed:
        tables = defaultdict(list)
        for row in (row for row in self.rows if row.is_seated and row.scoreline):
            tables[frozenset(self._sides(row))].append(row)

        def ways_to_tell(match: LiveMatch) -> Iterable[Hashable]:
            if not self._event.stages[match.stage].kind.takes_tables:
                return _ways_to_tell(match)
            rows = tables[frozenset(match.state.entrants)]
            return [self._result_in(row) for row in rows if self._agrees(row, match)]

        return self._claim(self._result_in, ways_to_tell)

    def still_to_play(self) -> Claimed:
        return self._claim(lambda row: None if row.scoreline else True, _if_playable)

    def new_results(self) -> Claimed:
        return self._claim(_if_played, _if_playable)

    def corrections(self, among: Callable[[FileMatch], bool] = lambda row: True) -> Claimed:
        return self._claim(lambda row: _if_played(row) if among(row) else None, lambda match: [True])

    def take(self, placed: Claimed) -> None:
        """For matches that were made for their rows."""
        numbers = {row.row for row in placed.values()}
        self.taken.update(placed)
        self.rows = [row for row in self.rows if row.row not in numbers]

    def table_meetings(self, row: FileMatch) -> list[LiveMatch]:
        """Return the unclaimed matches of its pair, in tables."""
        return [one for one in self._in_tables.get(frozenset(self._sides(row)), ()) if one not in self.taken]

    def _claim(self, wanted: _Wanted, offered: _Offered) -> dict[LiveMatch, FileMatch]:
        """Gives each row the first of its meetings that offers what it wants, unless that is None."""
        if all(wanted(row) is None for row in self.rows):
            return {}
        shelves: dict[Hashable, deque[LiveMatch]] = defaultdict(deque)
        by_stage = any(row.stage is not None for row in self.rows)
        for match in self._matches:
            for place in _places_of(match, by_stage=by_stage):
                shelves[place].append(match)
                for offer in offered(match):
                    shelves[place, offer].append(match)

        def first(shelf: Hashable) -> LiveMatch | None:
            matches = shelves.get(shelf)
            while matches and matches[0] in self.taken:
                matches.popleft()
            return matches[0] if matches else None

        claimed, left = {}, []
        for row in self.rows:
            want = wanted(row)
            fitting = [] if want is None else [first((at, want)) for at in self._places_for(row, first)]
            if found := min(filter(None, fitting), key=attrgetter("number"), default=None):
                claimed[found] = row
                self.taken.add(found)
            else:
                left.append(row)
        self.rows = left
        return claimed

    def _places_for(self, row: FileMatch, first: Callable[[Hashable], LiveMatch | None]) -> list[Hashable]:
        """Of a pair's meetings, those of the row's stage; and if any are left, of its round or home side."""
        sides = self._sides(row)
        pair = frozenset(sides)
        in_brackets: list[Hashable] = [
            (pair, "match", match)
            for match in self._in_brackets.get(pair, ())
            if match not in self.taken
            and row.in_knockout is not False
            and row.stage in (None, match.stage)
            and is_the_round_named(match.plan, row)
            and self._is_the_leg(row, match)
        ]
        if row.in_knockout:
            return in_brackets
        if first(in_round := (row.stage, pair, "round", row.round)):
            return [in_round]
        if any(row.round in rounds and row.stage in (None, at) for at, rounds in self._unpaired.items()):
            return in_brackets  # in a table, it is a second meeting
        if not in_brackets and first((row.stage, sides)):  # a bracket has no home side
            return [(row.stage, sides)]
        return [(row.stage, pair), *in_brackets]

    def _is_the_leg(self, row: FileMatch, match: LiveMatch) -> bool:
        """Unless the file shows which leg it is, the ground does, once the first has been played."""
        if match.plan.leg is None or row.row in self._legs:
            return match.plan.leg in (None, self._legs.get(row.row))
        return (match.plan.leg == 1 and not match.state.result) or match.state.entrants == self._sides(row)

    def _result_in(self, row: FileMatch) -> Hashable:
        if not (scoreline := row.scoreline):
            return None
        if row.names[2:] or scoreline.is_placed:
            return row.row
        notes = scoreline.extra_time, scoreline.games, scoreline.drawn_games, _details(scoreline)
        return self._sides(row)[0], _figures(scoreline), *notes

    def _agrees(self, row: FileMatch, match: LiveMatch) -> bool:
        """Whether a table's result has the row's scores and places. What it leaves out is no difference."""
        if not (
            row.scoreline
            and (seen := match.state.outcome and match.state.outcome.seen_from(self._sides(row)))
        ):
            return False
        given, stored = row.scoreline, seen.scoreline.lines
        if any(line.place for line in given.lines):
            terms = self._event.stages[match.stage].terms_of(match.plan, match.state)
            try:
                given = terms.checked(given, [line.forfeit for line in stored])
            except BadInput:
                return False
        return all(
            one.forfeit or one == Line()
            if own.forfeit
            else not one.forfeit and one.score in (None, own.score) and one.place in (None, own.place or 1)
            for one, own in zip(given.lines, stored, strict=True)
        )


def _legs_of(rows: Sequence[FileMatch], *, has_tables: bool) -> dict[int, int]:
    """Return, by row, the leg that it names, or that it is as one of a pair's two knockout rows."""
    ties = defaultdict(list)
    for row in (row for row in rows if row.in_knockout or (row.in_knockout is None and not has_tables)):
        ties[row.pair, row.stage].append(row.row)
    in_order = {number: leg for tie in ties.values() if len(tie) == 2 for leg, number in enumerate(tie, 1)}
    return in_order | {row.row: row.leg for row in rows if row.leg}


def _places_of(match: LiveMatch, *, by_stage: bool) -> list[Hashable]:
    """What a row can find it by, without going through all the meetings of its pair."""
    pair = frozenset(match.state.entrants)
    if match.plan.group is None:
        return [(pair, "match", match)]
    return [
        place
        for stage in ((None, match.stage) if by_stage else (None,))
        for place in ((stage, pair), (stage, match.state.entrants), (stage, pair, "round", match.plan.round))
    ]


def _ways_to_tell(match: LiveMatch) -> Iterator[Hashable]:
    """What a file has no column for, such as extra time or a game's details, is no difference."""
    if outcome := match.state.outcome:
        for home, told in zip(
            match.state.entrants, (outcome.scoreline, outcome.scoreline.swapped()), strict=True
        ):
            notes = {False, told.extra_time}, {(), told.games}, {0, told.drawn_games}, {(), _details(told)}
            yield from product([home], [_figures(told)], *notes)


def _figures(scoreline: Scoreline) -> Hashable:
    return tuple((line.shown_score, line.penalties, line.forfeit, line.retired) for line in scoreline.lines)


def _details(scoreline: Scoreline) -> Hashable:
    """Only those that a file can hold."""
    return tuple(
        (name, line.details[name])
        for line in scoreline.lines
        for name in DETAILS.values()
        if name in line.details
    )


def _if_playable(match: LiveMatch) -> list[bool]:
    return [True] if match.state.status in PLAYABLE else []


def _if_played(row: FileMatch) -> bool | None:
    return True if row.scoreline else None
