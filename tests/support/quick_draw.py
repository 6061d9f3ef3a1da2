"""A tiny game with secret simultaneous moves and a clock, to test what the World Cup game doesn't need.

Two players pick a number. The referee compares them once both have, or when the time is up.
"""

from dataclasses import dataclass

from games.core.game import REFEREE, Game, MatchResult, SideResult, Timer
from games.core.registry import all_games
from games.world_cup.game import GAME as WORLD_CUP
from tournaments.engine.formats import single_elimination
from tournaments.hosts import catalogue
from tournaments.hosts.base import HostOptions, Publicity
from tournaments.hosts.format_host import FormatHost
from tournaments.hosts.people import EntryList, Managers


@dataclass
class Picks:
    numbers: list[int | None]
    compared: bool = False


class QuickDraw(Game):
    name = title = "quick-draw"
    options_type, state_type = HostOptions, Picks
    pack_type, house_pack = WORLD_CUP.pack_type, WORLD_CUP.house_pack

    def player_counts(self, options):
        return range(2, 3)

    def setup(self, options, pack, seats, chance):
        return Picks([None, None])

    def actions(self, state, seat):
        if state.compared:
            return []
        if seat == REFEREE:
            return [{"label": "Compare"}]
        return [{"label": str(n), "number": n} for n in (1, 2, 3) if state.numbers[seat] is None]

    def apply(self, state, seat, action, chance):
        if seat == REFEREE:
            state.compared = True
        else:
            state.numbers[seat] = action["number"]
        return []

    def deadline(self, state):
        return Timer("picking", 30) if None in state.numbers and not state.compared else None

    def view(self, state, seat):
        return {"number": None if seat is None else state.numbers[seat]}

    def results(self, state):
        sides = tuple(SideResult(seat, number or 0) for seat, number in enumerate(state.numbers))
        return [MatchResult(1, sides)] if state.compared else []

    def ranks(self, state):
        return [1, 1]

    def bot(self, view, actions, chance):
        return actions[-1]


class QuickDrawHost(FormatHost):
    game, options_type, entrant_kinds, people = QuickDraw(), HostOptions, ("human",), Managers()

    def entry_list(self, entrants, managers):
        return EntryList(entrants, managers)

    def seed_order(self, draw):
        return [entry.id for entry in draw.entries]

    def stages(self, draw):
        return single_elimination.FORMAT.plan(draw, {})

    def game_options(self, hosted, match):
        return self.options

    def publicity(self, hosted):
        return Publicity({}, {})


QuickDrawHost.__abstractmethods__ = frozenset()  # the rest serves play at a table


def register(monkeypatch):
    monkeypatch.setitem(all_games(), QuickDraw.name, QuickDrawHost.game)
    monkeypatch.setitem(catalogue.HOSTS, QuickDraw.name, QuickDrawHost)
    monkeypatch.setitem(catalogue.FORMATS, QuickDraw.name, QuickDrawHost.format())
