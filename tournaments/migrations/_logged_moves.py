"""Finds the matches that were moved by hand in data from release 0.1.0, where only the history says so.

A released migration uses this, so it never changes.
"""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

ACTIONS = ("timetabled", "scheduled", "moved", "postponed", "called")


def moved_by_hand(
    history: Iterable[tuple[str, str, str]], starts: Mapping[int, datetime | None], zone: str
) -> set[int]:
    """Return the numbers of the matches whose last move still stands.

    `history` has each entry's action, subject and `after`, oldest first. `starts` is by match number.
    """
    moves: dict[int, tuple[int, str]] = {}
    dates_last_set = -1
    for index, (action, subject, after) in enumerate(history):
        named = re.match(r"Match ([0-9]{1,9}),", subject)
        if action == "timetabled":
            moves.clear()
        elif action == "scheduled":
            dates_last_set = index
        elif action == "moved" and named:
            moves[int(named[1])] = index, after
        elif action in ("postponed", "called") and named:
            moves.pop(int(named[1]), None)

    def is_still_at(number: int, after: str) -> bool:
        start = starts[number]
        return start is not None and after.startswith(f"{start.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}")

    # "Dates set" doesn't say of which matches, so a move before it stands only if the time is still its own.
    return {
        number
        for number, (index, after) in moves.items()
        if number in starts and (index > dates_last_set or is_still_at(number, after))
    }
