"""Which events have a forecast, and the document that shows one. It is kept apart from the board."""

from collections.abc import Sequence
from typing import Any, Literal, cast

from django.db.models import QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from common.errors import Conflict
from tournaments.engine.event import LiveStage
from tournaments.engine.forecast.position import Hurdle
from tournaments.hosts.catalogue import HOSTS, game_in
from tournaments.models import Entrant, Event, Forecast
from tournaments.store.compiled import Compiled, Given

_FINEST_CHANCE = 0.001
_CERTAINTIES = {True: "through", False: "out", None: None}


class EntrantForecast(TypedDict):
    id: int
    name: str
    win: float
    advance: float
    certainty: Literal["through", "out"] | None
    win_certainty: Literal["won", "out"] | None


class EventForecast(TypedDict):
    runs: int
    version: int | None
    current: bool
    made_at: str | None
    advance_means: (
        Literal["reach-knockout", "reach-deciding-stage", "win-again", "top-group", "top-table"] | None
    )
    entrants: list[EntrantForecast]


class NoForecast(Conflict):
    code = "no_forecast"


def why_no_forecast(event: Event, stages: Sequence[LiveStage]) -> str:
    """Empty if it has one."""
    if event.format in HOSTS:
        return _("This event has no forecast: ratings can't say how this game will go.")
    if not stages:
        return _("This event has no forecast: it hasn't started.")
    if any(stage.rules.table for stage in stages) and game_in(event.format, event.options):
        return _("This event has no forecast: its tables count a game's scores, which ratings can't predict.")
    return ""


def wants_forecast(event: Event) -> bool:
    """Whether its page shows one, if it can have one. Only then is one made after every change."""
    if event.show_forecast == Event.ShowForecast.IF_RATED:
        return has_ratings(event)
    return event.show_forecast == Event.ShowForecast.ALWAYS


def has_ratings(event: Event) -> bool:
    return bool(_first_rated(event.pk))


@Compiled
def _first_rated(event: Given) -> QuerySet[Entrant, Any]:
    return Entrant.objects.filter(event=event).exclude(rating=None).order_by().values_list("id")[:1]


def check_has_forecast(event: Event) -> None:
    if reason := why_no_forecast(event, [row.live for row in event.stages.all()]):
        raise NoForecast(reason)


def stored_forecast(event: Event) -> EventForecast:
    """Until a worker has made the first, it has no runs and no entrants."""
    check_has_forecast(event)
    if event.show_forecast == Event.ShowForecast.NEVER:
        raise NoForecast(_("This event has no forecast: its organiser has switched it off."))
    if forecast := Forecast.objects.filter(event=event).first():
        return forecast_document(event, forecast)
    return {
        "runs": 0,
        "version": None,
        "current": False,
        "made_at": None,
        "advance_means": None,
        "entrants": [],
    }


def forecast_document(event: Event, forecast: Forecast) -> EventForecast:
    """The likeliest winner is first, and equals are in seed order."""
    entrants: list[EntrantForecast] = [
        {
            "id": pk,
            "name": name,
            "win": chances["win"],
            "advance": chances["advance"],
            "certainty": cast(Any, _CERTAINTIES[chances["will_advance"]]),
            "win_certainty": cast(Any, "won" if chances["will_win"] else _CERTAINTIES[chances["will_win"]]),
        }
        for pk, name in event.entrants.values_list("id", "name")
        if (chances := forecast.chances.get(str(pk)))
    ]
    entrants.sort(key=lambda row: (-row["win"], row["win_certainty"] == "out", -row["advance"]))
    return {
        "runs": forecast.runs,
        "version": forecast.event_version,
        "current": forecast.event_version >= event.version,
        "made_at": forecast.made_at.isoformat(),
        "advance_means": cast(Any, forecast.hurdle),
        "entrants": entrants,
    }


def advance_title(forecast: EventForecast) -> str:
    """Empty where to advance is to win, so that one column says it all."""
    titles: dict[str | None, str] = {
        Hurdle.REACH_KNOCKOUT: _("Reach the knockout"),
        Hurdle.REACH_DECIDING_STAGE: _("Reach the deciding stage"),
        Hurdle.WIN_AGAIN: _("Win another match"),
        Hurdle.TOP_GROUP: _("Win the group"),
    }
    return titles.get(forecast["advance_means"], "")


def chance_as_text(chance: float, certainty: str | None) -> str:
    """Runs never prove anything, so without a proof it is never 0% or 100%."""
    if certainty:
        return {"through": _("Through"), "won": _("Champion"), "out": _("Out")}[certainty]
    shown = min(max(chance, _FINEST_CHANCE), 1 - _FINEST_CHANCE)
    sign = "<" if chance < shown else ">" if chance > shown else ""
    return sign + _("%s%%") % number_format(f"{100 * shown:.1f}")
