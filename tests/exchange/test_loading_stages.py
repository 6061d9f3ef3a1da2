"""Files of two-legged ties, of the Champions League, of clubs and of chains."""

import csv
import json

import pytest

from common.errors import BadInput
from tests.support.cup import Cup, names_in
from tests.support.every_event import CHAIN, IN_MID_PLAY
from tests.support.files import load, source
from tests.support.marks import exhaustive_unless
from tests.support.shared import shared
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Scoreline
from tournaments.exchange.adding import add_results
from tournaments.exchange.entrant_list import as_pasted_text, read_pasted_entrants
from tournaments.exchange.event_export.writing import export_event
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.spreadsheets import as_csv
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.pairing.rounds import pair_round
from tournaments.services.results.recording import Report
from tournaments.services.results.undo import undo

pytestmark = pytest.mark.django_db

HEADER = "home,score,away"
# d lose the first leg and win the tie. b host the first leg, though they are the better seed.
TIES = [HEADER, "d,0-1,a", "b,1-1,c", "a,0-2,d", "c,0-0 (3-4 pens),b", "b,2-0,d"]
SEEDS = ["name", *"abcd"]


def add(cup, rows, **how):
    added = add_results(cup.event, source(rows), Reading(), by=COMMAND_LINE, **how)
    return len(added.entered), len(added.corrected), added.unchanged


def played(cup):
    """Every match with both its sides, stage by stage."""
    return [
        sorted(
            (m["round"], m["status"], names_in(m), [side["score"] or 0 for side in m["sides"]])
            for m in stage["matches"]
            if all(names_in(m))
        )
        for stage in cup.board["stages"]
    ]


def test_a_loaded_result_has_its_history_and_can_be_undone():
    cup = load([HEADER, "a,2-1,b", "b,0-0,c"])
    history = list(cup.event.history.order_by("id"))
    assert [entry.action for entry in history] == ["created", "started", "recorded", "recorded"]
    assert (history[2].subject, history[2].after) == ("Match 1, Round 1", "a v b, 2–1")
    undo(cup.id, history[2].pk, by=COMMAND_LINE)
    assert (cup.board["status"], cup.pairs(status="ready")) == ("running", [["a", "b"]])


def test_a_file_too_long_for_one_statement_keeps_each_result_with_its_match():
    load([HEADER, "a,1-0,b"])
    cup = load([HEADER, *(f"a,{goals}-0,b" for goals in range(501))])
    assert [match["sides"][0]["score"] for match in cup.matches()] == list(range(501))


@pytest.mark.parametrize("entrants", [SEEDS, None])
def test_two_legged_ties_load_at_the_grounds_where_they_were_played(entrants):
    cup = load(TIES, "single-elimination", entrants, legs=2)
    assert sorted(cup.pairs(leg=1)) == [["b", "c"], ["d", "a"]]
    assert sorted(cup.pairs(leg=2)) == [["a", "d"], ["c", "b"]]
    assert cup.placings[:2] == [(1, "b"), (2, "d")]


def test_two_legged_ties_follow_groups_and_settle_their_ties():
    groups = ["A,a,0-0,b", "B,c,0-0,d"]
    rows = [f"group,{HEADER}", *groups, *(f",{row}" for row in ["c,0-1,b", "b,1-1,c", "a,2-0,d", "d,1-0,a"])]
    cup = load(rows, "groups-knockout", knockout_legs=2)
    assert sorted(cup.pairs(label="Final")[0]) == ["a", "b"]
    with pytest.raises(BadInput, match=r"Row 5: .* row 4\. .* set the option knockout_legs to 2"):
        load(rows, "groups-knockout")


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (TIES, {}, "Row 4: a v d: they also meet in row 2. .* option legs to 2"),
        ([*TIES, "d,0-0,b"], {"legs": 2}, "Row 7: .* option final_legs to 2"),
        ([HEADER, "d,,a", "a,1-0,d", "b,,c"], {"legs": 2}, "Row 3: .* first leg has no result"),
    ],
)
def test_ties_that_the_options_do_not_allow_are_refused(rows, options, message):
    with pytest.raises(BadInput, match=message):
        load(rows, "single-elimination", **options)


def test_legs_are_added_to_a_running_event_together_or_one_by_one():
    together, singly = (Cup.started("single-elimination", "abcd", legs=2) for _each in range(2))
    assert add(together, TIES) == (5, 0, 0)
    assert [add(singly, [HEADER, row]) for row in TIES[1:]] == [(1, 0, 0)] * 5
    assert played(together) == played(singly) == played(load(TIES, "single-elimination", SEEDS, legs=2))
    assert add(singly, TIES) == (0, 0, 5)


def test_a_second_leg_with_the_score_of_the_first_is_no_repeat():
    cup = Cup.started("single-elimination", "ab", final_legs=2)
    assert [add(cup, [HEADER, row]) for row in ("b,0-1,a", "a,1-0,b")] == [(1, 0, 0)] * 2


def season(name):
    return shared(f"reference/champions-league-2024-25/{name}.csv").read_text(encoding="utf-8").splitlines()


