import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from common.errors import BadInput, Conflict
from tests.support.game_night import GameNight, by_hand
from tests.support.marks import exhaustive
from tests.support.requests import send
from tournaments.engine.scores import Line
from tournaments.exchange.spreadsheets import PARTS
from tournaments.pages.displays.tables import stage_tables
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import VoidsResults
from tournaments.services.jobs.simulation_requests import request_simulation

pytestmark = pytest.mark.django_db

NO_CARDS = [(0, 0)] * 4


def italia(*people, **options):
    return GameNight.started(*people, teams=by_hand(), **options)


def olympics(*people, **options):
    """The groups finish as they were placed, so the first games are Italy v USSR and Brazil v Yugoslavia."""
    return GameNight.started(*people, teams=by_hand("ABCD"), **options).order_as_placed()


def thirds_in_the_bracket(night):
    sides = [side for match in night.matches(label="Round of 16") for side in match["sides"]]
    return [side["name"] for side in sorted(sides, key=lambda side: side["source"])[:4]]


@pytest.mark.rules("WC-E3", "WC-29", "WC-30", "WC-31")
def test_cupboard_adds_the_ratings_to_the_cards_and_ranks_the_group():
    night = italia().cards(2, (1, 2), (1, 0), (2, 4), (3, 0))
    assert [(side["score"], side["penalties"]) for side in night.matches(number=2)[0]["sides"]] == [
        (3, 3),
        (2, 1),
        (3, 4),
        (4, 0),
    ]
    assert night.table("name", "decided_by", group=1) == [
        ("Cameroon", None),
        ("Romania", "penalties"),
        ("Argentina", "penalties"),
        ("USSR", None),
    ]
    assert night.pairs(number=11)[0][0] == "Cameroon"
    assert night.pairs(number=8)[0][0] == "Romania"


@pytest.mark.rules("WC-E4")
def test_level_totals_go_to_the_lower_position():
    night = italia().cards(2, (1, 2), (1, 0), (2, 3), (3, 0))
    assert night.table("name", "decided_by", group=1)[1:3] == [
        ("Argentina", "position"),
        ("Romania", "position"),
    ]


@pytest.mark.rules("WC-32", "WC-33")
def test_the_thirds_take_x1_to_x4_by_goals_then_penalties_then_group():
    night = italia()
    # With the ratings: Austria 1/1, Romania 1/2, Scotland 2/0, Colombia 1/2, Belgium 1/1, Ireland 0/2.
    for group, third in enumerate([(0, 0), (0, 2), (1, 0), (1, 0), (0, 0), (0, 0)], 1):
        assert thirds_in_the_bracket(night) == [None] * 4
        night.cards(group, (9, 0), (8, 0), third, (0, 0))
    assert thirds_in_the_bracket(night) == ["Scotland", "Romania", "Colombia", "Austria"]


@pytest.mark.parametrize("scores", [[0, 1, 0, 0], *exhaustive([None] * 4, [0, 0, 0, 0])])
def test_groups_ordered_by_hand_leave_the_thirds_to_the_organiser(scores):
    night = italia()
    for group in range(1, 7):
        night.enter(
            group,
            *(
                Line(score, details={"place": place})
                for score, place in zip(scores, (2, 1, 4, 3), strict=True)
            ),
        )
    thirds = ["USA", "Cameroon", "Costa Rica", "UAE", "South Korea", "Egypt"]
    assert night.table("name") == ["Czechoslovakia", "Italy", "USA", "Austria"]
    assert (night.blocking_ties(), thirds_in_the_bracket(night)) == ([thirds], [None] * 4)
    night.decide(thirds[::-1])
    assert thirds_in_the_bracket(night) == thirds[:1:-1]


