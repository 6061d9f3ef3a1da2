"""Reading FIDE's report file."""

import json

import pytest

from common.errors import BadInput
from tests.support.files import load, source
from tests.support.shared import shared
from tests.support.trf import player
from tournaments.engine.fide.trf.reading import read_trf
from tournaments.engine.fide.values import Colour, Game, Result
from tournaments.engine.new_entrants import NewEntrant
from tournaments.exchange.adding import add_results
from tournaments.exchange.loading import Load
from tournaments.exchange.reading.sheet import Reading
from tournaments.services.actors import COMMAND_LINE

ANN = player(1, "Ann", "2 w 1")
BO = player(2, "Bo", "1 b 0")


def read(*lines):
    return read_trf("\r\n".join(lines), notices := []), notices


def understand(content, format_name="", **options):
    wanted = Load(source(content), None, format_name, options)
    return wanted.understand(), wanted.notices


@pytest.mark.parametrize(
    ("cell", "result"),
    [
        ("0000 - U", Result.PAIRING_BYE),
        ("0000 - +", Result.PAIRING_BYE),
        ("U", Result.PAIRING_BYE),
        ("0000 - F", Result.AWARDED_BYE),
        ("0000 - h", Result.HALF_BYE),
        ("0 - =", Result.HALF_BYE),
        ("0000 - Z", Result.ABSENCE),
        ("0000 - -", Result.ABSENCE),
        ("-", Result.ABSENCE),
    ],
)
def test_every_way_to_write_a_bye(cell, result):
    assert read(ANN, BO, player(3, "Cy", cell))[0].players[2].games == {1: Game(result)}


@pytest.mark.parametrize(
    ("cells", "result", "colour"),
    [
        (("2 - +", "1 - -"), Result.FORFEIT_WIN, Colour.WHITE),
        (("2 - -", "1 w +"), Result.FORFEIT_LOSS, Colour.BLACK),
        (("2 b -", "1 w -"), Result.FORFEIT_LOSS, Colour.BLACK),
        (("2 w 0", "1 b 0"), Result.FORFEIT_LOSS, Colour.WHITE),
        (("2 B W", "1 W L"), Result.WIN, Colour.BLACK),
        (("2 w D", "1 b D"), Result.DRAW, Colour.WHITE),
        (("2 w  ", "1 b  "), Result.PENDING, Colour.WHITE),
    ],
)
def test_every_way_to_write_a_game(cells, result, colour):
    report, _notices = read(player(1, "Ann", cells[0]), player(2, "Bo", cells[1]))
    assert report.players[0].games == {1: Game(result, 2, colour)}


@pytest.mark.parametrize("name", ["Müller, Jörg", "Иванов, Иван", "Vachier-Lagrave de la Tour, Jean-Maxime"])
def test_a_name_may_be_padded_in_bytes_or_run_over(name):
    line = player(1, name.encode().decode("latin-1"), "2 w 1", rating=2400, fide_id=77, points="1.0")
    first = read(line.encode("latin-1").decode(), BO)[0].players[0]
    assert (first.name, first.rating, first.fide_id, first.games[1].opponent) == (name, 2400, 77, 2)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([ANN, player(2, "Bo", "1 b 1")], "Line 2: The result in round 1 doesn't fit .* on line 3"),
        ([ANN, player(2, "Bo", "1 w 0")], "Line 2: In round 1 they have the same colour"),
        (
            [ANN, player(2, "Bo", "0000 - Z")],
            "Line 2: The opponent in round 1 is 2, but line 3 doesn't say so",
        ),
        ([ANN], "Line 2: .* nobody has that start rank"),
        ([ANN, BO, BO], "Line 4: The start rank 2 is also on line 3"),
        ([ANN, player(2, "Bo", "1 b 7")], "Line 3: Round 1 has “1 b 7”"),
        ([ANN, player(2, "Bo", "1 b 0", rating="high")], "Line 3: The start rank, rating"),
        ([ANN, BO, "142 many"], "Line 4: “many” is not a number of rounds"),
        ([ANN, BO, "240 H 002    9"], "Line 4: Nobody has the start rank 9"),
        ([ANN, BO, "240 Q 002    1"], "Line 4: “240 Q 002    1” can't be read"),
        ([], "no players"),
    ],
)
def test_a_fault_names_its_line(lines, message):
    with pytest.raises(BadInput, match=message):
        read("012 Open", *lines)