def as_listed(cup):
    return sorted(
        (*names_in(m), *(str(side["score"]) for side in m["sides"])) for m in cup.matches(status="done")
    )


def in_the_file(rows):

    return sorted(tuple(cells[3:7]) for cells in csv.reader(rows[1:]))


def test_a_part_played_season_loads_and_goes_on_whatever_lots_were_drawn():
    rows, entrants = season("results"), season("entrants")
    to_come = [",".join(row.split(",")[:5]) for row in rows[127:145]]
    cup = load([*rows[:127], *to_come], "champions-league", entrants)
    assert len(cup.matches(status="ready")) == 18
    for first, last in [(127, 153), (153, 161), (161, 177), (177, 185), (185, 189)]:
        assert add(cup, [rows[0], *rows[first:last]]) == (last - first, 0, 0)
        assert as_listed(cup) == in_the_file(rows[:last])
    assert add(cup, rows) == (1, 0, 188)
    assert [name for _rank, name in cup.placings[:2]] == [
        "Paris Saint-Germain FC",
        "FC Internazionale Milano",
    ]


def test_a_seasons_lots_are_the_files_and_its_spreadsheet_loads_again():
    rows = season("results")[:181]
    cup = load(rows, "champions-league", season("entrants"))
    assert as_listed(cup) == in_the_file(rows)
    assert {lot.by for lot in cup.event.stages.last().live.rules.entry.lots} == {"file"}
    assert played(load(as_csv(cup.board, "results"), "champions-league")) == played(cup)


def test_new_lots_leave_played_ties_their_dates():
    rows = season("results")
    cup = load(rows[:161], "champions-league", season("entrants"))
    dates = {tuple(names_in(match)): match["starts_at"] for match in cup.matches(status="done", group=None)}
    add(cup, [rows[0], *rows[161:]])
    assert dates.items() <= {
        (tuple(names_in(match)), match["starts_at"]) for match in cup.matches(group=None)
    }


def test_a_season_loads_without_its_stages_or_rounds_and_with_a_table_left_level():
    rows = [",".join(row.split(",")[2:]) for row in season("results")]
    assert load(rows, "champions-league").placings[0] == (1, "Paris Saint-Germain FC")
    ranking = ["points", "difference", "scored"]  # which leaves Real Madrid and Bayern level
    cup = load(season("results"), "champions-league", ranking=ranking)
    decided = cup.event.stages.first().decisions.get()
    assert {place.entrant.name for place in decided.places.all()} == {"Real Madrid CF", "FC Bayern München"}


def test_a_tie_that_no_row_shows_does_not_hold_up_a_stage_that_has_begun():
    stages = [stage("Table", "round-robin"), stage("Cup", "single-elimination", ("Table", 1, 5))]
    level = [
        "a,0-0,b",
        "a,0-0,c",
        "b,0-0,c",
        "d,1-0,e",
        *(f"{one},1-0,{other}" for one in "abc" for other in "de"),
    ]
    rows = [f"stage,{HEADER}", *(f"Table,{row}" for row in level)]
    assert load(rows, "stages", stages=stages).blocking_ties() == [["a", "b", "c"]]
    assert (
        load([*rows, "Cup,d,1-0,e"], "stages", stages=stages).match("d", "e", group=None)["status"] == "done"
    )


def test_a_league_phase_that_feeds_a_bracket_needs_all_its_fixtures():
    with pytest.raises(BadInput, match="has 36 of the 144 matches"):
        load(season("results")[:37], "champions-league")


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("Club\tName\nOwls\tAnn", ("Ann", "Owls")),
        ("Spieler\tVerein\nAnn\tOwls", ("Ann", "Owls")),
        ("First name\tSurname\tClub\nAnn\tLee\tOwls", ("Ann Lee", "Owls")),
        ("Club\tRating\nOwls\t1500", ("Owls", "")),
    ],
)
def test_a_club_is_the_name_only_where_no_other_column_is(lines, wanted):
    assert [(one.name, one.club) for one in read_pasted_entrants(lines)] == [wanted]


def test_clubs_survive_the_paste_box():
    entrants = [NewEntrant("a", club="=Owls"), NewEntrant("b")]
    assert (
        read_pasted_entrants(as_pasted_text(Cup.draft("round-robin", entrants).event.entrants.all()))
        == entrants
    )


def test_a_knockout_loads_whether_or_not_its_clubs_were_kept_apart():
    entrants = [NewEntrant(name, club="Owls" * (name in "ad")) for name in "abcd"]
    listed = ["name,club", *(f"{one.name},{one.club}" for one in entrants)]
    plain = load([HEADER, "a,1-0,d", "b,1-0,c"], "single-elimination", listed)
    assert (plain.pairs(round=1), plain.board["entrants"][0]["club"]) == ([["a", "d"], ["b", "c"]], "Owls")
    apart = Cup.started("single-elimination", entrants).play_favourites()
    assert apart.pairs(round=1) == [["a", "c"], ["b", "d"]]
    assert played(load(as_csv(apart.board, "results"), "single-elimination")) == played(apart)