@pytest.mark.rules("WC-45", "WC-46", "WC-R2")
def test_a_knockout_game_is_tapped_or_worked_out_from_its_cards():
    night = olympics().order(5, 2, 1).cards(6, (0, 0), (1, 2))
    assert [side["score"] for side in night.matches(number=5)[0]["sides"]] == [0, 1]
    assert night.pairs(number=9) == [["USSR", "Yugoslavia"]]
    night.order(5, 2, 1).cards(6, (0, 1), (1, 1))  # Brazil 2/3, Yugoslavia 2/2
    night.cards(9, (1, 1), (0, 0))  # both 2/2: the winner of group C is above the runner-up of B
    assert night.pairs(label="Final")[0][0] == "Brazil"


def test_the_api_takes_places_or_whole_scores_and_its_own_answer_again(api, owner):
    night = GameNight.started(teams=by_hand("ABCD"), owner=owner)
    for number, sides in enumerate(
        [
            [{"details": {"place": place}} for place in (2, 1, 3, 4)],
            [{"score": 3, "penalties": 3}, {"score": 2}, {"score": 3, "penalties": 4}, {"score": 4}],
            [{"details": {"cards": [goals, 0]}} for goals in (0, 0, 0, 9)],
        ],
        1,
    ):
        route = f"matches/{night.matches(number=number)[0]['id']}/result/"
        stored = send(api, "PUT", route, {"version": 1, "sides": sides}).json()
        again = [{part: side[part] for part in ("score", "penalties", "details")} for side in stored["sides"]]
        assert send(api, "PUT", route, {"version": 1, "sides": again}).json() == stored
    assert [night.table("name", group=group)[0] for group in range(3)] == [
        "Czechoslovakia",
        "Cameroon",
        "Costa Rica",
    ]


@pytest.fixture(scope="class")
def shared_olympics(class_db):
    return olympics()


class TestAnImpossibleResult:
    @pytest.mark.parametrize(
        ("number", "lines", "reason"),
        [
            (1, [Line(1), Line(0)], "has 4 sides"),
            (1, [Line(details={"place": place}) for place in (1, 1, 2, 3)], "places 1 to 4 once"),
            (1, [Line(details={"place": 1}), Line(1), Line(1), Line(1)], "places 1 to 4 once"),
            (1, [Line(3), Line(2), Line(1), Line()], "every team's place"),
            (1, [Line(details={"cards": (10, 0)})] * 4, "3 cards can't add up to 10/0"),
            (1, [Line(details={"rank": 1})] * 4, "rank"),
            (1, [Line(details={"place": "first"})] * 4, "valid integer"),
            (1, [Line(details={"cards": (0, 0), "place": place}) for place in (4, 3, 2, 1)], "another order"),
            (1, [Line(details={"cards": (1, 0), "drawn": [(9, 9)]})] * 4, "don't add up"),
            (5, [Line(2), Line(2)], "needs a winner"),
            (5, [Line(forfeit=True), Line()], "no forfeits"),
        ],
    )
    def test_it_is_refused(self, shared_olympics, number, lines, reason):
        with pytest.raises(BadInput, match=reason):
            shared_olympics.enter(number, *lines)


def test_a_corrected_group_voids_the_games_that_it_fed_and_hides_their_owners_again():
    night = olympics("Ann", "Ben", teams_each=4).order(5, 1, 2).own(Italy="Ann", USSR="bank")
    with pytest.raises(VoidsResults, match="Italy v USSR"):
        night.order(1, 2, 1, 3, 4)
    night.order(1, 2, 1, 3, 4, confirm=True)
    assert (night.pairs(number=5), night.owners) == ([["Czechoslovakia", "USSR"]], {})


@pytest.mark.rules("WC-34", "WC-43")
def test_owners_are_entered_only_as_the_rules_reveal_them(api, owner):
    night = olympics("Ann", "Ben", teams_each=1, owner=owner).own(USA="ann", Austria="bank")
    assert night.owners == {"USA": "Ann", "Austria": "bank"}
    with pytest.raises(Conflict, match="stays secret"):
        night.own(Italy="Ben")
    for owners, reason in [({"UAE": "Ann"}, "would have 2 teams"), ({"UAE": "Cat"}, "Ann, Ben, bank")]:
        with pytest.raises(BadInput, match=reason):
            night.own(**owners)
    answer = send(api, "PUT", f"events/cup/entrants/{night.entrant('USA')}/facts/", {"manager": None})
    assert (answer.status_code, night.owners) == (200, {"Austria": "bank"})


