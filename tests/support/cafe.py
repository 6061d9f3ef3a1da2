"""Runs a Golden Cup or Challengers! that is split into pods."""

import random

from tests.support.cup import names_in
from tests.support.game_night import Circuit
from tournaments.engine.scores import Line
from tournaments.services.actors import COMMAND_LINE, WORKER
from tournaments.services.change import changing
from tournaments.services.games import plays
from tournaments.services.games.facts import note_totals
from tournaments.services.games.play_upkeep import make
from tournaments.store.plays import read_play

GOLDEN_CUP, CHALLENGERS = "golden-cup", "challengers"


def number_of(name):
    """A stand-in's is the worst."""
    return int(digits) if (digits := name.split()[-1].lstrip("P")).isdigit() else 999


class Cafe(Circuit):
    """Its players are P1, P2 and on. At a table the lower number wins, and counts 300 less that number."""

    @classmethod
    def of(cls, game, players, *, bots=False, **options):
        names = (f"{'Bot ' * bots}P{number}" for number in range(1, players + 1))
        return cls.draft(*names, game=game, seed="cafe", **options).start()

    @property
    def pods(self):
        return {pod["group"]: pod for pod in self.board["game"]["pods"]}

    def names(self, ids):
        names = {entrant["id"]: entrant["name"] for entrant in self.board["entrants"]}
        return [names[pk] for pk in ids]

    def field(self, group):
        return self.names(entrant["id"] for entrant in self.pods[group]["entrants"])

    def favourites_win(self, **wanted):
        def lines(match):
            return [Line(int(name == min(names_in(match), key=number_of))) for name in names_in(match)]

        return self.enter_every(lines, **wanted)

    def count(self, group, confirm=False, **changed):
        pod = self.pods[group]
        players = ((one["id"], *self.names([one["id"]])) for one in pod["entrants"])
        totals = [(pk, changed.get(name, 300 - number_of(name))) for pk, name in players if name[0] == "P"]
        note_totals(self.id, totals, by=COMMAND_LINE, confirm=confirm, stage_name=str(pod["stage"]))
        return self

    def play_out(self, *groups, **totals):
        for group in groups:
            self.favourites_win(group=group).count(group, **totals)
            if self.heads(status="ready", pool=group or None, group=None):
                self.favourites_win(pool=group or None, group=None)
        return self

    def play_online(self, group, until=lambda _sitting: False):
        """At random, and as one change."""
        pick = random.Random(1).choice
        with changing(self.id, by=WORKER) as change:
            play, made = read_play(change.event, key__endswith=f"/{group}"), []
            while not (play.sitting.is_over or until(play.sitting)):
                if (move := play.sitting.automatic_move(play.bots)) is None:
                    move = (seat := play.sitting.waiting_for()[0]), pick(play.sitting.actions(seat))
                made.append(make(play, *move))
            plays._store(change, play, made)
        return self.work()
