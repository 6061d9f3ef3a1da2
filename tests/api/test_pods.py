"""Tables of several, through the API."""

import pytest

from tournaments.models import Event
from tournaments.services.jobs.running import run_pending_jobs


class Night:
    def __init__(self, api, format_name, size, kind="human", **options):
        self.api = api
        entrants = [{"name": f"P{n}", "kind": kind} for n in range(1, size + 1)]
        body = {"name": "Night", "format": format_name, "options": options, "entrants": entrants}
        self.ask("POST", "events/", body, 201)
        self.ask("POST", "events/night/start/")

    def ask(self, method, path, body=None, status=200):
        answer = getattr(self.api, method.lower())(
            f"/api/v1/{path}", body or {}, content_type="application/json"
        )
        assert answer.status_code == status, answer.text
        return answer.json()

    @property
    def board(self):
        return self.api.get("/api/v1/events/night/board/").json()

    def ready(self):
        return [m for stage in self.board["stages"] for m in stage["matches"] if m["status"] == "ready"]

    def enter(self, match, *sides, status=200):
        sides = sides or [{"score": 1000 - side["entrant"] % 1000} for side in match["sides"]]
        return self.ask(
            "PUT", f"matches/{match['id']}/result/", {"version": match["version"], "sides": sides}, status
        )


def people(match):
    return [side["entrant"] for side in match["sides"]]


def test_a_result_is_scores_or_places_and_the_next_round_seats_itself(api):
    night = Night(api, "pods", 7, rounds=2)
    four, three = night.ready()
    assert (four["table"], three["table"], four["by_places"]) == (1, 2, {"lowest_wins": False, "advance": 0})
    assert "everyone’s score" in night.enter(four, {"score": 1}, {}, {}, {}, status=400)["errors"]["sides"][0]
    saved = night.enter(four, *({"score": score} for score in (-40, 54_000, 7, 7)))
    assert [(side["score"], side["place"]) for side in saved["sides"]] == [
        (-40, 4),
        (54_000, 1),
        (7, 2),
        (7, 2),
    ]
    assert saved["winner"] == people(four)[1]
    assert night.ask("PUT", f"matches/{four['id']}/result/", saved) == saved
    night.enter(three, {"place": 2}, {"place": 3}, {"place": 1})
    stage = night.board["stages"][0]
    rows = {row["entrant"]: row for row in stage["groups"][0]["standings"]}
    assert [rows[one]["points"] for one in people(four) + people(three)] == [0, 3, 1.5, 1.5, 1.5, 0, 3]
    assert rows[people(three)[2]]["stats"] == {
        "points": 3,
        "wins": 1,
        "score-share": 0.25,
        "opponent-points": 0.75,
    }
    assert stage["place_points"]["3"] == [3, 1.5, 0]
    assert [match["round"] for match in night.ready()] == [2, 2]


def test_only_a_round_that_has_not_begun_follows_those_who_come_and_go(api):
    night = Night(api, "pods", 12)
    before = night.ready()
    leaver = people(before[1])[2]
    night.ask("POST", f"events/night/entrants/{leaver}/withdraw/")
    tables = {match["table"]: people(match) for match in night.ready()}
    assert (tables[1], tables[3]) == (people(before[0]), people(before[2]))
    assert set(tables[2]) == set(people(before[1])) - {leaver}
    night.ask("POST", "events/night/entrants/", {"name": "Late"}, 201)
    first, second, third = night.ready()
    assert [len(people(match)) for match in (first, second, third)] == [4, 4, 4]

    night.ask(
        "POST", f"matches/{first['id']}/swap/", {"leaving": people(first)[0], "joining": people(second)[0]}
    )
    first, second, third = night.ready()
    night.enter(first)
    night.ask("POST", f"events/night/entrants/{people(second)[0]}/withdraw/")
    night.ask("POST", "events/night/entrants/", {"name": "Later"}, 201)
    second["sides"][0]["has_left"] = True
    assert night.ready() == [second, third]
    saved = night.enter(second, {}, {"score": 1}, {"score": 3}, {"score": 2})
    assert [(side["forfeit"], side["place"]) for side in saved["sides"]] == [
        (True, 4),
        (False, 3),
        (False, 1),
        (False, 2),
    ]
    night.enter(third)
    seated = {side["name"] for match in night.ready() for side in match["sides"]}
    assert (len(seated), "Later" in seated, second["sides"][0]["name"] in seated) == (12, True, False)


