import pytest

from common.errors import BadInput, Conflict
from games.world_cup.history import LINE_UPS
from tests.support.game_night import ITALIA_90, GameNight, by_hand
from tests.support.requests import send
from tournaments.engine.new_entrants import NewEntrant
from tournaments.services.events.bank_events import simulate_event

pytestmark = pytest.mark.django_db

PEOPLE = [{"name": "Ann"}, {"name": "Ben", "kind": "human"}]


def create(api, **body):
    return send(
        api, "POST", "events/", {"name": "Cup", "format": "world-cup-game", "managers": PEOPLE, **body}
    )


def test_the_entrants_are_the_years_teams_and_the_people_are_managers(api):
    board = create(api, options={"year": 1966}).json()
    assert [team["name"] for team in board["entrants"]] == LINE_UPS[1966]
    assert {(team["kind"], team["manager"]) for team in board["entrants"]} == {("team", None)}
    assert board["managers"] == [{"name": "Ann", "kind": "human"}, {"name": "Ben", "kind": "human"}]
    assert (board["game"]["mode"], board["game"]["pack"]) == ("table", None)


@pytest.mark.rules("WC-12", "WC-13", "WC-14")
def test_the_draw_places_by_rating_with_lots_between_equals():
    firsts = set()
    for seed in "123456":
        groups = GameNight.started(seed=seed).pairs(round=1, label="Group stage")
        heads = [group[0] for group in groups]
        assert [set(heads[:2]), set(heads[2:4]), heads[4]] == [
            {"Brazil", "Germany"},
            {"Italy", "Argentina"},
            "Uruguay",
        ]
        assert {groups[4][3], groups[5][3]} == {"Costa Rica", "UAE"}
        firsts.add(heads[0])
    assert firsts == {"Brazil", "Germany"}


@pytest.mark.rules("WC-R19")
def test_teams_placed_by_hand_keep_their_groups_and_order():
    night = GameNight.started(teams=by_hand())
    assert night.pairs(label="Group stage") == list(ITALIA_90.values())
    positions = {team["name"]: team["details"]["position"] for team in night.board["entrants"]}
    assert [positions[name] for name in ITALIA_90["B"]] == ["B1", "B2", "B3", "B4"]


def test_the_bracket_is_made_of_ordinary_paths():
    first_round = GameNight.started().matches(label="Round of 16")
    assert [side["source"] for match in first_round[:2] for side in match["sides"]] == [
        "Winner of group A",
        "Best third X4",
        "Runner-up of group B",
        "Runner-up of group F",
    ]
    olympics = GameNight.started(board="olympics").matches(group=None)
    assert [match["label"] for match in olympics[3:]] == [
        "Quarter-final",
        *["Semi-final"] * 2,
        "Third place",
        "Final",
    ]


@pytest.mark.rules("WC-R20")
def test_listed_teams_are_found_whatever_their_case_or_old_name():
    names = ["west  germany", "BRAZIL", *LINE_UPS[1930][:5], *LINE_UPS[1930][6:], "Fiji", "Japan"]
    night = GameNight.draft(teams=[NewEntrant(name) for name in names])
    assert [team["name"] for team in night.board["entrants"][:2]] == ["Germany", "Brazil"]


def listed(*first, **details):
    return [{"name": name, **details} for name in [*first, *LINE_UPS[1966][len(first) :]]]


@pytest.mark.parametrize(
    ("body", "field", "reason"),
    [
        ({"managers": PEOPLE[:1]}, "managers", "2 to 24 managers, not 1"),
        (
            {"managers": [{"name": str(n)} for n in range(17)], "options": {"board": "olympics"}},
            "managers",
            "2 to 16",
        ),
        ({"options": {"board": "olympics", "teams_each": 9}}, "managers", "can't have 9 teams each"),
        ({"managers": [{"name": "Ann"}, {"name": " ANN"}]}, "managers", "same name"),
        ({"managers": [{"name": "Ann"}, {"name": "Bank"}]}, "managers", "nobody owns"),
        ({"managers": [{"name": "Ann"}, {"name": "R", "kind": "bot"}]}, "managers", "Bots play online"),
        ({"options": {"year": 1991}}, "options", "1930, 1934"),
        ({"options": {"year": 1990, "board": "olympics"}}, "options", "1990 had 24 teams"),
        ({"options": {"mode": "postal"}}, "options", "'table' or 'online'"),
        ({"entrants": listed()[:15]}, "entrants", "takes 16 teams, and 15 are listed"),
        ({"entrants": listed("Brasil")}, "entrants", "Did you mean Brazil?"),
        ({"entrants": listed("West Germany")}, "entrants", "same name"),
        ({"entrants": listed(kind="bank")}, "entrants", "drawn in secret"),
        ({"entrants": listed(rating=1500)}, "entrants", "come from the pack"),
        ({"entrants": listed(group="A")}, "entrants", "four in each of the groups A to D"),
        ({"pack": "Mine"}, "pack", "no pack called"),
        ({"format": "swiss", "entrants": listed()}, "managers", "no managers"),
        ({"format": "swiss", "entrants": listed(kind="team"), "managers": []}, "entrants", "not a kind"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_reason(api, body, field, reason):
    answer = create(api, **body)
    assert answer.status_code == 400
    assert reason in " ".join(answer.json()["errors"][field])
    assert api.get("/api/v1/events/").json()["results"] == []


def test_what_the_rules_have_no_place_for_is_refused(api, owner):
    night = GameNight.started(owner=owner)
    team, before = night.entrant("Italy"), night.board
    for method, route, body in [
        ("POST", "entrants/", {"name": "Fiji"}),
        ("PATCH", f"entrants/{team}/", {"name": "Fiji"}),
        ("POST", f"entrants/{team}/substitute/", {"name": "Fiji"}),
        ("POST", f"entrants/{team}/withdraw/", {}),
        ("PUT", "seeds/", {"order": [row["id"] for row in before["entrants"]][::-1]}),
        ("POST", "adjustments/", {"entrant": team, "points": 1, "reason": "Why not"}),
    ]:
        answer = send(api, method, f"events/cup/{route}", body)
        assert (answer.status_code, answer.json()["code"]) == (409, "not_in_this_game")
    assert night.board == before
    with pytest.raises(Conflict):
        night.pair(1)


@pytest.mark.sweep
def test_simulate_counts_managers_and_is_always_online():
    def played(seed):
        event = simulate_event("world-cup-game", 3, {"board": "olympics", "mode": "table"}, seed)
        return GameNight(event)

    night = played("1")
    assert (night.board["status"], night.board["simulated"]) == ("finished", True)
    assert sorted(night.owners.values()) == sorted(["Bot 1", "Bot 2", "Bot 3"] * 5 + ["bank"])
    assert night.placings == played("1").placings != played("2").placings
    for players in (0, 1, 25):
        with pytest.raises(BadInput):
            simulate_event("world-cup-game", players, {})
