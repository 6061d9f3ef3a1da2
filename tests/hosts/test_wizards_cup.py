import pytest
from django.core.management import call_command
from django.urls import reverse
from pytest_django.asserts import assertContains

from common.errors import BadInput
from games.core.sitting import Sitting
from games.wizards_cup.game import GAME
from tests.support.cup import Cup, story
from tests.support.game_night import WizardsNight
from tests.support.marks import exhaustive_unless
from tests.support.requests import put_result, resubmit, send
from tournaments.engine.scores import Line
from tournaments.hosts.wizards_cup.host import WizardsCupHost
from tournaments.models import Event, Job, Participant, Play
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import edit_entrant
from tournaments.services.entrants.seats import hand_over
from tournaments.services.events.finishing import reopen
from tournaments.services.games.plays import make_move
from tournaments.services.jobs.running import run_job
from tournaments.store.plays import read_play

pytestmark = pytest.mark.django_db
hasty = pytest.mark.usefixtures("hasty_wizards")

KNOCKOUT, TABLE = "single-elimination", "round-robin"
FOUR = ("Ann", "Ben", "Cat", "Dan")


def bots(count):
    return [f"Bot {number}" for number in range(1, count + 1)]


def online(format_name, *people, **options):
    return WizardsNight.started(format_name, *people, mode="online", **options)


def level(*totals):
    return [Line(2, details={"total_value": total}) for total in totals]


@pytest.mark.rules("WZ-46")
@pytest.mark.parametrize("format_name", [KNOCKOUT, TABLE])
def test_at_two_all_the_lower_total_wins(format_name, api, owner):
    night = WizardsNight.started(format_name, "Ann", "Ben", owner=owner).enter(1, *level(30, 27))
    [match] = night.matches()
    assert night.placings == [(1, match["sides"][1]["name"]), (2, match["sides"][0]["name"])]
    assert [(side["score"], side["details"]["total_value"]) for side in match["sides"]] == [(2, 30), (2, 27)]
    again = send(api, "PUT", f"matches/{match['id']}/result/", {"version": 0, "sides": match["sides"]})
    assert again.json() == match


@pytest.mark.rules("WZ-47", "WZ-R16")
def test_a_shared_victory_is_a_draw_unless_a_bracket_needs_a_winner():
    assert WizardsNight.started(TABLE, "Ann", "Ben").enter(1, *level(27, 27)).points() == {"Ann": 1, "Ben": 1}
    with pytest.raises(BadInput, match="Play a new game"):
        WizardsNight.started(KNOCKOUT, "Ann", "Ben").enter(1, *level(27, 27))


@pytest.fixture(scope="class")
def final(class_db):
    return WizardsNight.started(KNOCKOUT, "Ann", "Ben")


class TestAnImpossibleScore:
    @pytest.mark.parametrize(
        ("lines", "reason"),
        [
            *(
                ((Line(home), Line(away)), "ends 2–0, 2–1 or 2–2")
                for home, away in [(1, 0), (1, 1), (3, 0), (2, None)]
            ),
            ((Line(2), Line(2)), "both teams' totals"),
            ((*level(20), Line(2)), "both teams' totals"),
            ((Line(forfeit=True), Line(3)), "more than 2"),
            ((Line(2, 4), Line(2, 3)), "no extra time or penalties"),
            ((Line(2, details={"tokens": 2}), Line(0)), "tokens"),
        ],
    )
    def test_it_is_refused(self, final, lines, reason):
        with pytest.raises(BadInput, match=reason):
            final.enter(1, *lines)


def test_a_table_event_takes_corrections_walkovers_and_best_of_matches(api, owner):
    night = WizardsNight.started(KNOCKOUT, *FOUR).play("Ann 2-1 Dan").withdraw("Cat").play("Ben 2-0 Ann")
    assert night.play("Dan 2-0 Ann", confirm=True).pairs(status="ready") == [["Dan", "Ben"]]
    [match] = WizardsNight.started(KNOCKOUT, "Ann", "Ben", best_of=3, owner=owner).matches()
    assert put_result(api, match, 2, 0, games=[[2, 0], [1, 0]]).status_code == 400
    assert (
        put_result(api, match, 2, 1, games=[[2, 0], [1, 2], None]).json()["winner"]
        == match["sides"][0]["entrant"]
    )


@pytest.mark.parametrize(
    ("format_name", "options", "reason"),
    [
        (KNOCKOUT, {"game": "golden-cup"}, "can be a game of: wizards-cup"),
        (KNOCKOUT, {"game": ["wizards-cup"]}, "options.game"),
        (KNOCKOUT, {"mode": "online"}, "Choose the game too"),
        ("wizards-cup", {}, "game=wizards-cup"),
        ("golden-cup", {"game": "wizards-cup"}, "no such option"),
    ],
)
def test_a_game_that_is_no_match_is_refused(format_name, options, reason):
    with pytest.raises(BadInput, match=reason):
        Cup.draft(format_name, 4, **options)