@pytest.mark.rules("WC-E6", "WC-50", "WC-53")
def test_the_manager_of_the_series_need_not_win_the_final():
    night = GameNight.started("Ann", "Ben", teams=by_hand("ABCD"), team_scoring=True, teams_each=4)
    night.order(1, 1, 2, 3, 4).order(2, 1, 3, 4, 2).order(3, 1, 2, 3, 4).order(4, 1, 2, 3, 4)
    for number, winner in {5: 1, 6: 1, 7: 1, 8: 2, 9: 2, 10: 1, 11: 1, 12: 1}.items():
        night.order(number, winner, 3 - winner)
    assert night.placings[:3] == [(1, "Brazil"), (2, "Argentina"), (3, "Italy")]
    night.own(Argentina="Ann", Italy="Ann", Cameroon="Ann", USSR="Ann", Brazil="Ben")
    assert (night.summary["winner"], night.summary["managers_of_the_series"]) == ("Ben", [])
    night.own(UAE="Ben", Colombia="Ben", **{"Costa Rica": "Ben"})  # out in the groups, and rated 0 goals
    night.own(**{team["name"]: "bank" for team in night.board["entrants"] if not team["manager"]})
    assert [(row["name"], row["points"]) for row in night.summary["managers"]] == [("Ben", 8), ("Ann", 10)]
    assert night.summary["managers_of_the_series"] == ["Ann"]


@pytest.mark.rules("WC-15", "WC-16", "WC-R12")
def test_dealt_flags_are_seen_by_their_seat_alone_until_revealed():
    night = GameNight.started("Ann", "Ben", "Cat", teams=by_hand("ABCD"), deal_flags=True)
    flags = {
        name: [team["name"] for team in night.seat(name)["view"]["teams"]] for name in ("Ann", "Ben", "Cat")
    }
    dealt = {team: name for name, teams in flags.items() for team in teams}
    assert ([len(teams) for teams in flags.values()], len(dealt), night.owners) == ([5, 5, 5], 15, {})
    night.order(1, 1, 2, 3, 4)
    assert night.owners == {team: dealt.get(team, "bank") for team in ("Austria", "USA")}
    with pytest.raises(Conflict, match="dealt the flags"):
        night.own(USA="Ann")


def test_a_worker_draws_only_the_fields_that_nobody_played(api, owner):
    night = italia(owner=owner, longer_version=True)
    lineup = {"cards": [[12, 0], None, [0, 0], None]}
    assert (
        send(api, "POST", f"matches/{night.matches()[0]['id']}/simulate/", {"lineup": lineup}).status_code
        == 202
    )
    [match] = night.work().matches(status="done", simulated=True)
    italy, czechoslovakia, austria, usa = match["sides"]
    assert (italy["score"], austria["score"], "drawn" in italy["details"]) == (14, 1, False)
    for side, (goals, penalties) in ((czechoslovakia, (1, 2)), (usa, (1, 0))):
        drawn = side["details"]["drawn"]
        assert len(drawn) == 4
        assert side["score"] == goals + sum(card[0] for card in drawn)
        assert side["penalties"] == penalties + sum(card[1] for card in drawn)
    for bad in ({"cards": [None]}, {"cards": NO_CARDS}, {"cards": [[13, 0], None, None, None]}, {"deck": []}):
        assert (
            send(api, "POST", f"matches/{night.matches()[1]['id']}/simulate/", {"lineup": bad}).status_code
            == 400
        )


