from http.client import HTTPConnection

import pytest

from tests.production.browser import Browser
from tests.production.evening import entrants, health
from tests.support.installation import eventually
from tournaments.services.jobs.running import MAX_FAILURES

pytestmark = pytest.mark.production


class LoneJob:
    """The one job of a two-team event with no forecast. Workers are stopped, so that none has seen it."""

    def __init__(self, stack):
        self._database = stack.database
        for worker in stack.named("worker"):
            worker.kill()
        self.slug = stack.servers[0].started("swiss", entrants(2, "bank"))["slug"]
        [(self.id, self.event_id)] = self._database.query(
            "SELECT j.id, e.id FROM tournaments_job j JOIN tournaments_event e ON e.id = event_id "
            "WHERE slug = %s",
            self.slug,
        )

    def state(self):
        return self._database.query("SELECT status, failures FROM tournaments_job WHERE id = %s", self.id)[0]

    def skip_the_pause(self):
        self._database.query(
            "UPDATE tournaments_job SET due_at = now() WHERE id = %s AND due_at > now()", self.id
        )

    def held(self):
        return self._database.holding("SELECT FROM tournaments_event WHERE id = %s FOR UPDATE", self.event_id)


@pytest.fixture
def stack(running_stack):
    running_stack.restore(workers=False)
    return running_stack


@pytest.fixture
def job(stack):
    return LoneJob(stack)


def another_event_finishes(stack):
    server = stack.servers[0]
    return server.finished_board(server.started("swiss", entrants(4, "bank"))["slug"])


def test_a_job_that_keeps_failing_blocks_no_other_and_waits_in_the_admin(stack, job):
    stack.database.query(
        f"ALTER TABLE tournaments_logentry ADD CONSTRAINT broken CHECK (event_id <> {job.event_id}) NOT VALID"
    )
    server, worker = stack.servers[0], stack.named("worker")[0]
    failed_before = health(server)[1]["jobs"]["failed"]
    worker.start()
    eventually(lambda: job.state()[1])
    assert another_event_finishes(stack)
    eventually(lambda: job.skip_the_pause() or job.state() == ("failed", MAX_FAILURES))
    failed = f"ERROR tournaments.services.jobs.running: Job {job.id} (simulate) failed"  # not Celery's format
    eventually(lambda: worker.log.read_text().count(failed) == MAX_FAILURES)
    assert health(server)[1]["jobs"]["failed"] == failed_before + 1

    web = stack.containers["web"]
    browser = Browser(web.env["CUPBOARD_URL"], lambda: HTTPConnection("127.0.0.1", web.ports["8000"], 60))
    browser.sign_in_as_new_administrator(web, "mender")
    page, retry = browser.read("/admin/"), f"/admin/tournaments/event/{job.event_id}/jobs/{job.id}/retry/"
    assert retry in page
    assert "IntegrityError" in page
    stack.database.query("ALTER TABLE tournaments_logentry DROP CONSTRAINT broken")
    assert browser.submit("/admin/", retry) == 302
    assert server.finished_board(job.slug)
    assert retry not in browser.read("/admin/")


def test_a_job_that_kills_its_worker_is_given_up(stack, job):
    worker = stack.named("worker")[0]
    with job.held():
        for tries in range(1, MAX_FAILURES + 1):
            worker.start()
            eventually(lambda: job.state() == ("pending", tries))  # noqa: B023
            worker.kill()
            job.skip_the_pause()
        worker.start()
        eventually(lambda: job.state() == ("failed", MAX_FAILURES))
        assert another_event_finishes(stack)


def start_with_limits(worker, monkeypatch, *, soft, hard):
    script = (
        "from tournaments.management import worker;"
        f"worker._SOFT_LIMIT_SECONDS, worker._HARD_LIMIT_SECONDS = {soft}, {hard};"
        "worker.run_worker(1, None)"
    )
    monkeypatch.setattr(worker, "command", ["cupboard", "shell", "--no-imports", "--command", script])
    worker.start()


