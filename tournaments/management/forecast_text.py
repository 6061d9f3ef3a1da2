"""A forecast as text."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.board.forecasts import EventForecast, advance_title, chance_as_text
from tournaments.models import Event


def forecast_as_text(event: Event, forecast: EventForecast) -> str:
    """Names come last, so that the columns line up whatever their script."""
    advance, win = advance_title(forecast), _("Win the event")

    def line(advancing: str, winning: str, name: str) -> str:
        cells = [advancing.rjust(len(advance))] if advance else []
        return "  ".join([*cells, winning.rjust(len(win)), name])

    runs = ngettext("%d run", "%d runs", forecast["runs"]) % forecast["runs"]
    rows = (
        line(
            chance_as_text(row["advance"], row["certainty"]),
            chance_as_text(row["win"], row["win_certainty"]),
            row["name"],
        )
        for row in forecast["entrants"]
    )
    return "\n".join([f"{event.name} ({event.slug}): {runs}", "", line(advance, win, _("Name")), *rows])
