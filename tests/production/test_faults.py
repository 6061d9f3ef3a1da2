"""Something dies in the middle of an evening, which must end as an undisturbed one does."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.production.evening import Evening, entrants, health
from tests.support.installation import eventually

pytestmark = pytest.mark.production

NO_RESULT_STORED = "LOCK TABLE tournaments_result IN SHARE MODE"


@pytest.fixture(scope="module")
def undisturbed(running_stack):
    running_stack.restore()
    evening = Evening(running_stack)
    evening.start_side_events()
    return evening.play_out()


@pytest.fixture
def evening(stack, undisturbed):
    begun = Evening(stack)
    begun.enter_next(stack.servers[0])
    return begun


def check_ending(stack, evening, undisturbed):
    assert all(map(evening.shows_every_answered_result, stack.servers))
    assert evening.play_out() == undisturbed
    assert all(container.is_running for container in stack.named("w"))


@contextmanager
def a_write_under_way(stack, evening):
    """The first web process is stopped inside its transaction. Gives the answer to come."""
    server = stack.servers[0]
    match = eventually(lambda: evening.peoples_matches(server))[0]
    with ThreadPoolExecutor(1) as thread, stack.database.holding(NO_RESULT_STORED):
        answer = thread.submit(evening.enter, server, match)
        eventually(lambda: stack.database.held_up("web"))
        yield answer


def test_a_web_process_is_killed_during_a_write(stack, evening, undisturbed):
    evening.start_side_events()
    with a_write_under_way(stack, evening) as answer:
        stack.containers["web"].kill()
        assert isinstance(answer.exception(), OSError)
    assert not stack.containers["web"].passes_check()
    evening.enter_next(stack.servers[1])
    stack.restore()
    check_ending(stack, evening, undisturbed)


def test_a_worker_is_killed_during_a_job_and_the_other_takes_over(stack, evening, undisturbed):
    with stack.database.holding(NO_RESULT_STORED):
        evening.start_side_events()
        [name, *_] = eventually(lambda: stack.database.held_up("worker", "relation")).values()
        stack.containers[name].kill()
    assert evening.play_out() == undisturbed


def test_postgresql_crashes_during_a_write_and_a_job(stack, evening, undisturbed):
    with a_write_under_way(stack, evening) as answer:
        evening.start_side_events()
        eventually(lambda: stack.database.held_up("worker", "relation"))
        stack.database.kill()
        status, refusal = answer.result()
    assert (status, refusal["code"]) == (503, "unavailable")
    eventually(lambda: health(stack.servers[1]) == (503, {"database": "down", "broker": "ok", "jobs": None}))
    assert not stack.containers["web"].passes_check()
    for worker in stack.named("worker"):
        eventually(lambda: "The sweep can't reach" in worker.log.read_text())  # noqa: B023
    stack.database.start()
    stack.database.wait_until_healthy()
    forecast = f"events/{evening.cup}/forecast/"
    evening.enter_next(stack.servers[0])
    eventually(lambda: stack.servers[1].api("GET", forecast)[1]["current"], seconds=120)
    check_ending(stack, evening, undisturbed)


@contextmanager
def killed(container):
    container.kill()
    yield
    container.start()


@contextmanager
def frozen(container):
    container.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        container.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("fault", [killed, frozen])
def test_results_are_taken_without_redis_and_jobs_run_when_it_returns(stack, evening, undisturbed, fault):
    first, second = stack.servers
    assert evening.shows_every_answered_result(second)  # so it has a board to go stale
    with fault(stack.containers["redis"]):
        evening.start_side_events()
        evening.enter_next(first)
        assert evening.shows_every_answered_result(first)
        eventually(lambda: evening.shows_every_answered_result(second))
        status, report = health(second)
        assert (status, report["database"], report["broker"]) == (200, "ok", "down")
        assert report["jobs"]["waiting"] >= 5
        assert stack.containers["web"].passes_check()
    eventually(lambda: health(second)[1]["broker"] == "ok")
    for worker in stack.named("worker"):
        os.utime(worker.folder / "heartbeat", (0, 0))
    check_ending(stack, evening, undisturbed)
    eventually(lambda: all(worker.passes_check() for worker in stack.named("worker")))


def test_redis_is_killed_during_a_job_with_messages_waiting(stack, evening, undisturbed):
    redis, server = stack.containers["redis"], stack.servers[0]
    with stack.database.holding(NO_RESULT_STORED):
        evening.start_side_events()
        # More than the workers can run and hold between them.
        queued = [server.started("single-elimination", entrants(2, "bank"))["slug"] for _ in range(12)]
        eventually(lambda: stack.database.held_up("worker", "relation"))
        eventually(lambda: int(redis.output("redis-cli", "-p", str(redis.ports["6379"]), "llen", "cupboard")))
        redis.kill()
    redis.start()
    check_ending(stack, evening, undisturbed)
    assert all(server.finished_board(slug)["status"] == "finished" for slug in queued)
