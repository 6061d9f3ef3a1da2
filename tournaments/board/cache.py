"""Each event's board is built once per version, when somebody asks for it."""

import gzip
import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from uuid import UUID

from cachetools import LRUCache
from django.conf import settings
from django.utils import translation
from pydantic_core import from_json, to_json

from tournaments.board.document import build_board
from tournaments.board.shapes import Board
from tournaments.models import Event
from tournaments.store.queries import event_with
from tournaments.store.snapshot import snapshot

_MAX_BYTES = 64 * 2**20  # and their gzipped copies, about a tenth as much again


@dataclass(slots=True, weakref_slot=True)
class BuiltBoard:
    body: bytes
    etag: str  # a hash of the bytes, since versions repeat after a restore
    built_from: tuple[int, datetime]
    _gzipped: bytes = b""

    def is_of(self, event: Event) -> bool:
        return self.built_from == (event.version, event.changed_at)

    @property
    def is_gzipped(self) -> bool:
        return bool(self._gzipped)

    def gzipped(self) -> bytes:
        self._gzipped = self._gzipped or gzip.compress(self.body, compresslevel=5, mtime=0)
        return self._gzipped

    def document(self) -> Board:
        board: Board = from_json(self.body, cache_strings="keys")
        return board


_boards: LRUCache[UUID, BuiltBoard] = LRUCache(_MAX_BYTES, getsizeof=lambda board: len(board.body))
_boards_lock = threading.Lock()
# Readers of one event wait for one build. A fixed set of locks needs no cleaning up.
_build_locks = [threading.Lock() for _ in range(32)]


def board_of(event: Event) -> BuiltBoard:
    """The board at the event's version as the caller read it, or at a later one."""
    if board := cached_board(event):
        return board
    with _build_locks[event.pk % len(_build_locks)], snapshot():
        event = event_with(event.pk)
        return cached_board(event) or _build(event)


def cached_board(event: Event) -> BuiltBoard | None:
    with _boards_lock:
        board = _boards.get(event.uuid)
    return board if board and board.is_of(event) else None


def _build(event: Event) -> BuiltBoard:
    board = built_with(event, partial(build_board, event))
    with _boards_lock:
        _boards[event.uuid] = board
    return board


def built_with(event: Event, build: Callable[[], Board]) -> BuiltBoard:
    with translation.override(settings.LANGUAGE_CODE):  # one board serves every reader
        document = build()
    body = to_json(document)  # several times as quick as the standard library
    return BuiltBoard(body, f'"{hashlib.sha256(body).hexdigest()[:32]}"', (event.version, event.changed_at))
