"""Every format, at many sizes, through a seeded mess of results, corrections and withdrawals."""

import os
import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest

from common.errors import BadInput, Conflict
from tests.support.cafe import CHALLENGERS, GOLDEN_CUP, Cafe
from tests.support.cup import Cup
from tests.support.marks import exhaustive_unless
from tests.support.random_chains import random_chain
from tests.support.scratch import assert_same_from_scratch, random_result
from tournaments.board.attention import blocking_ties, rounds_to_pair
from tournaments.engine.advancing import Edits, advance
from tournaments.engine.formats import FORMATS
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.sports import SPORTS
from tournaments.hosts.circuit.boards import game_in_pod, pods_of
from tournaments.models import Result, SitOut
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import add_entrant, substitute
from tournaments.services.events.finishing import reopen
from tournaments.services.events.mending import mend_options
from tournaments.services.games.facts import note_totals
from tournaments.services.pairing.changes import swap_players, take_bye
from tournaments.services.pairing.rounds import pair_again, pair_round
from tournaments.services.pairing.sit_outs import set_sit_out
from tournaments.services.results.adjustments import adjust_points
from tournaments.services.results.recording import clear_result, record_result
from tournaments.services.results.ties import draw_lots
from tournaments.services.results.undo import undo
from tournaments.store.event import StoredEvent
from tournaments.store.matches import load_matches, load_outcomes

pytestmark = pytest.mark.django_db

PRESET_SIZES = {
    "euro": 24,
    "womens": 24,
    "world-cup-198": 24,
    "world-cup-1990": 24,
    "world-cup-1994": 24,
    "world-cup-2026": 48,
}
# One of each shape, unless more seeds are asked for: the rest differ only in who meets whom.
PRESETS = (
    [name for name in FORMATS if name[-4:].isdigit()]
    if "CUPBOARD_TEST_SEEDS" in os.environ
    else ["world-cup-1990", "world-cup-2022", "world-cup-2026", "euro-2024"]
)
EVENTS = [
    *(("single-elimination", size, {"third_place": size % 2 == 0}) for size in (2, 3, 4, 5, 6, 9, 16, 21)),
    *(
        ("double-elimination", size, {"reset": size != 6, "best_of": 3 if size == 5 else 1})
        for size in (2, 3, 4, 5, 6, 8, 11, 17)
    ),
    *(("round-robin", size, {"legs": 2 if size < 5 else 1, "ranking": "la-liga"}) for size in (2, 3, 4, 7)),
    *(("swiss", size, {"top_cut": cut}) for size, cut in ((2, 0), (3, 2), (5, 0), (8, 4), (11, 3), (18, 6))),
    *(
        ("groups-knockout", size, {"best_thirds": thirds, "third_place": True})
        for size, thirds in ((2, 0), (5, 1), (8, 0), (9, 1), (12, 2))
    ),
    ("single-elimination", 5, {"legs": 2, "away_goals": True, "places": 4}),
    ("single-elimination", 11, {"places": 16, "finals_best_of": 3}),
    ("champions-league", 36, {}),
    *(("pods", size, {"final_table": size % 5, "rounds": 2 + size % 2}) for size in (3, 5, 9, 14)),
    ("pods", 11, {"pairing": "swiss", "seats": 3, "lowest_wins": True, "final_table": 3}),
    *(("heats", size, {"advance": 1 + size % 3}) for size in (2, 5, 9, 13)),
    *(
        ("stages", size, {"stages": stages})
        for number in range(4 * int(os.environ.get("CUPBOARD_TEST_SEEDS", 1)))
        for size, stages in [random_chain(random.Random(number), most_entrants=12)]
    ),
    *(
        ("swiss", 6, {"sport": sport, "top_cut": 2})
        if at % 2 == 0
        else ("groups-knockout", 4, {"sport": sport})
        for at, sport in enumerate(SPORTS)
    ),
    ("groups-knockout", 9, {"advance": 1, "best_thirds": 1, "ranking": "uefa"}),
    *(
        (name, next((size for start, size in PRESET_SIZES.items() if name.startswith(start)), 32), {})
        for name in PRESETS
    ),
]


def _around(game, first, **options):
    """A chain in which the game, for everyone but the first stage's winner, feeds a last match."""
    cup = {"name": "Cup", "format": game, "options": options, "from": [{"stage": "First", "first": 2}]}
    winners = [{"stage": name, "first": 1, "last": 1} for name in ("First", "Cup")]
    last = {"name": "Last", "format": "single-elimination", "from": winners}
    return {"stages": [{"name": "First", "format": first, "options": {}}, cup, last]}


