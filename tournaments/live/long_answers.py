"""Bounds the answers that clients have yet to take, in time and in bytes."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

PIECE = 128 * 1024
_MOST_BYTES = 128 * 2**20
_SECONDS_TO_TAKE_AN_ANSWER = 120


@dataclass
class _Answer:
    body: bytes
    deadlines: set[asyncio.Timeout] = field(default_factory=set)  # one for each client that is taking it


class _Unsent(LRUCache[bytes, _Answer]):
    """By the bytes, so that a board counts once however many are reading it."""

    def popitem(self) -> tuple[bytes, _Answer]:
        key, stillest = super().popitem()
        for deadline in stillest.deadlines:
            if not deadline.expired():
                deadline.reschedule(0)
        return key, stillest


# A huge export counts as half, or the next answer of any size would push it out.
_unsent = _Unsent(_MOST_BYTES, getsizeof=lambda answer: min(len(answer.body), _MOST_BYTES // 2))


def one_copy_of(body: bytes) -> bytes:
    """The copy that others are already taking, if there is one, so that this one can be freed."""
    return answer.body if len(body) > PIECE and (answer := _unsent.get(body)) else body


@asynccontextmanager
async def in_pieces(body: bytes) -> AsyncIterator[Iterator[tuple[bytes, bool]]]:
    """Each piece, and whether more follow. The block is cut short if its client has to be let go."""
    answer = _unsent.setdefault(body, _Answer(body))
    with suppress(TimeoutError):  # the server closes a connection whose answer is left unfinished
        async with asyncio.timeout(_SECONDS_TO_TAKE_AN_ANSWER) as deadline:
            answer.deadlines.add(deadline)
            try:
                yield _pieces(answer.body)
            finally:
                answer.deadlines.remove(deadline)
                if not answer.deadlines and _unsent.get(answer.body) is answer:
                    del _unsent[answer.body]


def _pieces(body: bytes) -> Iterator[tuple[bytes, bool]]:
    for end in range(PIECE, len(body) + PIECE, PIECE):
        _unsent.get(body)  # which keeps it among the recently read
        yield body[end - PIECE : end], end < len(body)
