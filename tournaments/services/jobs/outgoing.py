"""Works through outboxes: stored things that are to be sent to other servers, such as webhooks' deliveries.

An outbox has lines, as a webhook is one. Each line that is due gets a thread of its own, so that waiting for
one server holds up no other. `tasks.OUTBOXES` lists the outboxes.
"""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum

from django.db import DEFAULT_DB_ALIAS, Error, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

MOST_AT_ONCE = 500  # lines of one outbox, in one process

logger = logging.getLogger(__name__)


class Outbox:
    """`due` returns the lines that have something to send, the most urgent first. `send` works through one.

    Several workers may be given the same line, so `send` must claim what it sends, in the database.
    """

    def __init__(self, due: Callable[[], Iterable[int]], send: Callable[[int], object]) -> None:
        self._due, self._send = due, send
        self._in_hand: set[int] = set()

    def waiting(self) -> list[int]:
        """Return the lines that are due, and that this process has no thread for but could start one."""
        lines = [line for line in self._due() if line not in self._in_hand]
        return lines[: MOST_AT_ONCE - len(self._in_hand)]

    def start_sending(self) -> None:
        """Return at once. The threads end with the process, and what they had claimed comes due again."""
        for line in self.waiting():
            thread = threading.Thread(target=self._work, args=(line,), name="outgoing", daemon=True)
            self._in_hand.add(line)
            try:
                thread.start()
            except RuntimeError:  # the system allows no more threads
                self._in_hand.discard(line)
                raise

    def _work(self, line: int) -> None:
        try:
            self._send(line)
        except Error as error:
            logger.warning("Sending will wait for the database: %s", error)
        except Exception:
            logger.exception("Sending failed, and will be tried again")
        finally:
            self._in_hand.discard(line)
            connection.close()


class Record(IntEnum):
    """How a line's server has been doing. The better go first to the database."""

    ANSWERING = 0
    UNKNOWN = 1
    FAILING = 2


# A line passes its own gate and those of all better records, so only one of the worse is ever in their way.
_gates = [threading.RLock() for _record in Record]
_at_the_gates: list[Record] = []
_handed_on: list[BaseDatabaseWrapper] = []


@contextmanager
def using_database(record: Record = Record.ANSWERING) -> Iterator[None]:
    """Let one line at a time use the database, and keep no connection while it waits for its server.

    Hundreds of lines then can't use up PostgreSQL's connections, or queue ahead of a desk for SQLite's lock.
    """
    with ExitStack() as passed:
        _at_the_gates.append(record)
        for gate in _gates[record::-1]:
            passed.enter_context(gate)
        _at_the_gates.remove(record)
        if not connection.in_atomic_block:
            passed.enter_context(_shared_connection())
        yield


@contextmanager
def _shared_connection() -> Iterator[None]:
    """Hand it on while others wait, since opening one costs more than a line's queries."""
    own = connections[DEFAULT_DB_ALIAS]
    shared = _handed_on.pop() if _handed_on else connections.create_connection(DEFAULT_DB_ALIAS)
    shared.inc_thread_sharing()
    connections[DEFAULT_DB_ALIAS] = shared
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = own
        if _at_the_gates and not shared.errors_occurred:
            _handed_on.append(shared)
        else:
            shared.close()