def stage(name, format_name, *sources, carry=False, **options):
    taken = [dict(zip(("stage", "first", "last"), source, strict=True)) for source in sources]
    return {"name": name, "format": format_name, "options": options, "from": taken, "carry": carry}


CHAINS = {
    "side by side": (8, CHAIN),
    "carried": (
        8,
        [
            stage("Play-off groups", "round-robin", groups=2),
            stage("Final", "round-robin", ("Play-off groups", 1, 2), carry=True),
        ],
    ),
    "seeds join later": (
        7,
        [
            stage("Qualifiers", "swiss", rounds=2),
            stage("Semi-finals", "single-elimination", (None, 1, 2), ("Qualifiers", 1, 2), legs=2, places=4),
        ],
    ),
    "plate": (
        10,
        [
            stage("Cup", "single-elimination", places=8),
            stage("Group stage", "swiss", ("Cup", 1, 3), rounds=2),
        ],
    ),
}
USUAL_CHAINS = ["carried", "seeds join later"]


def step(cup):
    """Play what is ready, or else settle a tie or pair a round. The better seed wins."""
    board = cup.board
    seeds = {entrant["id"]: entrant["seed"] for entrant in board["entrants"]}
    names = {entrant["id"]: entrant["name"] for entrant in board["entrants"]}
    reports = {}
    for match in (ready := cup.matches(status="ready")):
        home, away = (seeds[side["entrant"]] for side in match["sides"])
        reports[match["id"]] = Report(Scoreline.of(away, home), match["version"])
    cup.record(reports)
    if ties := [tie for one in board["stages"] for tie in one["ties"] if tie["blocking"]]:
        cup.decide([names[entrant] for entrant in ties[0]["entrants"][::-1]])
    elif not ready:
        due = next(one for one in board["stages"] if one["kind"] == "swiss" and one["matches"])
        pair_round(cup.id, due["matches"][-1]["round"] + 1, by=COMMAND_LINE, stage_name=due["name"])


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=exhaustive_unless(name in USUAL_CHAINS)) for name in CHAINS]
)
def test_a_chains_spreadsheet_names_its_stages_and_loads_again(name):
    size, stages = CHAINS[name]
    cup, steps = Cup.started("stages", size, seed="1", stages=stages), 0
    while True:
        is_over = cup.board["status"] == "finished"
        if is_over or steps % 3 == 1:
            again = load(content := as_csv(cup.board, "results"), "stages", stages=stages)
            assert (played(again), again.placings) == (played(cup), cup.placings)
        if is_over:
            break
        step(cup)
        steps += 1
    rows = csv.DictReader(content.decode("utf-8-sig").splitlines())
    assert {row["stage"] for row in rows} == {one["name"] for one in stages}
    assert add(again, content)[:2] == (0, 0)


def test_a_chains_first_stage_gets_the_fixtures_that_the_file_lacks():
    rows = [
        f"stage,group,{HEADER}",
        *(f"Groups,{row}" for row in ["A,a,1-0,b", "A,c,1-0,d", "B,e,,f", "B,g,,h"]),
    ]
    cup = load(rows, "stages", stages=CHAIN)
    assert (len(cup.matches(status="ready")), cup.board["stages"][1]["has_entrants"]) == (10, False)


def test_an_added_row_goes_to_the_stage_that_it_names():
    stages = [stage("First", "round-robin"), stage("Second", "round-robin", ("First", 1, 2))]
    cup = Cup.started("stages", "ab", stages=stages).play("a 1-0 b")
    assert add(cup, [f"stage,{HEADER}", "second,a,1-0,b"]) == (1, 0, 0)
    assert cup.board["status"] == "finished"


def test_an_export_with_a_damaged_chain_is_refused():
    exported = export_event(IN_MID_PLAY["chain"]().id)
    for section, index, path, value in [
        ("berths", 0, ["number"], 99),
        ("berths", 0, ["seed"], 2),
        ("berths", 0, ["origin"], [3, "A", 1, 1]),
        ("berths", 0, ["expected"], [0, "A", "first", 1]),
        ("berths", 0, ["group"], [0, "A"]),
        ("berths", 4, ["group"], None),
        ("stages", 1, ["rules", "entry", "lots"], [{"swapped": True}]),
        ("stages", 1, ["rules", "entry", "intakes", 0, "stage"], 2),
        ("stages", 1, ["rules", "entry"], None),
        ("stages", 1, ["rules", "band"], [[4, 1]]),
        ("stages", 1, ["name"], {"message": "%999999999d", "values": [1]}),
        ("matches", 0, ["label"], {"message": "Round %d", "values": ["one"]}),
        ("matches", 0, ["leg"], 3),
        ("matches", -1, ["sides", 1, "source_number"], 99),
    ]:
        holder = (document := json.loads(exported))[section][index]
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
        with pytest.raises(BadInput, match="The export is damaged"):
            load(json.dumps(document))
    assert Event.objects.count() == 1