@pytest.mark.parametrize(
    ("soft", "hard", "last_error"),
    [(2, 600, "SoftTimeLimitExceeded()"), (None, 2, "The worker stopped during the job.")],
    ids=["soft", "hard"],
)
def test_celery_cuts_off_a_job_that_hangs_until_it_is_given_up(
    stack, job, monkeypatch, request, soft, hard, last_error
):
    worker, database = stack.named("worker")[0], stack.database
    request.addfinalizer(worker.kill)
    database.query("UPDATE tournaments_job SET failures = %s WHERE id = %s", MAX_FAILURES - 2, job.id)
    with job.held():
        start_with_limits(worker, monkeypatch, soft=soft, hard=hard)
        eventually(lambda: job.skip_the_pause() or job.state() == ("failed", MAX_FAILURES))
        assert another_event_finishes(stack)  # on the worker's one process
    assert database.query("SELECT last_error FROM tournaments_job WHERE id = %s", job.id) == [(last_error,)]


def test_one_worker_runs_two_jobs_at_once(stack, job):
    worker, database = stack.named("worker")[0], stack.database
    other = LoneJob(stack)
    # A late try has a long lease, so neither job is taken twice.
    database.query("UPDATE tournaments_job SET failures = 4 WHERE id IN (%s, %s)", job.id, other.id)
    with job.held(), other.held():
        worker.start()
        eventually(lambda: job.state() == other.state() == ("pending", 5))
        eventually(lambda: len(database.held_up(worker.name)) == 2)
    assert all(stack.servers[0].finished_board(one.slug) for one in (job, other))


def test_stuck_forecasts_take_one_of_a_workers_processes_and_matches_go_on(stack, job):
    server, database = stack.servers[0], stack.database
    first, second = stack.named("worker")
    with database.holding("LOCK TABLE tournaments_forecast IN SHARE MODE"):
        slugs = [server.started("single-elimination", entrants(4, "human"))["slug"] for _ in range(4)]
        for slug in slugs:
            server.api("GET", f"events/{slug}/forecast/")
        first.start()
        eventually(lambda: database.held_up(first.name, "relation"))
        redis = stack.containers["redis"]
        queue_length = "redis-cli", "-p", str(redis.ports["6379"]), "llen", "cupboard-forecasts"
        ask_again = "from tournaments.tasks import work_ahead; work_ahead.delay(); work_ahead.delay()"
        second.output("cupboard", "shell", "--no-imports", "--command", ask_again)  # as its sweep would
        eventually(lambda: redis.output(*queue_length) == "0")
        assert another_event_finishes(stack)
        assert len(database.held_up(first.name, "relation")) == 1
    eventually(lambda: all(server.api("GET", f"events/{slug}/forecast/")[1]["current"] for slug in slugs))


def test_losing_the_database_uses_up_none_of_a_jobs_tries(stack, job):
    worker, database, cut = stack.named("worker")[0], stack.database, set()
    with job.held():
        worker.start()
        for _ in range(MAX_FAILURES + 1):
            backend = eventually(lambda: database.held_up(worker.name).keys() - cut).pop()
            database.query("SELECT pg_terminate_backend(%s)", backend)
            cut.add(backend)
    assert stack.servers[0].finished_board(job.slug)


def test_health_shows_a_backlog_until_a_worker_clears_it(stack, job):
    server = stack.servers[0]
    stack.database.query(
        "UPDATE tournaments_job SET due_at = now() - interval '1 hour' WHERE id = %s", job.id
    )
    status, report = health(server)
    assert (status, report["database"], report["jobs"]["status"]) == (200, "ok", "behind")
    assert report["jobs"]["longest_wait_seconds"] >= 3600
    stack.named("worker")[0].start()
    eventually(lambda: health(server)[1]["jobs"]["status"] == "ok")
