import threading
from queue import Queue

import pytest
from django.db import connections

from tests.support.installation import eventually
from tournaments import tasks
from tournaments.management import worker
from tournaments.services.jobs import dispatch, outgoing
from tournaments.services.jobs.outgoing import Outbox, Record, using_database


@pytest.fixture
def hanging():
    """An outbox whose three lines are always due and never finish, and the lines that it has begun."""
    begun, over = Queue(), threading.Event()
    yield Outbox(lambda: [1, 2, 3], lambda line: (begun.put(line), over.wait())), begun
    over.set()


def test_lines_that_hang_hold_up_no_other_and_none_is_begun_twice(hanging):
    outbox, begun = hanging
    outbox.start_sending()
    assert sorted(begun.get(timeout=30) for _ in range(3)) == [1, 2, 3]
    assert outbox.waiting() == []


def test_past_the_limit_the_most_urgent_lines_go_first(hanging, monkeypatch):
    monkeypatch.setattr(outgoing, "MOST_AT_ONCE", 2)
    outbox, _begun = hanging
    assert outbox.waiting() == [1, 2]
    outbox.start_sending()
    assert outbox.waiting() == []


def test_the_sweep_asks_on_the_outgoing_queue_until_the_lines_are_in_hand(db, hanging, monkeypatch):
    queues, app = [], dispatch.current_app
    monkeypatch.setattr(
        app,
        "send_task",
        lambda name, **_options: queues.append(app.amqp.router.route({}, name)["queue"].name),
    )
    for module in (worker, tasks):
        monkeypatch.setattr(module, "OUTBOXES", [hanging[0]])
    worker.supply_queues()
    tasks.send_out()
    worker.supply_queues()
    assert queues == ["cupboard-outgoing"]


def test_a_line_that_answers_passes_a_queue_of_failing_ones_and_they_share_a_connection():
    turns = []

    def use(record):
        with using_database(record):
            turns.append((record, connections["default"]))

    failing = [threading.Thread(target=use, args=[Record.FAILING]) for _ in range(3)]
    with outgoing._gates[Record.FAILING]:
        for thread in failing:
            thread.start()
        eventually(lambda: len(outgoing._at_the_gates) == len(failing))
        use(Record.ANSWERING)
    for thread in failing:
        thread.join()
    assert [record for record, _connection in turns] == [Record.ANSWERING, *[Record.FAILING] * 3]
    assert (len({id(shared) for _record, shared in turns}), outgoing._handed_on) == (1, [])
