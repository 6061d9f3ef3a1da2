import json
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.board.forecasts import forecast_document
from tournaments.management.base import ReadingCommand, event_with
from tournaments.management.forecast_text import forecast_as_text
from tournaments.services.jobs.forecasts import make_forecast


class Command(ReadingCommand):
    help = _("Simulate the rest of an event, and print each entrant's chance to advance and to win.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--runs", type=int, metavar="N", help=_("By default, as many as a worker makes."))
        parser.add_argument("--seed", metavar="S", help=_("The same seed gives the same chances."))
        parser.add_argument("--json", action="store_true", help=_("Print the forecast as JSON."))

    def handle(self, *, slug: str, runs: int | None, seed: str | None, **options: Any) -> str:
        event = event_with(slug)
        forecast = forecast_document(event, make_forecast(event.pk, runs, seed))
        return (
            json.dumps(forecast, ensure_ascii=False) if options["json"] else forecast_as_text(event, forecast)
        )
