"""Turns the time on a hall's clock into a moment."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from common.errors import BadInput
from common.text import gettext as _

FIRST_YEAR, LAST_YEAR = 1800, 2999


def moment_of(local: datetime, zone: str, field: str) -> datetime:
    """In UTC. A time with an offset is taken as it is, and one without is in the zone.

    A time that the clocks skip is refused. One that they show twice means the first, before they go back.
    """
    if not FIRST_YEAR <= local.year <= LAST_YEAR:
        message = _("Give a time in the years %(first)d to %(last)d.")
        raise BadInput({field: message % {"first": FIRST_YEAR, "last": LAST_YEAR}})
    if local.tzinfo:
        return local.astimezone(UTC)
    moment = local.replace(tzinfo=ZoneInfo(zone), fold=0).astimezone(UTC)
    if moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) != local:
        message = _(
            "There is no %(time)s on %(day)s in %(zone)s: the clocks go forward. Choose another time."
        )
        raise BadInput({field: message % {"time": f"{local:%H:%M}", "day": local.date(), "zone": zone}})
    return moment
