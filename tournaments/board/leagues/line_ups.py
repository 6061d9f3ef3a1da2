"""Who was in each pair or team when a result was entered."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from tournaments.models import Event, FormerLineUp, Participant


class LineUps:
    def __init__(self, events: Sequence[Event]) -> None:
        self._now: dict[int | None, list[str]] = defaultdict(list)
        self._former: dict[int, list[FormerLineUp]] = defaultdict(list)
        members = Participant.objects.filter(event__in=events, entrant__has_members=True)
        for entrant, name in members.values_list("entrant", "name"):
            self._now[entrant].append(name)
        for line_up in FormerLineUp.objects.filter(entrant__event__in=events):
            self._former[line_up.entrant_id].append(line_up)

    def of(self, entrant: int, entered_at: datetime) -> Sequence[str]:
        """Return no names for one that played under its own."""
        former = (one.members for one in self._former.get(entrant, ()) if entered_at <= one.until)
        return next(former, self._now.get(entrant, ()))
