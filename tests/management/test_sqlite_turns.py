"""Writers to one SQLite file take turns, in the order that they came."""

import threading
from contextlib import contextmanager

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler
from filelock import FileLock, Timeout

from config.services import database_at
from config.sqlite3.turns import turns_at


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    @contextmanager
    def connected(timeout=20):
        settings = database_at("", tmp_path)
        settings["OPTIONS"]["timeout"] = timeout
        database = ConnectionHandler({"default": settings})["default"]
        try:
            yield database
        finally:
            database.close()

    with django_db_blocker.unblock():
        with connected() as database:
            run(database, "CREATE TABLE arrivals (number INTEGER UNIQUE)")
        yield connected


def run(database, sql):
    with database.cursor() as cursor:
        return cursor.execute(sql).fetchall()


def is_taken(tmp_path):
    """As another process would find it."""
    try:
        with FileLock(tmp_path / "cupboard.sqlite3-writer", timeout=0):
            return False
    except Timeout:
        return True


def test_writers_are_served_in_the_order_that_they_came(connect, tmp_path):
    def write(number):
        with connect() as database:
            run(database, f"INSERT INTO arrivals VALUES ({number})")

    queue, writers = turns_at(str(tmp_path / "cupboard.sqlite3"))._queue, []
    with connect() as first:
        run(first, "BEGIN IMMEDIATE")
        for number in range(12):
            writers.append(threading.Thread(target=write, args=[number]))
            writers[-1].start()
            while len(queue) != len(writers) + 1:
                assert writers[-1].is_alive()  # it gives up after its own timeout
                writers[-1].join(0.001)
        first.commit()
        run(first, "INSERT INTO arrivals VALUES (12)")  # whoever has just written goes to the back
        assert run(first, "SELECT number FROM arrivals ORDER BY rowid") == [(n,) for n in range(13)]
    for writer in writers:
        writer.join()


def test_the_turn_lasts_until_the_commit_and_its_checkpoint_are_over(connect, tmp_path):
    with connect() as database:
        with database.cursor() as cursor:
            cursor.execute("INSERT INTO arrivals VALUES (1), (2) RETURNING number")
            assert is_taken(tmp_path)
        assert not is_taken(tmp_path)

        at_the_commit = []
        run(database, "BEGIN IMMEDIATE")
        database.connection.set_trace_callback(lambda sql: at_the_commit.append((sql, is_taken(tmp_path))))
        database.commit()
        assert (at_the_commit, is_taken(tmp_path)) == ([("COMMIT", True)], False)


def test_a_fault_a_rollback_or_closing_ends_the_turn_and_reading_takes_none(connect, tmp_path):
    with connect() as database:
        with pytest.raises(IntegrityError):
            run(database, "INSERT INTO arrivals VALUES (1), (1)")
        assert not is_taken(tmp_path)
        run(database, "BEGIN DEFERRED")
        run(database, "SELECT * FROM arrivals")
        assert not is_taken(tmp_path)
        run(database, "DELETE FROM arrivals")
        database.rollback()
        assert not is_taken(tmp_path)
        run(database, "BEGIN IMMEDIATE")
    assert not is_taken(tmp_path)


def test_a_writer_that_waits_too_long_for_another_process_is_told_so_and_can_try_again(connect, tmp_path):
    with connect(timeout=0.05) as database:
        with FileLock(tmp_path / "cupboard.sqlite3-writer"), pytest.raises(OperationalError, match="locked"):
            run(database, "INSERT INTO arrivals VALUES (1)")
        assert run(database, "INSERT INTO arrivals VALUES (2) RETURNING number") == [(2,)]
