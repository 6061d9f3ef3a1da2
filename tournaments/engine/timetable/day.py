"""What an organiser says about the day, and its bounds."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.limits import MAX_ENTRANTS

MAX_TABLES = MAX_ENTRANTS
MAX_MINUTES = 24 * 60


@dataclass(frozen=True, slots=True)
class Day:
    tables: int
    starts_at: datetime
    match_minutes: int
    rest_minutes: int = 0

    @property
    def length(self) -> timedelta:
        return timedelta(minutes=self.match_minutes)

    @property
    def rest(self) -> timedelta:
        return timedelta(minutes=self.rest_minutes)

    def check(self) -> None:
        check_within("tables", self.tables, 1, MAX_TABLES)
        check_within("match_minutes", self.match_minutes, 1, MAX_MINUTES)
        check_within("rest_minutes", self.rest_minutes, 0, MAX_MINUTES)


def check_within(field: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise BadInput(
            {field: _("Give a number from %(least)d to %(most)d.") % {"least": least, "most": most}}
        )
