"""Holds off Python's collector of cycles while a file is worked through."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """A long file makes millions of objects that are kept to the end, and each collection visits them all.

    The collector is the whole process's. Whoever turned it off turns it on again, even if others are still
    at work, so that overlapping uploads can't keep it off.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
