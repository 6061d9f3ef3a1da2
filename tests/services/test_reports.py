import pytest

from common.errors import BadInput, Conflict
from tests.support.cup import Cup
from tests.support.game_night import Campaign, Circuit, WizardsNight
from tests.support.notation import parse
from tournaments.board.reports import reports_by_match
from tournaments.board.seats import read_seat
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Line, Scoreline
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import add_entrant, edit_entrant, substitute
from tournaments.services.errors import NotFound, Stale
from tournaments.services.events.editing import set_house_rules
from tournaments.services.results.reports import accept_report, agree_with_report, report_result

pytestmark = pytest.mark.django_db


def key_of(cup, name):
    return cup.event.participants.get(name=name).key


def report(cup, said, **wanted):
    """The first name is the speaker's."""
    speaker, opponent, scoreline = parse(said)
    match = cup.match(speaker, opponent, **wanted)
    report_result(key_of(cup, speaker), match["id"], scoreline, seen_version=match["version"])


def standing(cup):
    return [one for reports in reports_by_match([cup.event]).values() for one in reports]


@pytest.mark.parametrize(
    "format_name", ["single-elimination", "double-elimination", "round-robin", "swiss", "groups-knockout"]
)
def test_i_won_2_1_and_i_lost_1_2_are_one_result(format_name):
    cup = Cup.started(format_name, "abcd")
    home, away = cup.pairs(status="ready")[0]
    report(cup, f"{away} 2-1 {home}")
    assert cup.matches(status="done") == []
    report(cup, f"{home} 1-2 {away}")
    [match] = cup.matches(status="done")
    assert ([side["score"] for side in match["sides"]], match["winner"]) == ([1, 2], cup.entrant(away))
    assert standing(cup) == []


def test_two_claims_of_a_win_advance_nobody_and_count_in_no_table():
    knockout, league = Cup.started("single-elimination", "abcd"), Cup.started("round-robin", "ad")
    for cup in (knockout, league):
        report(cup, "a 2-1 d")
        report(cup, "d 2-1 a")
        assert (len(standing(cup)), cup.match("a", "d")["status"]) == (2, "ready")
    assert knockout.pairs(label="Final") == [[None, None]]
    assert league.table("played", "points") == [(0, 0), (0, 0)]


@pytest.mark.parametrize("settled_by", ["accepting", "typing", "correcting", "agreeing"])
def test_a_dispute_is_settled(settled_by):
    cup = Cup.started("round-robin", "ab")
    report(cup, "a 2-1 b")
    report(cup, "b 3-0 a")
    from_b = standing(cup)[1].pk
    {
        "accepting": lambda: accept_report(cup.id, from_b, by=COMMAND_LINE),
        "typing": lambda: cup.play("a 0-3 b"),
        "correcting": lambda: report(cup, "a 0-3 b"),
        "agreeing": lambda: agree_with_report(key_of(cup, "a"), from_b),
    }[settled_by]()
    assert (cup.table("name", "for"), standing(cup)) == ([("b", 3), ("a", 0)], [])


def test_nobody_agrees_with_themselves_or_with_a_report_that_has_since_changed():
    cup = Cup.started("round-robin", "ab")
    report(cup, "a 1-0 b")
    [seen] = standing(cup)
    agree_with_report(key_of(cup, "a"), seen.pk)
    report(cup, "a 1-0 b")
    report(cup, "a 9-0 b")
    with pytest.raises(Stale):
        agree_with_report(key_of(cup, "b"), seen.pk)
    assert cup.matches(status="done") == []


def test_a_report_lapses_when_its_match_changes_or_its_author_is_replaced():
    cup = Cup.started("single-elimination", "abcd").play("a 1-0 d", "b 1-0 c")
    report(cup, "a 1-0 b")
    cup.play("c 1-0 b")
    assert standing(cup) == []
    report(cup, "c 0-1 a")
    assert cup.match("a", "c")["status"] == "ready"
    old_key = key_of(cup, "c")
    substitute(cup.id, cup.entrant("c"), NewEntrant("z"), by=COMMAND_LINE)
    assert (standing(cup), read_seat(old_key)) == ([], None)


def test_a_report_never_corrects_a_result_and_a_retry_is_harmless():
    cup = Cup.started("round-robin", "abc").play("a 1-0 b")
    version = cup.event.version
    report(cup, "b 0-1 a")
    with pytest.raises(Conflict, match="already has a result"):
        report(cup, "b 1-0 a")
    assert cup.event.version == version


