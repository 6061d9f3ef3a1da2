"""How fast one account, seat or invitation may write. Never one address: a whole hall may share it."""

import math
import time

from django.conf import settings
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from tournaments.models import User
from tournaments.services.errors import TooManyWrites

# One count for each writer, for the minute from their first write. It lives in this process alone.
_writes = FixedWindowRateLimiter(MemoryStorage())


def count_write(writer: User | str) -> None:
    """An account's tokens and sessions share one count. A key must be real, or guesses would fill memory."""
    if not settings.CUPBOARD_WRITES_PER_MINUTE:
        return
    limit = RateLimitItemPerMinute(settings.CUPBOARD_WRITES_PER_MINUTE)
    name = writer if isinstance(writer, str) else f"account {writer.pk}"
    if not _writes.hit(limit, name):
        minute_ends_at = _writes.get_window_stats(limit, name).reset_time
        raise TooManyWrites(max(1, math.ceil(minute_ends_at - time.time())))
