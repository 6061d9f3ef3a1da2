"""Plays a round's duels, as far as the next choice that a player has."""

from dataclasses import dataclass

from common.text import gettext as _
from games.wizards_cup.casting import Casting
from games.wizards_cup.powers import RESULT_DEEDS, VALUE_DEEDS, Trigger
from games.wizards_cup.reading import Reading, in_play
from games.wizards_cup.table import SIDES, Caster, Duel, Report, Stage
from games.wizards_cup.verdicts import by_element, by_power, by_value, is_decided_by_power

_TRIGGERS: dict[Stage, Trigger] = {Stage.POWERS: "duel", Stage.ELEMENTS: "elements", Stage.VALUES: "values"}


@dataclass(frozen=True)
class Duels(Casting):
    """A duel is finite since no power changes or moves anything twice in it. `Power` keeps the round so."""

    @property
    def asked(self) -> list[int]:
        """The sides that have yet to say whether they use an optional power."""
        due, answers = self.table.due, self.table.answers
        return [side for side, card in due if self.cards[card].power.optional and answers[side] is None]

    def play(self, most_duels: int | None = None) -> None:
        while not (self.table.winners or len(self.table.reports) == most_duels):
            if self.table.due:
                if self.asked:
                    return
                self._cast_what_is_due()
                continue
            if self.table.duel.stage is Stage.POWERS:
                self._fill_the_zone()
            if not (self._call_a_power_in_play() or self._call_an_arrival()):
                self._end_the_stage()

    def play_unattended(self, most_duels: int | None = None) -> None:
        self.play(most_duels)
        while self.asked:
            for side, card in self.table.due:
                self.table.answers[side] = self.cards[card].power.default
            self.play(most_duels)

    def _fill_the_zone(self) -> None:
        for number, side in enumerate(self.table.sides):
            if side.zone is None and side.deck:
                side.zone = side.deck.pop(0)
                self.zone_changed(number)

    def _cast_what_is_due(self) -> None:
        table = self.table
        willing = [caster for caster in table.due if table.answers[caster.side] is not False]
        for caster in table.due:
            if caster not in willing:
                table.duel.note(_("%s holds back its power.") % self.title(caster))
        table.due, table.answers = [], [None, None]
        if willing:
            self.cast(willing)

    def _call_a_power_in_play(self) -> bool:
        duel = self.table.duel
        for copies in in_play(self.cards, self.table):
            if casters := [c for c in copies if c not in duel.called and self._is_triggered(c)]:
                duel.called += casters
                reading = Reading(self.cards, self.table)
                self.table.due = [caster for caster in casters if self._can_act(caster, reading)]
                return True
        return False

    def _is_triggered(self, caster: Caster) -> bool:
        duel, power = self.table.duel, self.cards[caster.card].power
        if duel.verdict:
            return power.when == ("losing" if caster.side in duel.verdict.losers else "winning")
        if self.table.has_namesakes and (power.does(RESULT_DEEDS) or not power.does(VALUE_DEEDS)):
            return False  # they go straight to Values
        return power.when == _TRIGGERS[duel.stage]

    def _call_an_arrival(self) -> bool:
        duel = self.table.duel
        if duel.stage is not Stage.POWERS or not duel.arrivals:
            return False
        is_decided_in_play = any(self.cards[mark.by.card].power.type != "immediate" for mark in duel.marks)
        if is_decided_in_play and duel.arrivals[0].wave > duel.wave:
            return False
        arrival = duel.arrivals.pop(0)
        duel.wave = arrival.wave
        duel.entered.append(arrival.caster)
        if self._is_immediate(arrival.caster) and not self.table.has_namesakes:
            reading = Reading(self.cards, self.table)
            for other in duel.arrivals:
                if other.wave == arrival.wave and self._is_immediate(other.caster):
                    other.is_assured = not reading.canceller(other.caster)
            if self._can_act(arrival.caster, reading, is_assured=arrival.is_assured):
                self.table.due = [arrival.caster]
        return True

    def _is_immediate(self, caster: Caster) -> bool:
        return self.cards[caster.card].power.type == "immediate"

    def _can_act(self, caster: Caster, reading: Reading, *, is_assured: bool = False) -> bool:
        if caster in self.table.duel.spent or caster.card in self.table.sides[caster.side].used_up:
            return False
        if not (reading.is_met(caster) and self.has_work(caster)):
            return False
        if not is_assured and (canceller := reading.canceller(caster)):
            about = {"canceller": self.title(canceller), "card": self.title(caster)}
            self.table.duel.note(_("%(canceller)s cancels the power of %(card)s.") % about)
            return False
        return True

    def _end_the_stage(self) -> None:
        table, duel = self.table, self.table.duel
        if duel.verdict:
            self._end_the_duel()
            return
        if duel.stage is Stage.POWERS and not is_decided_by_power(table):
            duel.stage = Stage.VALUES if table.has_namesakes else Stage.ELEMENTS
            return
        reading = Reading(self.cards, table)
        if is_decided_by_power(table):
            duel.verdict = by_power(reading)
        elif duel.stage is Stage.ELEMENTS:
            duel.verdict, duel.stage = by_element(reading), Stage.VALUES
        else:
            duel.verdict = by_value(reading)
        if duel.verdict:
            duel.verdict.strengths = reading.strengths()
            duel.stage = Stage.AFTERMATH
            if None in table.zones:  # that player has lost the round, and no power can undo it
                self._end_the_duel()

    def _end_the_duel(self) -> None:
        table, duel = self.table, self.table.duel
        assert duel.verdict
        for loser in (table.sides[side] for side in duel.verdict.losers):
            if loser.zone is not None:
                loser.put(loser.zone, "discard")
                loser.remove("zone")
        table.reports.append(Report(duel.before, duel.verdict, duel.after))
        table.duel = Duel()
        table.winners = [side for side in SIDES if table.sides[1 - side].is_out]
