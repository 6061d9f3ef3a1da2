import signal
import sqlite3
from contextlib import closing
from subprocess import PIPE, Popen

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tournaments.models import User


@pytest.mark.django_db
def test_a_database_from_a_later_release_is_left_alone():
    MigrationRecorder(connection).record_applied("tournaments", "9999_yet_to_be_written")
    with pytest.raises(CommandError, match="later release"):
        call_command("token", "newcomer")
    assert not User.objects.exists()


@pytest.mark.processes
def test_migrate_refuses_a_later_releases_database_and_a_damaged_one(empty_installation):
    installation, file = empty_installation, empty_installation.folder / "home" / "cupboard.sqlite3"
    installation.env["DATABASE_URL"] = ""
    installation.output("migrate")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE django_migrations SET name = '9999_later' WHERE app = 'tournaments'")
    later = installation.run("migrate")
    file.write_bytes(b"not a database" * 100)
    damaged = installation.run("migrate")
    assert (later.returncode, damaged.returncode) == (1, 1)
    assert later.stderr.startswith("cupboard migrate: The database is from a later release")
    assert damaged.stderr.startswith("cupboard migrate: The database can't be used")


@pytest.mark.processes
def test_migrations_that_start_together_take_turns(empty_installation):
    started = [empty_installation.start("migrate") for _ in range(3)]
    assert [process.wait(120) for process, _log in started] == [0, 0, 0]
    assert sum("Applying tournaments.0001" in log.read_text() for _process, log in started) == 1


@pytest.mark.processes
@pytest.mark.parametrize(
    ("command", "status", "says"),
    [
        ("createsuperuser --no-input --username ann --email ann@example.org", 0, "created successfully"),
        ("changepassword ann", 1, "cupboard changepassword: user 'ann' does not exist"),
        ("axes_reset_username ann", 0, "No attempts found"),
    ],
)
def test_the_account_commands_set_up_a_new_installation(empty_installation, command, status, says):
    done = empty_installation.run(*command.split())
    assert (done.returncode, says in done.stdout + done.stderr) == (status, True), done.stderr


@pytest.mark.processes
@pytest.mark.parametrize(("interrupted", "status"), [(False, 1), (True, 130)])
def test_leaving_a_question_unanswered_gives_no_traceback(empty_installation, interrupted, status):
    empty_installation.output("token", "ann")
    with Popen(
        [empty_installation.program, "changepassword", "ann"],
        env=empty_installation.env,
        stdin=PIPE,
        stderr=PIPE,
        start_new_session=True,  # with no terminal, it asks on standard error
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as asking:
        printed = b""
        while not printed.endswith(b"Password: ") and (more := asking.stderr.read1()):
            printed += more
        if interrupted:
            asking.send_signal(signal.SIGINT)
        _, printed = asking.communicate(timeout=60)
    assert (asking.returncode, b"Traceback" in printed) == (status, False)
