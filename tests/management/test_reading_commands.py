"""Commands that only read create nothing, change nothing, and never cost a file that was there."""

import json
import os
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests.support.cup import Cup
from tests.support.releases import FOLDER, stored_json
from tournaments.exchange.backups import write_backup
from tournaments.models import Event, User

READERS = ["backup good.zip", "export cup -o good.zip", "show cup", "forecast cup", "migrate --check"]


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.processes
@pytest.mark.parametrize("command", READERS)
def test_under_a_wrong_home_they_say_where_they_looked(empty_installation, command):
    folder = empty_installation.folder
    (folder / "good.zip").write_bytes(b"last night's backup")
    before = files_in(folder)
    done = empty_installation.run(*command.split())
    assert (done.returncode, done.stdout, files_in(folder)) == (1, "", before)
    place = empty_installation.env["DATABASE_URL"].rpartition("@")[2] or str(folder / "home")
    assert place in done.stderr.partition("Found no Cupboard data in")[2]


@pytest.mark.processes
def test_a_folder_with_an_empty_database_file_is_left_as_it_is(empty_installation):
    empty_installation.env["DATABASE_URL"] = ""
    (home := empty_installation.folder / "home").mkdir()
    (home / "cupboard.sqlite3").touch()
    assert "Found no Cupboard data" in empty_installation.run("backup", "new.zip").stderr
    assert files_in(home) == {home / "cupboard.sqlite3": b""}


@pytest.mark.processes
@pytest.mark.parametrize("command", ["--help", "serve --help", "check"])
def test_help_and_checks_create_no_home(empty_installation, command):
    assert empty_installation.output(*command.split())
    assert not (empty_installation.folder / "home").exists()


@pytest.mark.processes
def test_a_command_that_writes_makes_a_private_key_once(installation):
    (key := installation.folder / "home" / "secret-key").unlink()
    installation.output("token", "ann")
    used = installation.output(
        "shell", "-v0", "-c", "from django.conf import settings as s; print(s.SECRET_KEY)"
    )
    assert (key.read_text(), key.stat().st_mode & 0o777) == (used, 0o600)
    assert len(used) >= 50


@pytest.mark.processes
def test_the_first_releases_database_is_read_and_backed_up_but_not_migrated(empty_installation):
    installation, home = empty_installation, empty_installation.folder / "home"
    installation.env["DATABASE_URL"] = ""
    with zipfile.ZipFile(FOLDER / "0.1.0" / "backup.zip") as archive:
        original = archive.extract("cupboard.sqlite3", home)
    with closing(sqlite3.connect(original)) as database:
        database.execute("PRAGMA journal_mode=WAL")  # as that release kept it
    before, then = files_in(home), next(iter(stored_json("0.1.0", "boards.zip").values()))

    shown = json.loads(installation.output("show", then["slug"], "--json"))
    assert [one["name"] for one in shown["entrants"]] == [one["name"] for one in then["entrants"]]
    installation.output("backup", "before-upgrade.zip")
    assert files_in(home) == before

    def contents(file):
        with closing(sqlite3.connect(file)) as database:
            migrations = database.execute("SELECT name FROM django_migrations WHERE app = 'tournaments'")
            rows = [line for line in database.iterdump() if line.startswith('INSERT INTO "tournaments_')]
            return migrations.fetchall(), sorted(rows)

    with zipfile.ZipFile(installation.folder / "before-upgrade.zip") as archive:
        migrations, rows = contents(archive.extract("cupboard.sqlite3", installation.folder))
    assert (migrations, rows) == ([("0001_initial",)], contents(original)[1])
    assert rows


@pytest.mark.django_db
def test_a_blank_installation_never_replaces_a_real_backup(owner, tmp_path):
    write_backup(with_accounts := tmp_path / "accounts.zip")
    Cup.started("swiss", 4)
    write_backup(with_events := tmp_path / "events.zip")
    Event.objects.all().delete()
    call_command("backup", with_accounts)  # as much as it had, as on each night of a new installation
    before = files_in(tmp_path)
    with pytest.raises(CommandError, match="has no events"):
        call_command("backup", with_events)
    User.objects.all().delete()
    with pytest.raises(CommandError, match="has no events"):
        call_command("backup", with_accounts)
    assert files_in(tmp_path) == before


@pytest.mark.django_db
@pytest.mark.parametrize("command", [["backup"], ["export", "cup", "-o"]])
@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(28, "No space left on device"), CommandError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_write_that_fails_or_is_interrupted_leaves_the_earlier_file(
    command, fault, raised, tmp_path, monkeypatch
):
    def fail(_file):
        raise fault

    Cup.started("swiss", 4)
    (earlier := tmp_path / "earlier").write_bytes(b"good")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        call_command(*command, earlier)
    assert files_in(tmp_path) == {earlier: b"good"}


@pytest.mark.processes
def test_a_backup_is_never_written_over_the_database(empty_installation):
    empty_installation.env["DATABASE_URL"] = ""
    slug = json.loads(empty_installation.output("simulate", "swiss", "--players", "4", "--json"))["slug"]
    assert "the database itself" in empty_installation.run("backup", "home/cupboard.sqlite3").stderr
    assert slug in empty_installation.output("show", slug)