def test_nothing_is_drawn_unasked_and_the_same_seed_draws_the_same_cards():
    def drawn(seed, **wanted):
        night = GameNight.started(board="olympics", seed=seed).work()
        assert night.matches(status="done") == []
        while ready := night.heads(status="ready", **wanted):
            for match in ready:
                request_simulation(match["id"], by=COMMAND_LINE)
            night.work()
        assert wanted or night.board["status"] == "finished"
        return [side["details"] for match in night.matches(**wanted) for side in match["sides"]]

    first, in_group_a = drawn("1"), drawn("2", group="A")
    assert first == drawn("1")
    assert len(in_group_a) == 4
    assert in_group_a != first[:4]


def test_nobody_is_given_more_than_an_equal_share_and_the_seats_hear_the_outcome(client):
    night = GameNight.started("Ann", "Ben", teams=by_hand("ABCD"), visibility="private").finish()
    names = [team["name"] for team in night.board["entrants"]]
    with pytest.raises(BadInput, match="would have 9 teams, and each manager has 8"):
        night.own(**dict.fromkeys(names[:9], "Ann"))
    night.own(**dict.fromkeys(names[:8], "Ann"), **dict.fromkeys(names[8:], "Ben"))
    assert night.seat("Ann")["summary"] == night.summary
    assert ", ".join(names[8:]) in client.get(night.person("Ann").get_absolute_url()).text


@pytest.mark.rules("WC-R17")
@pytest.mark.parametrize("deal_flags", [False, True])
def test_the_longer_version_reveals_no_owner_until_the_thirds_are_decided(deal_flags):
    night = italia("Ann", "Ben", longer_version=True, deal_flags=deal_flags)
    for group in range(1, 6):
        night.cards(group, *NO_CARDS)
    assert not any(team["manager"] or team["details"]["revealed"] for team in night.board["entrants"])
    if not deal_flags:
        with pytest.raises(Conflict, match="until every group and the thirds"):
            night.own(USA="Ann")
    night.cards(6, *NO_CARDS)
    assert sum(team["details"]["revealed"] for team in night.board["entrants"]) == 24 - 16


@pytest.mark.rules("WC-15", "WC-17")
def test_the_bank_takes_no_more_teams_than_nobody_drew(desk, owner):
    night = olympics("Ann", "Ben", "Cat", owner=owner).own(USA="bank")  # 16 teams, less 3 times 5
    page = reverse("admin:facts", args=[night.id])
    assertContains(desk.post(page, {night.entrant("UAE"): "bank"}), "The bank has 1 of the teams")
    assert night.own(USA="Ann", UAE="bank").owners == {"USA": "Ann", "UAE": "bank"}
    shared_out = olympics("Ann", "Ben", owner=owner)
    assertNotContains(desk.get(reverse("admin:facts", args=[shared_out.id])), "The bank")
    with pytest.raises(BadInput, match="The bank has 0"):
        shared_out.own(USA="bank")


def test_a_tapped_team_has_no_total_on_the_big_screen_or_in_the_spreadsheet():
    night = italia().cards(1, (9, 0), (8, 0), (3, 0), (0, 0))  # Austria is third, rated 1/1
    night.order_as_placed()
    thirds = stage_tables(night.board, night.board["stages"][0], None)[-1]
    tapped = dict.fromkeys(["Romania", "Scotland", "Colombia", "Belgium", "Republic of Ireland"], "")
    assert {line.name: line.cells[0].text for line in thirds.lines} == {"Austria": "4", **tapped}
    header, *rows = PARTS["tables"](night.board)
    points = {row[header.index("name")]: row[header.index("points")] for row in rows}
    assert (points["Austria"], points["Romania"]) == (4, None)


def test_a_score_cannot_be_changed_without_the_cards_that_give_it():
    night = olympics().cards(5, (3, 0), (0, 0))  # Italy is rated 2/1, and the USSR 1/1
    with pytest.raises(BadInput, match="follows from the details"):
        night.enter(5, Line(9, details={"cards": (3, 0)}), Line(1, details={"cards": (0, 0)}))
    night.enter(5, Line(5, details={"cards": (4, 0)}), Line(1, details={"cards": (0, 0)}))
    assert [side["score"] for side in night.matches(number=5)[0]["sides"]] == [6, 1]
