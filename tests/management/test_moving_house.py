"""Files between installations, by the real commands. In the PostgreSQL run the second one uses that."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.installation import Installation

pytestmark = pytest.mark.processes


@pytest.fixture
def laptop(tmp_path_factory, migrated_home):
    with Installation(tmp_path_factory.mktemp("laptop")) as first:
        first.env |= {"DATABASE_URL": "", "REDIS_URL": ""}
        yield first.with_tables_from(migrated_home)


def test_a_club_outgrows_its_laptop_in_mid_event_and_comes_back(laptop, installation):
    server = laptop.serve()
    server.token = laptop.output("token", "club")
    board = server.started("round-robin", [{"name": f"Team {number}"} for number in range(24)])
    backup, entered = laptop.folder / "backup", 0
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(laptop.output, "backup", backup)
        for match in board["stages"][0]["matches"]:
            result = {"version": 1, "sides": [{"score": 1}, {"score": 0}]}
            entered += server.api("PUT", f"matches/{match['id']}/result/", result)[0] == 200
            if backing_up.done():
                break
        backing_up.result()

    installation.output("restore", backup)
    moved = json.loads(installation.output("show", "cup", "--json"))
    played = sum(match["status"] == "done" for match in moved["stages"][0]["matches"])
    assert 0 < played == moved["version"] - board["version"] <= entered  # one moment's state

    laptop.kill_everything()
    installation.output("backup", backup)
    laptop.output("restore", backup, "--overwrite")
    laptop.output("export", "cup", "-o", exported := laptop.folder / "cup.json")
    assert len(json.loads(exported.read_bytes())["results"]) == played


def test_the_embedded_database_is_copied_before_a_migration_and_the_copy_restores(laptop):
    laptop.output("token", "club")
    home = laptop.folder / "home"
    with closing(sqlite3.connect(home / "cupboard.sqlite3")) as database, database:
        database.execute("DROP TABLE django_session")  # as if from a release that lacked it
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "is kept in" in laptop.run("token", "newcomer").stderr
    [copy] = home.glob("before-migration-*.sqlite3")
    laptop.output("restore", copy, "--overwrite")
    with closing(sqlite3.connect(home / "cupboard.sqlite3")) as database:
        assert database.execute("SELECT username FROM tournaments_user").fetchall() == [("club",)]
