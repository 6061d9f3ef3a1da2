"""Interrupts work that has run too long. A signal would not do: it reaches only the main thread."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connection, connections


class TookTooLong(Exception):
    pass


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `TookTooLong` at the block's next line of Python. Use it outside any transaction."""
    thread, leaving = ctypes.c_ulong(threading.get_ident()), threading.Lock()

    def interrupt() -> None:
        with leaving:
            if not timer.finished.is_set():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TookTooLong))

    timer = threading.Timer(seconds, interrupt)
    timer.daemon = True
    try:
        timer.start()
        yield
    except TookTooLong:
        # It may have been halfway through a query, or through Django's own count of transactions.
        connection.close()
        del connections[DEFAULT_DB_ALIAS]
        raise
    finally:
        with leaving:
            timer.cancel()
