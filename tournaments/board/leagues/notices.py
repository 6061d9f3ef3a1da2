"""The notices that a league's page and display show for its events."""

from tournaments.models import Event, League

_MOST_SHOWN = 3


def league_notices(league: League) -> list[str]:
    """Return the newest of its unfinished events. Each names its event, unless they all say the same."""
    events = league.events.exclude(notice="").exclude(status=Event.Status.FINISHED)
    posted = list(events.order_by("-notice_posted_at").values_list("name", "notice")[:_MOST_SHOWN])
    if len(posted) > 1 and len({text for _name, text in posted}) == 1:
        return [posted[0][1]]
    return [f"{name}: {text}" for name, text in posted]
