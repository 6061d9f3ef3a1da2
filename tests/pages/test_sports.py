"""How a sport's standings and results are worded, and that each page shows them."""

import re

import pytest

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.markup import texts
from tests.support.reading import text_of
from tests.support.sport_boards import match_of, row_of, stage_of
from tests.support.timetable import plan
from tournaments.board import wording
from tournaments.board.sport_standings import SportStandings
from tournaments.board.timetable import where_played
from tournaments.engine.criteria import NEVER_BEATEN
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.sports import SPORTS
from tournaments.management.terminal import event_as_text
from tournaments.models import Participant
from tournaments.pages.paper.slips import result_slips
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.bank_events import simulate_event
from tournaments.services.results.recording import Report
from tournaments.services.scheduling.progress import note_progress


@pytest.mark.parametrize(
    ("stage", "row", "expected"),
    [
        (
            stage_of("ice-hockey"),
            row_of(3, 0, 2, 14, 11, 9, close_wins=1, close_losses=1),
            "Pts 9|P 5|W 2|OTW 1|OTL 1|L 1|F–A 14–11|+/− +3",
        ),
        (
            stage_of("rugby"),
            row_of(1, 1, 0, 40, 47, 7, tries_for=5, tries_against=6, bonus=1),
            "Pts 7|P 2|W 1|D 1|L 0|F–A 40–47|+/− −7|Tries 5–6|BP 1",
        ),
        (
            stage_of("volleyball"),
            row_of(
                1,
                0,
                0,
                3,
                0,
                3,
                {"set-ratio": NEVER_BEATEN, "point-ratio": 1.25},
                points_for=75,
                points_against=60,
            ),
            "Pts 3|P 1|W 1|L 0|3–2 0|2–3 0|Sets W–L 3–0|Points W–L 75–60|Set ratio ∞|Point ratio 1.250",
        ),
        (
            stage_of("chess", "swiss"),
            row_of(2, 1, 0, 2.5, 0.5, 2.5, {"buchholz-cut-1": 4, "buchholz": 4.5, "sonneborn-berger": 3.25}),
            "Pts 2½|BH-C1 4|BH 4.5|SB 3.25|P 3|W 2|D 1|L 0",
        ),
        (
            stage_of("cards", "swiss", ranking=["points", "game-win"]),
            row_of(1, 1, 0, 3, 1, 4, {"game-win": 2 / 3}, drawn_games=1),
            "Pts 4|GW 66.67%|P 2|W 1|D 1|L 0|Games W–L–D 3–1–1",
        ),
        (
            stage_of("basketball", best_of=3),
            row_of(1, 0, 0, 2, 1, 2),
            "Pts 2|P 1|W 1|L 0|Games W–L 2–1|+/− +1",
        ),
        (stage_of("other"), row_of(0, 0, 1, -5, 20, 0), "Pts 0|P 1|W 0|D 0|L 1|F–A −5 : 20|+/− −25"),
    ],
)
def test_a_table_has_its_sports_columns_and_one_for_each_tiebreak(stage, row, expected):
    table = SportStandings(stage)
    shown = zip(table.headings, table.cells(row), strict=True)
    assert "|".join(f"{heading} {cell}" for (heading, _title), cell in shown) == expected


@pytest.mark.parametrize(
    ("criterion", "value", "note"),
    [
        ("wins", 2, ""),
        ("set-ratio", 1.5, ""),
        ("head-to-head-set-ratio", NEVER_BEATEN, "Head-to-head set ratio ∞"),
        ("lots", None, "Lots: Drawn"),
    ],
)
def test_a_row_has_a_note_only_for_what_no_column_shows(criterion, value, note):
    row = {
        "decided_by": criterion,
        "tiebreaks": [{"criterion": criterion, "value": value, "reason": "Drawn"}],
    }
    assert SportStandings(stage_of("volleyball")).note(row) == note


def test_the_key_says_how_points_are_earned_and_a_repeated_step_once():
    assert SportStandings(stage_of("rugby")).points_note == (
        "A win earns 4 points, a draw 2 and a loss 0. Scoring 4 tries or more earns a bonus point. "
        "Losing by 7 or fewer earns a bonus point."
    )
    assert SportStandings(stage_of("badminton")).ranking_note == (
        "Ranked by: Points › Game difference › Point difference. "
        "Whenever a tiebreak leaves two level, their own match decides."
    )


@pytest.mark.parametrize(
    ("match", "score", "note"),
    [
        (match_of("chess", {"score": 0.5}, {"score": 0.5}, winner=None), "½–½", ""),
        (match_of("chess", {}, {"forfeit": True}), "+/−", "Bo forfeited"),
        (
            match_of("tennis", {"score": 0}, {"score": 0, "retired": True}, games=[[2, 1]]),
            "0–0",
            "2–1, Bo retired",
        ),
        (match_of("basketball", {"score": 90}, {"score": 88}, extra_time=True), "90–88", "overtime"),
        (
            match_of(
                "ice-hockey", {"score": 2, "penalties": 1}, {"score": 2, "penalties": 0}, extra_time=True
            ),
            "2–2",
            "1–0 in the shoot-out",
        ),
        (
            match_of("rugby", {"score": 20, "details": {"tries": 4}}, {"score": 5, "details": {"tries": 1}}),
            "20–5",
            "tries 4–1",
        ),
        (match_of("cards", {"score": 1}, {"score": 1}, drawn_games=1, winner=None), "1–1", "1 drawn"),
    ],
)
def test_a_result_is_told_in_its_sports_words(match, score, note):
    assert (wording.match_score(match), wording.match_note(match)) == (score, note)