@pytest.mark.parametrize(
    ("format_name", "options", "mode"),
    [
        pytest.param(name, options, mode, marks=exhaustive_unless(mode == usual_mode))
        for name, options, usual_mode in [
            ("double-elimination", {}, None),
            (TABLE, {}, None),
            ("swiss", {"top_cut": 2}, "online"),
            ("groups-knockout", {"groups": 2}, "table"),
        ]
        for mode in ("table", "online")
    ],
)
@hasty
@pytest.mark.sweep
def test_workers_play_bots_through_any_format(format_name, options, mode):
    night = WizardsNight.started(format_name, *bots(5), mode=mode, **options).work()
    assert (night.board["status"], len(night.placings)) == ("finished", 5)
    for match in night.matches(status="done"):
        assert sorted(side["score"] for side in match["sides"]) in ([0, 2], [1, 2], [2, 2])
        assert match["simulated"]
        assert match["account"]
        assert match["winner"] or match["group"] is not None


@hasty
def test_a_best_of_match_is_played_until_one_side_has_the_games():
    [match] = online(KNOCKOUT, *bots(2), best_of=5).work().matches()
    scores = [side["score"] for side in match["sides"]]
    assert (max(scores), len(match["games"])) == (3, sum(scores))


@hasty
@pytest.mark.sweep
def test_the_order_of_jobs_changes_no_match_and_the_moves_rebuild_each():
    plain, backwards = (online("double-elimination", *bots(4), seed="1") for _ in range(2))
    plain.work()
    while job := Job.objects.for_play().filter(status="pending").last():
        run_job(job.pk)
    assert story(backwards.board) == story(plain.board)
    assert len({str(match.get("account")) for match in plain.matches(status="done")}) >= 6
    play = read_play(plain.event)
    options, seed = GAME.options_type(**play.row.options), play.row.seed_from(plain.board["random_seed"])
    again = Sitting.begin(GAME, options, GAME.house_pack, play.sitting.names, seed)
    for move in play.row.moves.all()[1:]:
        again.move(move.seat, move.action)
    assert again.state == play.sitting.state


@hasty
@pytest.mark.sweep
def test_one_link_follows_a_player_through_their_matches_one_at_a_time():
    night = online(TABLE, "Ann", *bots(2))
    key, played, versions = night.person("Ann").key, [], []
    while night.work().event.status == "running":
        seat = night.seat("Ann")
        played.append(seat["match"])
        versions.append(seat["version"])
        assert Play.objects.filter(status="live", seats__participant__key=key).count() == 1
        # The first action always leads on. The last takes choices back, so at random a game hardly ends.
        action = seat["actions"][0 if len(played) % 20 else -1]
        make_move(key, action, seen_version=seat["version"])
    own = [match["id"] for match in night.matches() if "Ann" in (side["name"] for side in match["sides"])]
    assert (list(dict.fromkeys(played)), versions) == (own, sorted(set(versions)))


@hasty
def test_a_player_with_a_bye_waits_for_their_match(client):
    night = online(KNOCKOUT, "Ann", *bots(2))
    assert (night.seat("Ann")["match"], night.seat("Ann")["actions"]) == (None, [])
    assertContains(client.get(night.person("Ann").get_absolute_url()), "You have no match just now")
    assert night.work().seat("Ann")["match"] == night.matches(label="Final")[0]["id"]


def test_a_secret_choice_shows_nowhere_and_makes_no_other_move_stale(client):
    def seen_after(pick):
        Event.objects.all().delete()
        night = online(KNOCKOUT, "Ann", "Ben", seed="1")
        before = night.seat("Ben")
        after = night.act("Ann", pick).seat("Ben")
        assert (after["version"], after["actions"]) == (before["version"], before["actions"])
        return after["view"], after["latest"], client.get("/events/cup/matches/1/moves/?step=-1").text

    assert seen_after(0) == seen_after(1)


def test_results_come_only_from_play(api, owner):
    night = online(KNOCKOUT, *FOUR, owner=owner)
    assert put_result(api, night.matches()[0], 2, 0).json()["code"] == "refereed"
    assert night.matches()[0]["play"] == {"waiting_for": ["Ann", "Dan"]}


def test_a_withdrawal_retires_the_game_and_reinstating_deals_a_new_one():
    night = online(KNOCKOUT, *FOUR).act("Ann").withdraw("Dan")
    assert (night.matches()[0]["winner"], night.seat("Ann")["actions"]) == (night.entrant("Ann"), [])
    assert "play" not in night.matches()[0]
    night.reinstate("Dan").withdraw("Dan").reinstate("Dan")
    plays = Play.objects.filter(match__number=1).order_by("id")
    assert [play.status for play in plays] == ["retired", "retired", "live"]
    assert night.seat("Ann")["actions"][0]["move"] == 1


@hasty
def test_voiding_a_played_match_retires_its_game():
    night = online(KNOCKOUT, "Ann", *bots(3)).withdraw("Ann").work()
    assert night.board["status"] == "finished"
    night.reinstate("Ann", confirm=True).work()
    assert Play.objects.get(match__number=3).status == "retired"
    assert night.seat("Ann")["match"] == night.matches()[0]["id"]


