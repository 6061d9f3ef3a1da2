"""Who was in each pair or team when a result was entered."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Min

from tournaments.models import Event, FormerLineUp, Participant, ResultLine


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


def last_to_play(event: Event) -> dict[int, Sequence[str]]:
    """Return who played each team's last match, where its members have changed since."""
    former = list(FormerLineUp.objects.filter(entrant__event=event).order_by("-until"))
    lines = ResultLine.objects.filter(entrant__in={one.entrant_id for one in former})
    entered = lines.values_list("entrant", "result__match").annotate(at=Min("result__created_at"))
    latest = {entrant: at for entrant, _match, at in entered.order_by("at")}
    return {
        one.entrant_id: one.members
        for one in former
        if one.entrant_id in latest and latest[one.entrant_id] <= one.until
    }