def test_a_corrected_heat_voids_the_final_and_a_forfeit_leaves_a_seat_empty(api):
    night = Night(api, "heats", 6)
    first, second = (night.enter(match) for match in night.ready())
    night.enter(*night.ready())
    assert night.board["status"] == "finished"
    sides = [{"forfeit": True}, {"forfeit": True}, {"score": 1}]
    assert night.enter(first, *sides, status=409)["code"] == "voids_results"
    night.ask(
        "PUT",
        f"matches/{first['id']}/result/",
        {"version": first["version"], "sides": sides, "confirm": True},
    )
    [final] = night.ready()
    assert sorted(filter(None, people(final))) == sorted([people(first)[2], *people(second)[:2]])
    places = iter([2, 1, 3])
    saved = night.enter(final, *({} if side["bye"] else {"place": next(places)} for side in final["sides"]))
    assert [side["place"] for side in saved["sides"] if not side["bye"]] == [2, 1, 3]
    assert night.board["placings"][0]["entrant"] == saved["winner"]


@pytest.mark.parametrize(
    ("format_name", "options"), [("pods", {"pairing": "swiss", "final_table": 3}), ("heats", {})]
)
def test_bank_players_play_it_out(api, format_name, options):
    night = Night(api, format_name, 9, kind="bank", **options)
    run_pending_jobs(Event.objects.get().pk)
    assert (night.board["status"], len(night.board["placings"])) == ("finished", 9)


def test_the_tables_change_size_until_a_round_has_begun_but_not_which_score_wins(api):
    night = Night(api, "pods", 6)
    night.ask("PATCH", "events/night/", {"options": {"seats": 6}})
    [table] = night.ready()
    night.enter(table)
    assert (
        night.ask("PATCH", "events/night/", {"options": {"lowest_wins": True}}, 409)["code"] == "stage_begun"
    )
    night.ask("PATCH", "events/night/", {"options": {"place_points": [10, 6, 4, 3, 2, 1]}})
    assert [row["points"] for row in night.board["stages"][0]["groups"][0]["standings"]] == [
        10,
        6,
        4,
        3,
        2,
        1,
    ]


def test_a_drop_out_leaves_swaps_and_numbers_as_they_are_even_while_an_earlier_result_is_cleared(api):
    night = Night(api, "pods", 12, pairing="swiss")
    cleared, *_others = (night.enter(match) for match in night.ready())
    night.ask("POST", "events/night/rounds/", {"round": 2})
    first, second, third = night.ready()
    night.ask(
        "POST", f"matches/{first['id']}/swap/", {"leaving": people(first)[0], "joining": people(second)[0]}
    )
    swapped = night.ready()[:2]
    night.ask("DELETE", f"matches/{cleared['id']}/result/?version={cleared['version']}")
    leaver = next(one for one in people(third) if one not in people(cleared))
    night.ask("POST", f"events/night/entrants/{leaver}/withdraw/")
    *kept, short = night.ready()[1:]
    assert kept == swapped
    assert (short["number"], set(people(short))) == (third["number"], set(people(third)) - {leaver})


def test_a_latecomer_takes_nobodys_seat_and_a_running_score_has_a_results_range(api):
    night = Night(api, "pods", 4, rounds=1)
    [table] = night.ready()
    night.ask("POST", "events/night/entrants/", {"name": "Late"}, 201)
    assert night.ready() == [table]
    night.ask("PUT", f"matches/{table['id']}/progress/", {"scores": [-5, 3000, 1, 2]})


def test_the_next_takes_the_seat_of_a_finalist_who_leaves_before_it_begins(api):
    night = Night(api, "pods", 4, rounds=1, final_table=3)
    night.enter(table := night.ready()[0], *({"score": score} for score in (4, 3, 2, 1)))
    first, *others = people(table)
    night.ask("POST", f"events/night/entrants/{first}/withdraw/")
    assert people(night.ready()[0]) == others


def test_the_last_one_left_at_a_table_comes_first(api):
    night = Night(api, "heats", 4)
    [table] = night.ready()
    for entrant in people(table)[1:]:
        night.ask("POST", f"events/night/entrants/{entrant}/withdraw/")
    assert [side["place"] for side in night.board["stages"][0]["matches"][0]["sides"]] == [1, 2, 2, 2]