def test_reseeding_deals_new_games_to_those_who_now_meet():
    night = online(KNOCKOUT, *FOUR).reseed(["Ann", "Ben", "Dan", "Cat"])
    assert [match["play"]["waiting_for"] for match in night.matches()[:2]] == [["Ann", "Cat"], ["Ben", "Dan"]]


def test_a_swiss_event_takes_a_late_entry_and_pairs_its_round_again(api, owner):
    night = online("swiss", *FOUR, owner=owner)
    send(api, "POST", "events/cup/entrants/", {"name": "Eve"})
    for name in ("Ann", "Ben", "Cat"):
        send(api, "PUT", f"events/cup/entrants/{night.entrant(name)}/sit-outs/1/", {"kind": "absence"})
    assert [name for name in (*FOUR, "Eve") if night.seat(name)["actions"]] == ["Dan", "Eve"]
    assert Participant.objects.exclude(actions_digest="").count() == 2


def test_a_game_waits_while_the_event_is_closed():
    night = online(KNOCKOUT, "Ann", "Ben").act("Ann")
    before = night.seat("Ann")
    assert night.finish().seat("Ann")["actions"] == []
    reopen(night.id, by=COMMAND_LINE)
    assert (night.seat("Ann")["view"], night.seat("Ann")["actions"]) == (before["view"], before["actions"])


@pytest.mark.usefixtures("novice_wizards")
def test_a_bot_takes_over_a_seat_in_mid_game():
    night = online(KNOCKOUT, "Ann", "Ben").act("Ann")
    hand_over(night.id, night.person("Ann").pk, Participant.Kind.BOT, by=COMMAND_LINE)
    edit_entrant(night.id, night.entrant("Ann"), name="Anne", by=COMMAND_LINE)
    edit_entrant(night.id, night.entrant("Ben"), kind="bot", by=COMMAND_LINE)
    [match] = night.work().matches(status="done")
    assert "Anne’s" in match["account"][1]["text"]


@hasty
def test_people_never_queue_behind_the_games_among_bots():
    night = online(KNOCKOUT, "Ann", *bots(7))
    bots_job, anns_job = Job.objects.filter(kind="play").order_by("arguments__play")
    run_job(bots_job.pk)
    assert list(Job.objects.filter(kind="play", status="pending").order_by("id"))[:-1] == [anns_job]
    assert len(night.work().matches(status="done")) == 4  # all but the three on Ann's way


@hasty
def test_a_worker_takes_a_tables_bot_matches_singly():
    night = WizardsNight.started(KNOCKOUT, *bots(4))
    run_job(Job.objects.for_play().earliest("id").pk)
    assert len(night.matches(status="done")) == 1


@hasty
def test_a_result_typed_while_bots_play_the_match_at_a_table_stands(monkeypatch):
    night, play = WizardsNight.started(KNOCKOUT, *bots(2)), WizardsCupHost.simulate

    def overtaken(*arguments):
        night.enter(1, *level(30, 27))
        return play(*arguments)

    monkeypatch.setattr(WizardsCupHost, "simulate", overtaken)
    [match] = night.work().matches()
    assert (match["simulated"], [side["score"] for side in match["sides"]]) == (False, [2, 2])


def test_a_player_cannot_have_bots_play_their_match_at_a_table(client):
    night = WizardsNight.started(KNOCKOUT, "Ann", "Ben")
    route = f"seats/{night.person('Ann').key}/matches/{night.matches()[0]['id']}/simulate/"
    assert send(client, "POST", route, {}).status_code == 409


def test_the_desk_sets_it_up_with_an_own_pack_and_asks_for_totals(desk):
    resubmit(
        desk, reverse("admin:tournaments_savedpack_change", args=["wizards-cup"]), **{"wizards-0-name": "Zed"}
    )
    typed = {"name": "Cup", "format": TABLE, "entrants": "Ann\nBen", "match-game": "wizards-cup"}
    resubmit(desk, reverse("admin:tournaments_event_add"), **typed)
    night = WizardsNight(Event.objects.get())
    resubmit(desk, reverse("admin:tournaments_event_change", args=[night.id]), bots=1)
    assert (night.start().board["game"]["pack"], len(night.board["entrants"])) == ("My box", 3)
    page = reverse("admin:match", args=[night.id, night.match("Ann", "Ben")["id"]])
    assertContains(resubmit(desk, page, home_score=2, away_score=2), "both teams")
    resubmit(desk, page, home_score=2, away_score=2, home_total=20, away_total=21)
    match = night.match("Ann", "Ben")
    assert match["winner"] == match["sides"][0]["entrant"]
    assertContains(desk.get("/events/cup/"), "won on the tiebreak")


@hasty
def test_simulate_plays_it_online(capsys):
    call_command("simulate", "swiss", "--players", "4", "--option", "game=wizards-cup")
    assert (Event.objects.get().options["mode"], "Placings" in capsys.readouterr().out) == ("online", True)
