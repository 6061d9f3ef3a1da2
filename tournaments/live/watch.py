"""Notices changes to events, whichever process made them.

One thread asks the database four times a second. A write in this process, or a nudge through Redis from
another, only makes it ask sooner, so no change is missed while Redis is away.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import redis
from django.conf import settings
from django.db import connection

from tournaments.live.right_of_way import desk

_LOOK_EVERY_SECONDS = 0.25
_SHORTEST_PAUSE = 0.02
_CHANNEL = "cupboard.changes"

logger = logging.getLogger(__name__)


class _Watch:
    def __init__(self) -> None:
        self._stamps = [0] * 4096  # a fixed set needs no cleaning up, and sharing one costs only a query
        self._changes = self._changes_to_all = 0
        self._lookers: list[Callable[[], float | None]] = []
        self._look_now, self._tell_others = threading.Event(), threading.Event()
        self._lock = threading.Lock()
        self._threads: set[str] = set()

    def stamp(self, slug: str) -> int:
        """Rises whenever the event is known to have changed. With no slug, whenever any has."""
        return self._changes_to_all + (
            self._stamps[hash(slug) % len(self._stamps)] if slug else self._changes
        )

    def outdate(self, slug: str = "") -> None:
        """With no slug, every event: a league's key opens many."""
        with self._lock:
            self._stamps[hash(slug) % len(self._stamps)] += 1
            self._changes += 1
            self._changes_to_all += not slug

    def written(self, slug: str = "") -> None:
        """After the commit, and before the write is answered."""
        self.outdate(slug)
        self._look_now.set()
        if settings.REDIS_URL:
            self._run(self._send_nudges)
            self._tell_others.set()

    def keep_calling(self, look: Callable[[], float | None]) -> None:
        """It returns the seconds to leave before the next look, or None if it has nothing to watch."""
        if look not in self._lookers:
            self._lookers.append(look)
            self._run(self._keep_looking)
            if settings.REDIS_URL:
                self._run(self._hear_nudges)

    def _run(self, work: Callable[[], None]) -> None:
        with self._lock:
            if work.__name__ not in self._threads:
                self._threads.add(work.__name__)
                threading.Thread(target=work, name=work.__name__, daemon=True).start()

    def _keep_looking(self) -> None:
        was_failing = False
        while True:
            desk.let_pass()
            self._look_now.clear()
            pause = _SHORTEST_PAUSE
            try:
                asked = [seconds for look in self._lookers if (seconds := look()) is not None]
                pause, was_failing = max([pause, *asked]), False
                if not asked:
                    connection.close()
            except Exception as error:  # without this thread, every stream would fall silent
                if not was_failing:
                    logger.warning("Changes can't be looked for: %r", error)
                was_failing = True
                connection.close()
            time.sleep(pause)
            self._look_now.wait(_LOOK_EVERY_SECONDS - pause)

    def _send_nudges(self) -> None:
        broker = _broker()
        while self._tell_others.wait():
            self._tell_others.clear()
            with suppress(redis.RedisError):
                broker.publish(_CHANNEL, "")
            time.sleep(_SHORTEST_PAUSE)

    def _hear_nudges(self) -> None:
        while True:
            with suppress(redis.RedisError), _broker().pubsub() as nudges:
                nudges.subscribe(_CHANNEL)
                while True:
                    if nudges.get_message(timeout=30):
                        self._look_now.set()
            time.sleep(1)


def _broker() -> Any:
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=5, health_check_interval=30
    )


watch = _Watch()