GAMES = [
    (GOLDEN_CUP, 5, {"pod_size": 3}),
    (CHALLENGERS, 4, {"pod_size": 2}),
    ("stages", 4, _around(GOLDEN_CUP, "swiss")),
]
if "CUPBOARD_TEST_SEEDS" in os.environ:
    GAMES += [
        (GOLDEN_CUP, 7, {}),
        (GOLDEN_CUP, 4, {"pod_size": 2, "mode": "online"}),
        (GOLDEN_CUP, 9, {"pod_size": 3, "advance": 1}),
        (CHALLENGERS, 7, {"pod_size": 4, "advance": 3}),
        (CHALLENGERS, 5, {"pod_size": 3, "mode": "online"}),
        ("stages", 6, _around(CHALLENGERS, "single-elimination", pod_size=3)),
        ("stages", 5, _around(GOLDEN_CUP, "swiss", pod_size=2, mode="online")),
    ]
USUAL = [
    ("single-elimination", 5),
    ("double-elimination", 3),
    ("round-robin", 3),
    ("swiss", 5),
    ("groups-knockout", 5),
]
AS_ORGANISER = {"by": COMMAND_LINE, "confirm": True}


class Evening:
    waves = 10  # of results

    def __init__(self, cup, seed):
        self.cup, self.chance, self.board = cup, random.Random(seed), cup.board

    def matches(self, status):
        return [
            match for stage in self.board["stages"] for match in stage["matches"] if match["status"] == status
        ]

    def somebody(self):
        return self.chance.choice(self.board["entrants"])

    def enter(self, match):
        [stored] = load_matches(self.cup.event.matches.filter(pk=match["id"]))
        terms = self.cup.event.stages.get(position=stored.stage).live.terms_of(stored.plan, stored.state)
        scoreline = random_result(self.chance, terms, len(stored.state.entrants))
        record_result(match["id"], scoreline, seen_version=match["version"], **AS_ORGANISER)

    def move_on(self, at_once):
        """What an organiser does to get to the end. Fails if there is nothing to do."""
        if ready := self.matches("ready"):
            for match in self.chance.sample(ready, min(at_once, len(ready))):
                self.enter(match)
        elif blocking := blocking_ties(self.board):
            draw_lots(self.cup.id, blocking[0]["entrants"], **AS_ORGANISER)
        else:
            due = next(iter(rounds_to_pair(self.board)), None)
            assert due, "the event is stuck"
            [table] = next(stage["groups"] for stage in self.board["stages"] if stage["name"] == due.stage)
            if sum(not row["withdrawn"] for row in table["standings"]) < 2:
                self.cup.finish()
            else:
                pair_round(self.cup.id, due.number, by=COMMAND_LINE, stage_name=due.stage)

    def meddle(self):
        mishaps = [self.correct] * 3 + [self.withdraw] * 3
        mishaps += [self.clear, self.undo, self.strike, self.reinstate, self.reseed, self.substitute]
        mishaps += [self.adjust, self.finish_early, self.think_again]
        mishaps += [self.enter_late, self.mend_points]
        if any(stage["kind"] in ("swiss", "pods") for stage in self.board["stages"]):
            mishaps += [self.enter_late, self.sit_out, self.swap, self.pair_again] * 2
        self.chance.choice(mishaps)()

    def some(self, things):
        return self.chance.sample(things, min(1, len(things)))

    def correct(self):
        for match in self.some(self.matches("done")):
            self.enter(match)

    def clear(self):
        for match in self.some(self.matches("done")):
            clear_result(match["id"], seen_version=match["version"], **AS_ORGANISER)

    def undo(self):
        undo(self.cup.id, self.cup.event.history.first().pk, **AS_ORGANISER)

    def think_again(self):
        """Two corrections and their two undos leave every result that there was."""
        before = {match["id"]: match["sides"] for match in self.matches("done") if not match["by_withdrawal"]}
        for pk in self.some(list(before)):
            last = self.cup.event.history.first().pk
            for _time in range(2):
                self.enter(self.cup.matches(id=pk)[0])
            for entry in list(self.cup.event.history.filter(pk__gt=last, match=pk, action="corrected")):
                undo(self.cup.id, entry.pk, **AS_ORGANISER)
            assert before.items() <= {match["id"]: match["sides"] for match in self.cup.matches()}.items()

    def withdraw(self):
        """Leaving changes no match that is over."""
        name, disqualify = self.somebody()["name"], self.chance.random() < 0.3
        self.cup.withdraw(name, disqualify=disqualify, confirm=True)
        now = self.cup.matches(status="done")
        assert all(self.as_played(match) in map(self.as_played, now) for match in self.matches("done"))
        assert not self.board["finished_early"] or now == self.matches("done")

    def as_played(self, match):
        return match

    def strike(self):
        if self.board["stages"][0]["kind"] == "round-robin":
            self.cup.withdraw(self.somebody()["name"], strike_results=True, confirm=True)

    def reinstate(self):
        for entrant in self.some([entrant for entrant in self.board["entrants"] if entrant["withdrawn"]]):
            self.cup.reinstate(entrant["name"], confirm=True)

    def reseed(self):
        order = [entrant["name"] for entrant in self.board["entrants"]]
        order.insert(self.chance.randrange(len(order)), order.pop(self.chance.randrange(len(order))))
        self.cup.reseed(order, confirm=True)

    def substitute(self):
        substitute(
            self.cup.id, self.somebody()["id"], NewEntrant(f"Sub{self.board['version']}"), **AS_ORGANISER
        )

    def adjust(self):
        points = Decimal(self.chance.choice([-3, 1]))
        adjust_points(self.cup.id, self.somebody()["id"], points, "Why not", **AS_ORGANISER)

    def mend_points(self):
        options = self.board["options"]
        table = options["stages"][0]["options"] if "stages" in options else options
        table["points"] = self.chance.choice([[2, 1, 0], [5, 1, 0]])
        mend_options(self.cup.id, options, **AS_ORGANISER)

    def finish_early(self):
        self.check(self.cup.finish())
        for mishap in self.chance.sample([self.withdraw, self.correct, self.reinstate, self.reseed], 2):
            mishap()
            self.check(self.cup)
        reopen(self.cup.id, by=COMMAND_LINE)

    def enter_late(self):
        late = add_entrant(self.cup.id, NewEntrant(f"Late{self.board['version']}"), **AS_ORGANISER)
        take_bye(self.cup.id, late.pk, **AS_ORGANISER)

    def sit_out(self):
        number, kind = self.board["current"]["round"] or 1, self.chance.choice(list(SitOut.Kind))
        set_sit_out(
            self.cup.id,
            self.somebody()["id"],
            min(number, self.board["stages"][0]["rounds"]),
            kind,
            **AS_ORGANISER,
        )

    def swap(self):
        if len(ready := self.matches("ready")) > 1:
            one, other = self.chance.sample(ready, 2)
            swap_players(one["id"], one["sides"][0]["entrant"], other["sides"][1]["entrant"], **AS_ORGANISER)

    def pair_again(self):
        pair_again(self.cup.id, self.board["current"]["round"] or 1, by=COMMAND_LINE)

    def check(self, cup):
        self.board = cup.board
        for stage in self.board["stages"]:
            seats = Counter(
                (m["round"], s["entrant"]) for m in stage["matches"] for s in m["sides"] if s["entrant"]
            )
            assert set(seats.values()) <= {1}, "somebody plays twice in a round"
        if self.board["status"] == "finished":
            placings = self.board["placings"]
            assert sorted(row["entrant"] for row in placings) == sorted(
                row["id"] for row in self.board["entrants"] if row["kind"] != "automa"
            )
            ranks = [row["rank"] for row in placings]
            assert ranks == [ranks.index(rank) + 1 for rank in ranks]
        self.check_for_drift()

    def check_for_drift(self):
        assert_stepwise_equals_from_scratch(self.cup.event)

    def play_out(self, mishaps_left):
        at_once = max(1, len(self.cup.matches()) // self.waves)
        while self.board["status"] != "finished" or mishaps_left:
            # Most of the mess comes late, when there is most to disturb.
            progress = len(self.matches("done")) / len(self.cup.matches())
            if self.board["status"] == "finished" or (
                mishaps_left and self.chance.random() < 0.2 + progress / 3
            ):
                mishaps_left -= 1
                with suppress(Conflict, BadInput):
                    self.meddle()
            else:
                self.move_on(at_once)
            self.check(self.cup)


class GameEvening(Evening):
    """A Golden Cup or Challengers! that is split into pods, or is one stage of a chain."""

    waves = 6

    def enter(self, match):
        if "pod" not in match:
            return super().enter(match)
        if self.cup.heads(id=match["id"], status="cancelled"):  # by a lead, earlier in this wave
            return None
        lines = [Line(1), Line(0)]
        if self.board["game"]["name"] == CHALLENGERS and self.chance.random() < 0.7:
            lines[0] = Line(1, details={"trophy": self.chance.choice([2, 11])})  # a lead may end a pod of two
        scoreline = Scoreline(tuple(self.chance.sample(lines, 2)))
        return record_result(match["id"], scoreline, seen_version=match["version"], **AS_ORGANISER)

    def counts_due(self):
        """Return each pod whose rounds are over, with its table."""
        games = (game_in_pod(self.board, pod) for pod in pods_of(self.board))
        return [
            (game["pod"], game["stages"][0]["groups"][0])
            for game in games
            if all(match["status"] == "done" for match in game["stages"][0]["matches"])
        ]

    def count(self, pod, table):
        """Few values, so that ties are common."""
        totals = [(row["entrant"], self.chance.randrange(3)) for row in table["standings"]]
        note_totals(self.cup.id, totals, stage_name=str(pod["stage"]), **AS_ORGANISER)

    def move_on(self, at_once):
        if live := [pod for pod in pods_of(self.board) if pod["play"] and not pod["play"]["view"]["over"]]:
            self.cup.play_online(self.chance.choice(live)["group"])
        elif due := [(pod, table) for pod, table in self.counts_due() if table["points_estimated"]]:
            self.count(*self.chance.choice(due))
        else:
            super().move_on(at_once)

    def meddle(self):
        mishaps = [self.correct, self.withdraw, self.count_again] * 2
        mishaps += [self.clear, self.undo, self.reinstate, self.substitute, self.finish_early]
        if "stages" in self.board["options"]:
            mishaps += [self.enter_late, self.reseed, self.mend_points, self.adjust, self.mend_the_game] * 2
        self.chance.choice(mishaps)()

    def as_played(self, match):
        """A walkover may end a pod's rounds, which shows its trophies."""
        return match["id"], match["winner"], [(side["entrant"], side["score"]) for side in match["sides"]]

    def count_again(self):
        for pod, table in self.some(self.counts_due()):
            self.count(pod, table)

    def mend_the_game(self):
        options = self.board["options"]
        [game] = (one for one in options["stages"] if one["format"] in (GOLDEN_CUP, CHALLENGERS))
        game["format"] = self.chance.choice([GOLDEN_CUP, CHALLENGERS])
        game["options"]["pod_size"] = self.chance.choice([2, 3, 6])
        mend_options(self.cup.id, options, **AS_ORGANISER)

    def check_for_drift(self):
        """Only a host can rank a game, so the engine looks every side up afresh instead."""
        stored = StoredEvent(self.cup.event)
        afresh = advance(stored, Edits(redrawn=True))
        assert (afresh.states, afresh.berths) == ({}, {})
        assert afresh.is_over == (self.board["status"] == "finished")


def assert_stepwise_equals_from_scratch(event):
    """From the paths and the latest appended result of each match."""
    stored = StoredEvent(event)
    latest = dict(Result.objects.filter(match__event=event).order_by("id").values_list("match__key", "id"))
    outcomes = load_outcomes(list(latest.values()))
    assert_same_from_scratch(stored, {key: outcomes.get(pk) for key, pk in latest.items()})


@pytest.mark.parametrize("seed", range(int(os.environ.get("CUPBOARD_TEST_SEEDS", 1))))
@pytest.mark.parametrize(
    ("format_name", "size", "options"),
    [
        pytest.param(name, size, options, id=f"{name}-{size}", marks=exhaustive_unless((name, size) in USUAL))
        for name, size, options in EVENTS
    ],
)
@pytest.mark.sweep
def test_any_evening_can_be_finished_and_never_drifts(format_name, size, options, seed):
    cup = Cup.started(format_name, size, seed=str(seed), **options)
    Evening(cup, f"{format_name} {size} {seed}").play_out(mishaps_left=14)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CUPBOARD_TEST_SEEDS", 1))))
@pytest.mark.parametrize(
    ("format_name", "size", "options"),
    [pytest.param(*game, id=f"{game[0]}-{game[1]}", marks=exhaustive_unless(False)) for game in GAMES],
)
def test_any_evening_of_games_can_be_finished_and_never_drifts(format_name, size, options, seed):
    cafe = Cafe(Cup.started(format_name, size, seed=str(seed), **options).event)
    GameEvening(cafe, f"{format_name} {size} {seed}").play_out(mishaps_left=10)
