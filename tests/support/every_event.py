"""An event of every format and game, stopped in mid-play, and a way to play each one on."""

import random
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial

from tests.support.cup import Cup, names_in
from tests.support.game_night import Campaign, Circuit, GameNight, WizardsNight
from tests.support.seated import in_seat_order, score
from tournaments.board.seats import read_seat
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.timetable.day import Day
from tournaments.models import Event, SitOut
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import substitute
from tournaments.services.games.plays import make_move
from tournaments.services.jobs.running import run_job, run_pending_jobs
from tournaments.services.jobs.simulation_requests import request_simulation
from tournaments.services.pairing.sit_outs import set_sit_out
from tournaments.services.results.adjustments import adjust_points
from tournaments.services.results.reports import report_result
from tournaments.services.scheduling.timetable import make_timetable


def play_on(event_id, steps):
    """The same steps for the same event, whatever its ids."""
    picker = random.Random(steps)
    for _ in range(steps):
        run_pending_jobs(event_id)
        cup = Cup(event := Event.objects.get(pk=event_id))
        if event.options.get("mode") == "online":
            for key in event.participants.filter(kind="human").values_list("key", flat=True):
                if (seat := read_seat(key))["actions"]:
                    make_move(key, picker.choice(seat["actions"]), seen_version=seat["version"])
        elif ready := cup.heads(status="ready"):
            home, away = names_in(ready[0]) if len(ready[0]["sides"]) == 2 else (None, None)
            if event.format in ("golden-cup", "challengers"):
                cup.play(f"{home} 1-0 {away}", round=ready[0]["round"])
            elif home or len(ready[0]["sides"]) > 2:
                request_simulation(ready[0]["id"], by=COMMAND_LINE)
        else:
            return


def _messy_knockout():
    cup = Cup.started("single-elimination", "abcdefg", third_place=True)
    make_timetable(cup.id, Day(2, datetime(2040, 1, 1, 19, tzinfo=UTC), 30, 5), by=COMMAND_LINE)
    cup.play("d 1-0 e", "a 2-0 d").play("e 1-0 d", confirm=True).withdraw("g")
    substitute(cup.id, cup.entrant("e"), NewEntrant("z"), by=COMMAND_LINE)
    match = cup.match("c", "f")
    key = cup.event.participants.get(name="c").key
    report_result(key, match["id"], Scoreline.of(1, 0), seen_version=match["version"])
    return cup


def _groups_with_a_decision():
    cup = Cup.started("groups-knockout", "A:ab B:cde").play("a 0-0 b", "c 1-0 d")
    cup.decide("ba")
    adjust_points(cup.id, cup.entrant("e"), Decimal("-1.5"), "Late", by=COMMAND_LINE)
    return cup


def _swiss():
    cup = Cup.started("swiss", 7, top_cut=2).play_favourites()
    set_sit_out(cup.id, cup.entrant("1"), 3, SitOut.Kind.ABSENCE, by=COMMAND_LINE)
    return cup.pair(2)


def _bank_world_cup():
    cup = Cup.started("euro-2024", 24, kind="bank")
    run_job(cup.event.jobs.for_play().due().earliest("id").pk)
    return cup


CHAIN = [
    {"name": "Groups", "format": "round-robin", "options": {"groups": 2}},
    {"name": "Gold", "format": "double-elimination", "from": [{"stage": "Groups", "first": 1, "last": 2}]},
    {"name": "Silver", "format": "swiss", "from": [{"stage": "Groups", "first": 3, "last": 4}]},
    {"name": "Plate", "format": "single-elimination", "from": [{"stage": "Silver", "first": 1, "last": 2}]},
]


def _chain():
    cup = Cup.started("stages", "A:aceg B:bdfh", stages=CHAIN)
    return (
        cup.play_favourites(group="A").play_favourites(group="B").play_favourites(label="Winners’ semi-final")
    )


def _two_legs():
    cup = Cup.started("single-elimination", "abcd", legs=2, away_goals=True)
    return cup.play("d 2-1 a", "c 0-0 b", leg=1).play("a 1-0 d", leg=2)


def _pods():
    """Nine make two tables of four, and one sits out."""
    cup = Cup.started("pods", 9, fewest_seats=4, rounds=2, place_points=[5, 3, 2, 1], final_table=3)
    first, second = cup.heads(status="ready")
    score(cup, first, -40, 54_000, 7, 7)
    score(cup, second, Line(place=2), Line(forfeit=True), Line(place=1), Line(place=3))
    return in_seat_order(cup, 1)


def _heats():
    """Three forfeits leave a seat empty in the next round."""
    cup = Cup.started("heats", 12, lowest_wins=True)
    score(cup, cup.heads(status="ready")[0], *[Line(forfeit=True)] * 3, 12)
    return in_seat_order(cup)


def _after(steps, start):
    def stopped():
        play_on((cup := start()).id, steps)
        return cup

    return stopped


IN_MID_PLAY = {
    "draft": lambda: Cup.draft("round-robin", "abc", visibility="private"),
    "single-elimination": _messy_knockout,
    "double-elimination": _after(4, lambda: Cup.started("double-elimination", 5, best_of=3)),
    "round-robin": _after(3, lambda: Cup.started("round-robin", 4, legs=2)),
    "finished": lambda: Cup.started("round-robin", 3).play("1 1-0 2").finish(),
    "swiss": _swiss,
    "groups-knockout": _groups_with_a_decision,
    "chain": _chain,
    "two-legs": _two_legs,
    "pods": _pods,
    "heats": _heats,
    "preset": _bank_world_cup,
    "cuphead-table": lambda: Campaign.started("Owls: Ann, Ben").fight("Owls", 1, 3),
    "cuphead-online": _after(4, lambda: Campaign.started("Owls: Ann, Bo (bot)", mode="online")),
}
for mode in ("table", "online"):
    IN_MID_PLAY |= {
        f"world-cup-game-{mode}": _after(
            3, partial(GameNight.started, "Ann", "Ben", board="olympics", mode=mode)
        ),
        f"wizards-cup-{mode}": _after(
            2, partial(WizardsNight.started, "swiss", "Ann", "Ben", "Cat", "Bot", mode=mode)
        ),
    }
    for game in ("golden-cup", "challengers"):
        IN_MID_PLAY[f"{game}-{mode}"] = _after(
            4, partial(Circuit.started, "Ann", "Ben", "Cat", game=game, mode=mode)
        )

# The rest are slow to set up, so tests that take every event leave them to `make test-all`.
USUAL = [
    *(name for name in IN_MID_PLAY if not name.endswith(("-table", "-online"))),
    *("cuphead-table", "golden-cup-table", "world-cup-game-online"),
]
