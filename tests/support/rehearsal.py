"""An event in memory that is played and read by name, as a `Cup` is."""

from tests.support.notation import parse
from tournaments.engine.formats import FORMATS
from tournaments.engine.matches import Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.pairing.stage import pair_round, round_plans
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.ranking import Verdict
from tournaments.engine.scores import Scoreline
from tournaments.engine.stages.placings import place_everyone
from tournaments.engine.view import EventView


def entries_of(entrants):
    """A number gives entrants named after their seeds. `A:ab B:cd` gives two groups of two."""
    if isinstance(entrants, int):
        field = [("", str(seed)) for seed in range(1, entrants + 1)]
    else:
        parts = [part.rpartition(":") for part in entrants.split()]
        field = [(group, name) for group, _, names in parts for name in names]
    return tuple(Entry(seed, seed, group, name) for seed, (group, name) in enumerate(field, 1))


class Rehearsal:
    def __init__(self, format_name, entrants, **options):
        entries = entries_of(entrants)
        self.names = {entry.id: entry.name for entry in entries}
        self.event = MemoryEvent.drawn(FORMATS[format_name].plan(Draw(entries, "cup"), options), entries)
        self.first_stage = self.event.stages[0]
        if self.first_stage.rules.paired_rounds:
            self.pair(1)

    def names_in(self, match):
        return [self.names.get(occupant) for occupant in match.state.occupants]

    def matches(self, status=None, **wanted):
        found = [match for match in self.event.matches if status in (None, match.state.status.value)]
        return [m for m in found if all(getattr(m.plan, key) == value for key, value in wanted.items())]

    def match(self, home, away, **wanted):
        """Their latest meeting."""
        return [match for match in self.matches(**wanted) if set(self.names_in(match)) == {home, away}][-1]

    def pairs(self, **wanted):
        return [self.names_in(match) for match in self.matches(**wanted)]

    def _record(self, match, first_named, scoreline):
        assert match.state.status in (Status.READY, Status.DONE)
        self.event.record(
            {match: scoreline if self.names_in(match)[0] == first_named else scoreline.swapped()}
        )

    def play(self, *results, **wanted):
        for home, away, scoreline in map(parse, results):
            self._record(self.match(home, away, **wanted), home, scoreline)
        return self

    def play_favourites(self, **wanted):
        """The better seed wins 1-0, for as long as such matches are ready."""
        while ready := self.matches(status="ready", **wanted):
            for match in ready:
                self._record(match, self.names[min(match.state.entrants)], Scoreline.of(1, 0))
        return self

    def decide(self, order):
        ids = {name: entrant for entrant, name in self.names.items()}
        self.event.decide(self.first_stage, Verdict({ids[name]: at for at, name in enumerate(order, 1)}))

    def pair(self, number):
        view, stage = EventView(self.event), self.first_stage
        if number > self.event.rounds_in(stage):
            self.event.add_round(stage, round_plans(view, stage, number, pair_round(view, stage, number)))
        return self

    @property
    def status(self):
        return "finished" if self.event.is_over else "running"

    @property
    def _tables(self):
        return EventView(self.event).tables(self.first_stage)

    def table(self, *columns):
        """The first group's. A column is `name`, `rank`, or a field of the record."""

        def cell(row, column):
            return {"name": self.names[row.entrant], "rank": row.rank}.get(column) or getattr(
                row.record, column
            )

        rows = next(iter(self._tables.tables.values())).rows
        return [
            tuple(cell(row, one) for one in columns) if columns[1:] else cell(row, *columns) for row in rows
        ]

    def blocking_ties(self):
        return [[self.names[one] for one in tie.entrants] for tie in self._tables.ties() if tie.blocking]

    @property
    def placings(self):
        placed = place_everyone(EventView(self.event)) if self.event.is_over else []
        return [(rank, self.names[entrant]) for rank, entrant in placed]