def test_a_match_is_played_where_its_sport_is():
    places = [where_played(match_of(name)) for name in ("tennis", "chess", "rugby", "esports", "cards")]
    assert places == ["Court 4", "Board 4", "Pitch 4", "Station 4", "Table 4"]
    assert wording.own_side_note(match_of("chess"), 2) == "You have Black on board 4."
    assert wording.own_side_note(match_of("tennis"), 2) == ""


@pytest.mark.parametrize(
    ("sport", "group", "boxes", "blanks"),
    [
        ("tennis", "", ["1", "2", "3", "Sets"], ["Who retired, if anyone"]),
        ("chess", "", ["1", "½", "0"], []),
        ("chess", None, ["1", "½", "0", "Tiebreak"], []),
        ("cards", "", ["Games won"], ["Games drawn"]),
        ("rugby", "", ["Score", "Tries"], []),
        ("ice-hockey", "", ["Score", "Shoot-out"], ["Overtime"]),
    ],
)
def test_a_slip_has_the_boxes_of_its_sport(sport, group, boxes, blanks):
    match = match_of(sport, status="ready", group=group)
    [slip] = result_slips({"stages": [stage_of(sport, matches=[match])]}, None, [match])
    assert (slip.boxes, slip.blanks) == (boxes, blanks)


@pytest.mark.django_db
def test_sets_reach_the_page_the_screens_and_paper(client):
    cup = plan(Cup.started("round-robin", "ab", sport="tennis"), tables=1)
    [match] = cup.matches()
    note_progress(match["id"], [], [(6, 4), (2, 3)], by=COMMAND_LINE)
    assert texts(client.get("/events/cup/tables/1/overlay/"), ".scorebug-side") == ["a 6 2 1", "b 4 3 0"]
    assert texts(client.get("/events/cup/display/"), ".pairing") == ["Court 1 a 1–0 Playing 6–4, 2–3 b"]
    cup.record({match["id"]: Report(Scoreline((Line(), Line()), games=((6, 4), (6, 2))), match["version"])})
    for address in ("/events/cup/", "/events/cup/print/?part=standings"):
        assert texts(client.get(address), "tr")[1] == "1 a 1 1 1 0 2–0 12–6 100.00% 66.67%"


@pytest.mark.django_db
@pytest.mark.exhaustive
def test_chess_has_colours_on_every_screen(client):
    cup = plan(Cup.started("round-robin", "ab", sport="chess"), tables=1)
    white, black = cup.pairs()[0]
    seat = client.get(Participant.objects.get(name=black).get_absolute_url())
    assert texts(seat, ".own-side") == ["You have Black on board 1."]
    assert "Playing as White Where Board 1" in texts(client.get("/events/cup/", {"q": white}), "#found")[0]
    for page in ("", "display/", "matches/1/overlay/", "print/?part=slips"):
        assert texts(client.get(f"/events/cup/{page}"), ".colour") == ["White", "Black"]
    assert texts(client.get("/events/cup/print/?part=pairings"), "tr")[0].startswith("Name Board Playing as")
    assert "LOCATION:Board 1" in client.get("/events/cup/calendar.ics").text


@pytest.mark.django_db
@pytest.mark.exhaustive
def test_a_divisions_table_has_its_sports_columns(client, api, admin_client):
    club = Club(api)
    club.round_robin("First", "ab", options={"sport": "basketball"}).play("a 80-71 b")
    assert texts(client.get("/leagues/club/"), "tr")[1] == "1 a 2 1 1 0 80–71 +9"
    assert texts(client.get("/leagues/club/display/"), "tr")[1] == "1 a 1 1 0 80–71 +9 2"
    season = admin_client.get(f"/admin/tournaments/league/{club.id}/seasons/1/")
    assert texts(season, "tr")[1] == "1 a 2 1 1 0 80–71 +9"


@pytest.mark.django_db
@pytest.mark.exhaustive
@pytest.mark.parametrize("sport", [name for name in SPORTS if name != "football"])
def test_no_other_sport_is_shown_in_footballs_words(client, sport):
    event = simulate_event("groups-knockout", 6, {"sport": sport}, "words")
    pages = [
        client.get(f"/events/{event.slug}/{page}") for page in ("", "display/", "print/", "cross-table/")
    ]
    assert [page.status_code for page in pages] == [200] * 4
    titles = [title for page in pages for title in re.findall('title="([^"]*)"', page.text)]
    shown = " ".join([*(text_of(page.text) for page in pages), *titles, event_as_text(event, as_json=False)])
    assert not re.findall(r"(?i)penalties|\bhome\b|\baway\b|\bGF\b", shown)
    assert ("goal" in shown.lower()) == (sport == "ice-hockey")
