"""Writing FIDE's report file, and having gacrux check the pairings in it."""

from decimal import Decimal
from random import Random

import pytest

from common.errors import BadInput
from tests.support.cup import Cup
from tests.support.files import load
from tests.support.marks import seeds
from tests.support.rehearsal import Rehearsal
from tests.support.trf import player, rounds_by_the_rules
from tournaments.engine.fide.stage import tournament_of
from tournaments.engine.fide.trf.reading import read_trf
from tournaments.engine.fide.trf.report import Player, Report
from tournaments.engine.fide.trf.writing import as_trf
from tournaments.engine.fide.values import Colour, Game, Result
from tournaments.engine.pairing.stage import pair_round, round_plans
from tournaments.engine.rules import Points
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.chess import DRAW
from tournaments.engine.view import EventView
from tournaments.exchange.downloads import download
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.results.adjustments import adjust_points
from tournaments.services.results.recording import Report as Reported

FORFEITS = [
    Scoreline((Line(forfeit=white), Line(forfeit=black)))
    for white, black in [(True, False), (False, True), (True, True)]
]
RESULTS = [Scoreline.of(1, 0), Scoreline.of(0, 1), DRAW] * 6 + FORFEITS


def test_a_line_has_the_specifications_columns():
    games = {
        1: Game(Result.WIN, 2, Colour.WHITE),
        2: Game(Result.HALF_BYE),
        3: Game(Result.DRAW, 2, Colour.BLACK),
    }
    ann = Player(1, "King, Ann", "WGM", 2400, "NOR", 1503014, games, place=1)
    lines = as_trf(Report("Open", [ann], 5, True, ranking=["points"]), Colour.WHITE).split("\r\n")
    [line] = [line for line in lines if line.startswith("001")]
    columns = [(5, 8), (11, 13), (15, 47), (49, 52), (54, 56), (58, 68), (81, 84), (86, 89), (92, 119)]
    assert [line[first - 1 : last].strip() for first, last in columns] == [
        *("1", "WGM", "King, Ann", "2400", "NOR", "1503014", "2.0", "1"),
        "2 w 1  0000 - H     2 b =",
    ]


@pytest.mark.parametrize(
    ("name", "written"),
    [("Søren Groß-Müller", "Soren Gross-Muller"), ("王皓 🙂", "Player 1"), ("w" * 40, "w" * 33)],
)
def test_no_name_breaks_the_columns_and_all_comes_back(name, written):
    first = Player(
        1, name, "NM", None, "Café Noir", None, {1: Game(Result.WIN, 2, Colour.BLACK)}, adjustment=-0.5
    )
    second = Player(2, "Bo", games={1: Game(Result.LOSS, 1, Colour.WHITE), 3: Game(Result.HALF_BYE)})
    report = Report("Été", [first, second], 3, True, Points(3, 1, 0), ["points", "away-wins"])
    text = as_trf(report, Colour.BLACK)
    line = next(line for line in text.encode().splitlines() if line.startswith(b"001"))
    assert (line[14:47].decode().strip(), line[91:]) == (written, b"   2 b 1")

    again = read_trf(text, notices := [])
    for one in again.players:
        one.points, one.line = None, 0
    assert (again, notices) == (report, [])


def played_in_memory(seed):
    """The last seeds enter late. Others leave, forfeit, or sit out a round in each way."""
    chance = Random(seed)
    size, rounds = chance.randint(14, 16 + 3 * seed), chance.randint(5, 6)
    cup = Rehearsal("swiss", size, sport="chess", rounds=rounds)
    event, stage = cup.event, cup.first_stage
    event.drop(set(event.matches))
    enters = {size: 3, size - 1: 2}
    leaves = {entrant: chance.randint(2, rounds) for entrant in chance.sample(range(1, size - 1), 2)}
    for number in range(1, rounds + 1):
        there = [n for n in range(1, size + 1) if enters.get(n, 1) <= number < leaves.get(n, rounds + 1)]
        half, awarded, absent = (chance.sample(there, 3)[at::3][: chance.randint(0, 1)] for at in range(3))
        awarded = set(awarded) - {*half, *absent}
        event.halves[0] |= {(entrant, number) for entrant in half}
        away, view = {*range(1, size + 1)} - {*there} | {*half, *absent}, EventView(event)
        event.add_round(
            stage, round_plans(view, stage, number, pair_round(view, stage, number, away, awarded))
        )
        event.record({match: chance.choice(RESULTS) for match in cup.matches(status="ready")})
    tournament = tournament_of(EventView(event), stage)
    players = [
        Player(n, f"P{n}", games=dict(enumerate(one.games, 1))) for n, one in enumerate(tournament.players, 1)
    ]
    return as_trf(
        Report("Open", players, rounds, True, ranking=["points"]), tournament.first_colour
    ).encode(), rounds


