import json
import re
import shutil
import socket
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.support.cup import story
from tests.support.installation import eventually

pytestmark = pytest.mark.processes


def bank_teams(count):
    return [
        {"name": f"Team {number}", "kind": "bank", "rating": 1800 - 10 * number} for number in range(count)
    ]


def test_the_password_is_generated_and_printed_once_and_debug_is_off(installation):
    first = installation.serve(worker=False)
    assert len(first.password) >= 16
    assert installation.serve(worker=False).password is None
    status, page = first.fetch("/nowhere/")
    assert (status, b"URLconf" in page) == (404, False)


def test_a_client_that_sends_all_before_it_reads_is_told_that_it_sent_too_much(installation):
    status, answer = installation.serve(worker=False).api("POST", "events/", {"name": "x" * 20_000_000})
    assert (status, answer["code"]) == (413, "too_large")


def test_the_command_gives_its_own_version_and_commands(empty_installation):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert empty_installation.output("--version") == project["version"]
    listed = set(re.findall(r"^  (\w+)", empty_installation.output(), re.MULTILINE))
    assert ({"serve", "load", "backup"} < listed, "flush" in listed) == (True, False)


def test_a_real_worker_plays_a_world_cup_the_same_way_twice(installation):
    server = installation.serve()
    server.token = installation.output("token", "organiser")
    slugs = [server.started("world-cup-1990", bank_teams(24), random_seed="italia")["slug"] for _ in range(2)]
    first, second = map(server.finished_board, slugs)
    assert story(first) == story(second)
    assert sum(match["simulated"] for stage in first["stages"] for match in stage["matches"]) == 52


def test_the_sweep_finds_jobs_that_a_command_left(installation):
    (installation.folder / "fixtures.csv").write_text("home,away\na,b\n")
    (installation.folder / "entrants.csv").write_text("name,kind\na,bank\nb,bank\n")
    slug = installation.output("load", "fixtures.csv", "--entrants", "entrants.csv")
    assert json.loads(installation.output("show", slug, "--json"))["status"] == "running"
    assert installation.serve().finished_board(slug)["simulated"]


def test_a_real_worker_makes_a_forecast(installation):
    server = installation.serve()
    server.token = installation.output("token", "organiser")
    slug = server.started("single-elimination", [{"name": name} for name in "abcd"])["slug"]
    eventually(lambda: server.api("GET", f"events/{slug}/forecast/")[1]["current"])


def test_writes_are_accepted_while_redis_is_away_and_jobs_run_when_it_comes(installation):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    with socket.socket() as reserved:  # bound but not listening, so the port is ours and refuses
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        installation.env["REDIS_URL"] = f"redis://127.0.0.1:{port}"
        server = installation.serve(worker=False)
        server.token = installation.output("token", "organiser")
        board = server.started("single-elimination", bank_teams(4))
    assert board["status"] == "running"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    redis = installation.enter_context(
        subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=installation.folder)
    )
    installation.callback(redis.kill)
    installation.start("worker")
    assert len(server.finished_board(board["slug"])["placings"]) == 4