@pytest.mark.parametrize(
    "lines",
    [
        [player(1, "Ann", "2 w 1", points="3.0"), BO],
        [ANN, BO, "162  W 3.0    D 1.0    L 0.0"],
        [ANN, BO, "XXS WW=3 BW=3 WD=1 BD=1"],
    ],
)
def test_other_points_are_stated_or_shown_by_the_totals(lines):
    assert read(*lines)[0].points == (3, 1, 0)


def test_a_total_that_nothing_explains_is_told_of():
    assert read(player(1, "Ann", "2 w 1", points="4.5"), BO)[1] == [
        "Line 1: It has 4.5 points, but its results make 1, and those count."
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_brings_its_own_name_format_sport_and_entrants(encoding):
    first = player(1, "Jörg", "2 w 1", title="wg", rating=2400, federation="GER", fide_id=4600123)
    text = "\r\n".join(["012 Club Open", "092 Individual: Swiss-System", player(2, "Jörg", "1 b 0"), first])
    found, _notices = understand(text.encode(encoding))
    assert (found.details.name, found.setup.format) == ("Club Open", "swiss")
    assert found.setup.options == {"sport": "chess", "rounds": 1}
    assert list(found.setup.entrants) == [
        NewEntrant("Jörg", rating=2400, club="GER", title="WGM", fide_id=4600123),
        NewEntrant("Jörg (2)"),
    ]


def test_another_sport_is_refused():
    with pytest.raises(BadInput, match="a chess file, and the sport chosen is football"):
        understand([ANN, BO], "swiss", sport="football")


def test_a_finished_swiss_may_have_more_rounds_than_opponents():
    lines = ["092 Swiss", "XXR 9", player(1, "A", "2 w 1", "2 b ="), player(2, "B", "1 b 0", "1 w =")]
    found, _notices = understand(lines)
    assert (len(found.rows), found.played.event.is_over) == (2, True)


def test_players_alone_make_a_draft():
    found, _notices = understand(["XXR 3", *(player(n, name) for n, name in enumerate("ABCD", 1))])
    assert (found.played, found.setup.format, found.setup.options["rounds"]) == (None, "swiss", 3)


def test_a_round_robin_gets_the_rest_of_its_berger_table():
    lines = [
        player(1, "A", "4 w 1"),
        player(2, "B", "3 w ="),
        player(3, "C", "2 b ="),
        player(4, "D", "1 b 0"),
    ]
    found, _notices = understand(["092 Individual: Round Robin", *lines])
    to_come = {(row.round, "".join(row.names)) for row in found.rows if not row.scoreline}
    assert to_come == {(2, "DC"), (2, "AB"), (3, "BD"), (3, "CA")}


def test_an_event_in_mid_play_plays_on(db):
    lines = [
        "XXR 4",
        player(1, "A", "4 w 1", "2 b ="),
        player(2, "B", "5 b 1", "1 w =", "0000 - H"),
        player(3, "C", "6 w 1", "4 b  "),
        player(4, "D", "1 b 0", "3 w  "),
        player(5, "E", "2 w 0", "0000 - F"),
        player(6, "F", "3 b 0"),
    ]
    cup = load(lines)
    assert "These have left, and won't be paired unless reinstated: F." in cup.notices

    lines[3:5] = player(3, "C", "6 w 1", "4 b 0"), player(4, "D", "1 b 0", "3 w 1")
    assert len(add_results(cup.event, source(lines), Reading(), by=COMMAND_LINE).entered) == 1
    cup.pair(3)
    assert sorted(name for pair in cup.pairs(round=3) for name in pair) == list("ACDE")
    assert cup.points() == {"A": 1.5, "B": 2, "C": 1, "D": 1, "E": 1, "F": 0}


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "name", ["frankfurt-open-2005", "lichess-swiss-2020-05", "lichess-swiss-2020-06", "synthetic-21"]
)
def test_published_files_give_fides_table(db, name):
    folder = shared(f"reference/chess-{name}")
    board = load((folder / "event.trf").read_bytes()).board
    real, rows = json.loads((folder / "expected.json").read_text())["table"], board["stages"][0]["groups"][0]

    def table(rows):
        return {row["name"]: (row["rank"], {"points": row["points"], **row["stats"]}) for row in rows}

    assert (board["status"], table(rows["standings"])) == ("finished", table(real))