@pytest.mark.parametrize("seed", seeds(8, usual=1))
def test_cupboards_pairings_pass_the_checker(seed, tmp_path):
    content, rounds = played_in_memory(seed)
    assert rounds_by_the_rules(content, tmp_path) == [True] * rounds


def test_the_checker_fails_a_wrong_pairing(tmp_path):
    """The top half meets the bottom half in order, so 1 is due to meet 3."""

    def checked(*cells):
        lines = [player(n, f"P{n}", cell, points=f"{cell[-1]}.0") for n, cell in enumerate(cells, 1)]
        return rounds_by_the_rules("\n".join(["142 3", "192 FIDE_DUTCH", *lines]).encode(), tmp_path)

    assert checked("3 w 1", "4 b 1", "1 b 0", "2 w 0") == [True]
    assert checked("4 w 1", "3 b 1", "2 w 0", "1 b 0") == [False]


def standings(cup):
    return cup.table("rank", "name", "points", "played", "won", "stats", "withdrawn")


@pytest.mark.exhaustive
def test_an_evening_through_the_api_passes_the_checker_and_loads_again(api, tmp_path):
    def send(method, path, **body):
        answer = getattr(api, method)(f"/api/v1/{path}", body, content_type="application/json")
        assert answer.status_code < 300, answer.content
        return answer.json()

    def exported():
        return api.get(f"/api/v1/events/{slug}/export/?as=trf").content

    chance, names = Random(0), ["Jörg Müller", "王皓", *(f"Player {n}" for n in "CDEFGHIJKLM")]
    options = {"sport": "chess", "rounds": 5}
    board = send(
        "post", "events/", name="Open", format="swiss", options=options, entrants=[{"name": n} for n in names]
    )
    slug, ids = board["slug"], [entrant["id"] for entrant in board["entrants"]]
    chance.shuffle(ids)
    for at, (number, kind) in enumerate([(1, "half-bye"), (2, "bye"), (3, "absence"), (4, "half-bye")]):
        send("put", f"events/{slug}/entrants/{ids[at]}/sit-outs/{number}/", kind=kind)
    cup = Cup(Event.objects.get())
    send("post", f"events/{slug}/start/")
    for number in range(1, 6):
        send("post", f"events/{slug}/rounds/", round=number)
        if number == 3:
            assert standings(load(exported())) == standings(cup)
            send("post", f"events/{slug}/entrants/{ids[4]}/withdraw/")
        for at, match in enumerate(cup.matches(status="ready")):
            scores = chance.choice([(1, 0), (0, 1), (0.5, 0.5)])
            sides = [{"forfeit": True}, {}] if at == number else [{"score": score} for score in scores]
            send("put", f"matches/{match['id']}/result/", version=match["version"], sides=sides)
        if number < 3:
            send("post", f"events/{slug}/entrants/", name=f"Late {number}")
        elif number == 3:
            assert load(exported()).pair(4).pairs(round=4) == cup.pair(4).pairs(round=4)

    assert rounds_by_the_rules(exported(), tmp_path) == [True] * 5
    assert standings(load(exported())) == standings(cup)


def test_a_round_robin_loads_again(db):
    cup = Cup.started("round-robin", "ABC", sport="chess", legs=2, ranking=["points", "wins"])
    cup.record({match["id"]: Reported(DRAW, match["version"]) for match in cup.matches(round=1)})
    adjust_points(cup.id, cup.entrant("A"), Decimal(-1), "Late", by=COMMAND_LINE)
    again = load(download(cup.event, "trf").content)
    assert (again.event.format, again.pairs(), standings(again)) == (
        "round-robin",
        cup.pairs(),
        standings(cup),
    )


def test_it_says_what_it_needs(db):
    with pytest.raises(BadInput, match="A TRF holds a chess Swiss or round robin"):
        download(Cup.started("round-robin", "AB").event, "trf")
    event = Cup.started("round-robin", "A:ab B:cd", sport="chess").event
    with pytest.raises(BadInput, match=r"one group\. Choose from: A, B"):
        download(event, "trf")
    with pytest.raises(BadInput, match=r"one stage\. Choose from: Round robin"):
        download(event, "trf", stage="Final")
    assert [one.name for one in read_trf(download(event, "trf", group="b").content.decode(), []).players] == [
        "c",
        "d",
    ]
