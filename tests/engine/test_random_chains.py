"""Random chains of stages, played in memory through corrections, withdrawals and early finishes."""

import os
import random
from collections import Counter

import pytest

from tests.support.chains import Hall
from tests.support.marks import seeds
from tests.support.random_chains import random_chain
from tests.support.scratch import assert_same_from_scratch, random_result
from tournaments.engine.departures import Leaver
from tournaments.engine.matches import Status
from tournaments.engine.pairing.stage import rounds_due
from tournaments.engine.ranking import Verdict
from tournaments.engine.sports import SPORTS
from tournaments.engine.stages.placings import place_everyone


class Evening:
    def __init__(self, chance, **options):
        size, stages = random_chain(chance, **options)
        clubs = [chance.choice("ab      ") for _entrant in range(size)]
        self.chance, self.hall = chance, Hall.of(size, *stages, clubs=clubs, **options)
        self.event = self.hall.event

    def some(self, things):
        return self.chance.sample(things, min(1, len(things)))

    def done(self):
        return [match for match in self.event.matches if match.state.status is Status.DONE]

    def enter(self, matches):
        scorelines = {}
        for match in matches:
            stage = self.event.stages[match.stage]
            scoreline = random_result(
                self.chance, stage.terms_of(match.plan, match.state), len(match.state.entrants)
            )
            scorelines[match] = stage.checked(match, scoreline, self.event.leavers)
        self.event.record(scorelines)

    def move_on(self):
        """Return whether anything was left to do."""
        if ready := self.hall.ready():
            self.enter(self.chance.sample(ready, min(len(ready), self.chance.choice([1, 3, 8]))))
        elif ties := self.hall.blocking_ties():
            stage, tie = ties[0]
            self.event.decide(stage, Verdict({one: self.chance.random() for one in tie.entrants}))
        else:
            before = len(self.event.matches)
            return len(self.hall.pair().event.matches) > before
        return True

    def correct(self):
        self.enter(self.some(self.done()))

    def clear(self):
        self.event.record(dict.fromkeys(self.some([match for match in self.done() if match.state.result])))

    def withdraw(self):
        entrant = self.chance.choice(self.hall.entries).id
        played_in = [match.stage for match in self.event.matches if entrant in match.state.entrants]
        self.event.leavers.setdefault(entrant, Leaver(max(played_in, default=0), self.chance.random() < 0.5))
        self.event.settle_again()

    def reinstate(self):
        for entrant in self.some(list(self.event.leavers)):
            del self.event.leavers[entrant]
        self.event.settle_again()

    def finish_early(self):
        for self.event.closed in (True, False):
            self.event.settle_again()
            self.check()

    def check(self):
        matches = self.event.matches
        seats = Counter((m.stage, m.plan.round, one) for m in matches for one in m.state.entrants)
        assert set(seats.values()) <= {1}, "somebody plays twice in a round"
        ranks, placed = zip(*place_everyone(self.hall.view), strict=True)
        assert sorted(placed) == [entry.id for entry in self.hall.entries]
        assert list(ranks) == [ranks.index(rank) + 1 for rank in ranks]
        assert_same_from_scratch(self.event, {match.plan.key: match.state.result for match in matches})


DEPTH = int(os.environ.get("CUPBOARD_TEST_SEEDS", 1))


@pytest.mark.parametrize("seed", seeds(30 * DEPTH, usual=10))
def test_any_chain_can_be_finished_places_everyone_once_and_never_drifts(seed):
    play_out(Evening(random.Random(seed)))


@pytest.mark.parametrize("seed", seeds(3 * DEPTH, usual=0))
@pytest.mark.parametrize("sport", SPORTS)
def test_any_chain_in_any_sport_does_too(sport, seed):
    play_out(Evening(random.Random(f"{sport} {seed}"), sport=sport))


def play_out(evening):
    chance, mishaps_left = evening.chance, 10
    mishaps = [
        *[evening.correct] * 4,
        evening.clear,
        evening.withdraw,
        evening.reinstate,
        evening.finish_early,
    ]
    while (has_moved := evening.move_on()) or mishaps_left:
        evening.check()
        if mishaps_left and (not has_moved or chance.random() < 0.15):
            mishaps_left -= 1
            chance.choice(mishaps)()
            evening.check()
    if not evening.event.is_over:  # too few are left to pair a round, which reinstating them must mend
        assert rounds_due(evening.hall.view)
        evening.event.leavers.clear()
        evening.event.settle_again()
        while evening.move_on():
            evening.check()
    assert evening.event.is_over
