import os
import signal

import pytest

from tests.production.compose import compose_config, variables_for
from tests.production.evening import entrants
from tests.support.installation import eventually

pytestmark = pytest.mark.production


@pytest.mark.parametrize("missing", ["CUPBOARD_SECRET_KEY", "POSTGRES_PASSWORD"])
def test_no_secret_has_a_default(missing):
    done = compose_config(variables_for("https://cups.example.org") | {missing: ""})
    assert (done.returncode, "Missing mandatory value" in done.stderr) == (1, True)


def test_only_the_web_processes_are_published_and_on_loopback(stack):
    published = {name: service["ports"] for name, service in stack.services.items() if "ports" in service}
    assert published.keys() == {"web", "web-2"}
    assert all(port.startswith("127.0.0.1:") for [port] in published.values())


def test_one_step_migrates_and_no_password_reaches_a_log(stack):
    assert (len(stack.named("web")), len(stack.named("worker"))) == (2, 2)
    assert "Applying tournaments.0001" in stack.containers["migrate"].log.read_text()
    assert "run: cupboard createsuperuser" in stack.containers["web"].log.read_text()
    assert not any("Preparing the" in log or "Password:" in log for log in stack.logs().values())


def test_a_workers_check_fails_once_it_stops_beating(stack):
    dead, alive = stack.named("worker")
    dead.kill()
    for worker in (dead, alive):
        os.utime(worker.folder / "heartbeat", (0, 0))
    eventually(alive.passes_check)
    assert not dead.passes_check()


def test_servers_that_start_together_with_no_public_address_make_one_administrator(stack, tmp_path):
    stack.database.query("UPDATE tournaments_user SET is_superuser = false")
    with stack.database.holding("LOCK TABLE tournaments_user IN SHARE MODE"):
        twins = [stack.another_web(f"twin-{number}", tmp_path, url="") for number in (1, 2)]
        eventually(lambda: len(stack.database.held_up("twin")) == 2)
    for twin in twins:
        twin.wait_until_healthy()
        twin.kill()
    assert sorted("Password:" in twin.log.read_text() for twin in twins) == [False, True]


def test_a_backup_is_restored_over_later_work_as_the_manual_says(stack):
    kept = stack.servers[0].started("round-robin", entrants(3, "human"))
    stack.containers["web"].output(
        "cupboard", "backup", backup := stack.containers["web"].folder / "club.zip"
    )
    lost = stack.servers[0].started("round-robin", entrants(3, "human"))
    for container in stack.named("w"):
        container.kill()
    stack.containers["migrate"].output("cupboard", "restore", backup, "--overwrite")
    stack.containers["migrate"].output(*stack.containers["migrate"].command)
    stack.restore()
    server = stack.servers[1]
    assert server.api("GET", f"events/{kept['slug']}/board/") == (200, kept)
    assert server.api("GET", f"events/{lost['slug']}/board/")[0] == 404
    assert server.finished_board(server.started("single-elimination", entrants(2, "bank"))["slug"])


@pytest.mark.parametrize("running", ["web-2", "worker-1"])
def test_one_idle_process_stops_a_restore_even_after_the_database_restarts(stack, running):
    migrate = stack.containers["migrate"]
    migrate.output("cupboard", "backup", "club.zip")
    for container in stack.named("w"):
        if container.name != running:
            container.kill()
    stack.database.kill()
    stack.database.start()
    stack.database.wait_until_healthy()
    eventually(lambda: stack.database.query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
    refused = migrate.execute("cupboard", "restore", "club.zip", "--overwrite")
    assert (refused.returncode, "Stop it, then restore" in refused.stderr) == (1, True)


def test_a_server_and_a_worker_stop_on_dockers_signal(stack):
    web, worker = stack.containers["web-2"], stack.named("worker")[-1]
    for container in (web, worker):
        container.process.terminate()
    assert web.process.wait(60) in (0, -signal.SIGTERM)  # uvicorn raises it again when it has finished
    assert worker.process.wait(60) == 0
