from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.utils import timezone

from tests.support.forecasts import RatedCup, make_due, work
from tournaments import tasks
from tournaments.board.cache import board_of
from tournaments.board.forecasts import stored_forecast
from tournaments.management.worker import supply_queues
from tournaments.models import Forecast, Job
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.editing import delete_event
from tournaments.services.jobs import dispatch, forecasts
from tournaments.services.jobs.forecasts import make_forecast, run_next_forecast
from tournaments.services.jobs.running import MAX_FAILURES, run_job, run_pending_jobs
from tournaments.services.results.adjustments import adjust_points

pytestmark = pytest.mark.django_db


def statuses():
    return list(Job.objects.filter(kind="forecast").order_by("id").values_list("status", flat=True))


def chances(cup, column):
    work()
    return {row["name"]: row[column] for row in stored_forecast(cup.event)["entrants"]}


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something happen while the next forecast is being worked out."""

    def arrange(happening):
        compute = forecasts.forecast

        def interrupted(*arguments, **named):
            monkeypatch.setattr(forecasts, "forecast", compute)
            happening()
            return compute(*arguments, **named)

        monkeypatch.setattr(forecasts, "forecast", interrupted)

    return arrange


def test_a_burst_of_results_costs_one_forecast_made_a_little_later():
    cup = RatedCup.started("round-robin", "abcd").play("a 1-0 b", "c 1-0 d", "a 1-0 c")
    job = Job.objects.get()
    assert job.due_at > job.created_at + timedelta(seconds=1)
    work()
    assert (statuses(), Forecast.objects.get().event_version) == ([], cup.event.version)
    cup.play("b 1-0 d")
    assert (statuses(), stored_forecast(cup.event)["current"]) == (["pending"], False)


def test_storing_a_forecast_changes_neither_the_event_nor_its_board():
    cup = RatedCup.started("single-elimination", 4)

    def everything():
        return cup.event.version, cup.event.changed_at, cup.event.history.count(), board_of(cup.event).etag

    before = everything()
    work()
    assert (Forecast.objects.count(), everything()) == (1, before)


def test_a_result_entered_during_a_forecast_gets_another(meanwhile):
    cup = RatedCup.started("single-elimination", 4)
    meanwhile(lambda: cup.play("4 1-0 1"))
    work()
    assert (statuses(), stored_forecast(cup.event)["current"]) == (["pending"], False)
    assert (chances(cup, "certainty")["1"], statuses()) == ("out", [])


def test_a_slow_worker_does_not_replace_the_newer_forecast_of_another(meanwhile):
    cup = RatedCup.started("single-elimination", 4)
    meanwhile(lambda: (cup.play("4 1-0 1"), work()))
    work()
    assert (statuses(), Forecast.objects.get().event_version) == ([], cup.event.version)


def test_a_job_is_left_to_the_worker_that_took_it_until_that_seems_to_have_died(meanwhile):
    def killed():
        assert not run_next_forecast()
        raise SystemExit

    RatedCup.started("single-elimination", 4)
    meanwhile(killed)
    with pytest.raises(SystemExit):
        work()
    assert timezone.now() < Job.objects.get().due_at < timezone.now() + timedelta(minutes=1)
    work()
    assert statuses() == []


@pytest.mark.django_db(transaction=True)
def test_it_is_worked_out_in_no_transaction(meanwhile):
    seen = []
    RatedCup.started("single-elimination", 4)
    meanwhile(lambda: seen.append(connection.in_atomic_block))
    work()
    assert seen == [False]


def test_matches_never_queue_behind_a_forecast(monkeypatch):
    sent = []
    monkeypatch.setattr(dispatch.current_app, "send_task", lambda name, args, **options: sent.extend(args))
    cup = RatedCup.started("single-elimination", 4, kind="bank")
    make_due()
    run_pending_jobs(cup.id)
    dispatch.sweep()
    run_job(Job.objects.get(kind="forecast").pk)
    assert (cup.board["status"], sent, statuses()) == ("finished", [], ["pending"])
    assert Job.objects.get(kind="forecast").failures == 0


def test_a_due_forecast_is_asked_for_on_its_own_queue_until_it_is_made(monkeypatch):
    queues, app = [], dispatch.current_app

    def send_task(name, **options):
        queues.append(app.amqp.router.route({}, name)["queue"].name)

    monkeypatch.setattr(app, "send_task", send_task)
    RatedCup.started("single-elimination", 4)
    Job.objects.update(due_at=timezone.now() + timedelta(hours=1))
    supply_queues()
    assert queues == []
    make_due()
    supply_queues()
    supply_queues()  # the first message was lost
    tasks.work_ahead()
    tasks.work_ahead()  # or only late
    supply_queues()
    assert (queues, statuses(), Forecast.objects.count()) == (["cupboard-forecasts"] * 2, [], 1)


@pytest.mark.parametrize(("kind", "made"), [("human", 2), ("bank", 1)])
def test_a_task_stops_after_one_forecast_while_matches_wait(monkeypatch, kind, made):
    monkeypatch.setattr(forecasts, "_TURN_SECONDS", 3600)
    for _ in range(2):
        RatedCup.started("single-elimination", 4, kind=kind)
    make_due()
    tasks.work_ahead()
    assert Forecast.objects.count() == made


def test_a_forecast_that_keeps_failing_is_given_up_until_the_next_result(monkeypatch):
    cup = RatedCup.started("single-elimination", 4)
    monkeypatch.setattr(forecasts, "forecast", lambda *arguments, **named: 1 / 0)
    for _ in range(MAX_FAILURES):
        work()
    cup.play("1 1-0 4")
    assert statuses() == ["failed", "pending"]


def test_an_event_can_be_deleted_during_its_forecast(meanwhile, caplog):
    cup = RatedCup.started("single-elimination", 4)
    work()
    cup.play("1 1-0 4")
    meanwhile(lambda: delete_event(cup.id, by=COMMAND_LINE))
    work()
    assert (Forecast.objects.count(), caplog.text) == (0, "")


def test_an_event_with_no_forecast_asks_for_none():
    RatedCup.draft("single-elimination", 4)
    RatedCup.started("swiss", 4, game="wizards-cup")
    RatedCup.started("round-robin", 4, game="wizards-cup")
    RatedCup.started("golden-cup", 4)
    assert statuses() == []


def test_a_knockout_of_a_tabletop_game_is_forecast_from_ratings():
    cup = RatedCup.started("single-elimination", "abc", game="wizards-cup")
    assert chances(cup, "win") == pytest.approx({"a": 0.5, "b": 0.25, "c": 0.25}, abs=0.02)


def test_stored_decisions_adjustments_and_departures_are_read():
    cup = RatedCup.started("groups-knockout", "A:ab B:cdef", advance=1).play("a 0-0 b")
    assert chances(cup, "advance")["a"] == pytest.approx(0.5, abs=0.02)
    cup.decide("ba")
    cup.withdraw("c", strike_results=True)
    adjust_points(cup.id, cup.entrant("d"), Decimal(-7), "Unpaid fees", by=COMMAND_LINE)
    expected = {"a": "out", "b": "through", "c": "out", "d": "out", "e": None, "f": None}
    assert chances(cup, "certainty") == expected


def test_an_event_finished_early_is_read_from_its_placings():
    cup = RatedCup.started("round-robin", "abc").play("b 1-0 a").finish()
    assert chances(cup, "win") == {"a": 0, "b": 1, "c": 0}


def test_the_same_position_gives_the_same_chances_whatever_its_ids():
    twins = [RatedCup.started("groups-knockout", 8, seed="same") for _ in range(2)]
    first, second = ([*make_forecast(cup.id, 500).chances.values()] for cup in twins)
    assert first == second