def test_reports_are_checked_like_any_result_and_only_for_ones_own_match():
    cup = Cup.started("single-elimination", "abcd")
    with pytest.raises(BadInput, match="needs a winner"):
        report(cup, "a 1-1 d")
    with pytest.raises(NotFound):
        report_result(key_of(cup, "a"), cup.match("b", "c")["id"], Scoreline.of(1, 0), seen_version=1)
    set_house_rules(cup.id, by=COMMAND_LINE, players_report=False)
    with pytest.raises(Conflict, match="at the desk"):
        report(cup, "a 1-0 d")
    assert (standing(cup), read_seat(key_of(cup, "a"))["to_report"]) == ([], [])


def test_each_games_score_may_come_from_one_side_alone():
    cup = Cup.started("single-elimination", "ab", best_of=3)
    [match] = cup.matches()
    with_games = Scoreline((Line(2), Line(0)), games=((11, 5), (11, 9)))
    report_result(key_of(cup, "b"), match["id"], with_games, seen_version=match["version"])
    report(cup, "a 0-2 b")
    assert cup.matches()[0]["games"] == [[5, 11], [9, 11]]


def test_every_person_has_a_link_and_no_bank_team_does():
    cup = Cup.started("swiss", [NewEntrant("a"), NewEntrant("b", "bank"), NewEntrant("c")])
    add_entrant(cup.id, NewEntrant("d"), by=COMMAND_LINE)
    assert [person.name for person in cup.event.participants.all()] == ["a", "c", "d"]
    edit_entrant(cup.id, cup.entrant("a"), kind="bank", by=COMMAND_LINE)
    edit_entrant(cup.id, cup.entrant("b"), kind="human", name="bee", by=COMMAND_LINE)
    assert {person.name for person in cup.event.participants.exclude(key=None)} == {"bee", "c", "d"}


def post_from_seat(client, cup, name, **typed):
    match = read_seat(key_of(cup, name))["to_report"][0]["match"]
    sent = {"result": match["id"], "version": match["version"], **typed}
    answer = client.post(f"/seats/{key_of(cup, name)}/", sent)
    assert answer.status_code == 302, answer.context["problem"]


@pytest.mark.parametrize(
    ("game", "winner_types", "loser_types"),
    [
        ("golden-cup", {"home_score": 3, "away_score": 1}, {"home_score": 1, "away_score": 3}),
        ("challengers", {"winner": 0}, {"winner": 1}),
        (
            "wizards-cup",  # at 2–2 the lower total wins
            {"home_score": 2, "away_score": 2, "home_total": 20, "away_total": 31},
            {"home_score": 2, "away_score": 2, "home_total": 31, "away_total": 20},
        ),
    ],
)
def test_a_game_at_a_table_is_reported_from_each_side(client, game, winner_types, loser_types):
    people = ("Ann", "Ben", "Cat", "Dan")
    night = WizardsNight.started("swiss", *people) if "wiz" in game else Circuit.started(*people, game=game)
    loser, winner = night.pairs(round=1)[0]
    post_from_seat(client, night, winner, **winner_types)
    assert "Your opponent says: <b>you lost" in client.get(f"/seats/{key_of(night, loser)}/").text
    post_from_seat(client, night, loser, **loser_types)
    assert [match["winner"] for match in night.matches(status="done")] == [night.entrant(winner)]


def test_a_report_cannot_carry_a_secret_trophy_to_the_opponent():
    night = Circuit.started("Ann", "Ben", "Cat", "Dan", game="challengers")
    match = night.matches()[0]
    winner, loser = (key_of(night, side["name"]) for side in match["sides"])

    def won_with(**details):
        said = Scoreline((Line(1, details=details), Line(0)))
        report_result(winner, match["id"], said, seen_version=match["version"])

    with pytest.raises(BadInput, match="secret"):
        won_with(trophy=3)
    assert read_seat(loser)["to_report"][0]["their_report"] is None
    won_with(fans=2)
    assert read_seat(loser)["to_report"][0]["their_report"]["theirs"]["details"] == {"fans": 2}


def test_switching_reports_off_takes_a_partys_form_away(client):
    campaign = Campaign.started("Ann")
    assert 'name="result"' in client.get(f"/seats/{key_of(campaign, 'Ann')}/").text
    set_house_rules(campaign.id, by=COMMAND_LINE, players_report=False)
    assert 'name="result"' not in client.get(f"/seats/{key_of(campaign, 'Ann')}/").text
