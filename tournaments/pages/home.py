"""The home page: the events that are running, coming and finished, and the leagues."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Case, F, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.board.listing import ListedEvent, events_fitting, ids_fitting, read_listed, with_moment
from tournaments.board.subjects import find_home
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.names import tidy_text
from tournaments.live.shared import shared
from tournaments.models import Event, League

_EACH_ON_A_PAGE = 12
_LATE_START = timedelta(hours=12)  # a draft whose date is longer ago was most likely given up


class Shelf(NamedTuple):
    name: str  # its anchor, and the parameter that turns its pages
    title: str
    page: Page[int]
    rows: list[ListedEvent]


@shared(find_home, "q|running|coming|finished|leagues", knows_organisers=True)
@require_safe
@cache_control(private=True, no_cache=True)
def home_page(request: HttpRequest) -> HttpResponse:
    search = tidy_text(request.GET.get("q", "")[:MAX_NAME_LENGTH])

    def page_of(name: str, ids: Any) -> Page[int]:
        return Paginator(ids, _EACH_ON_A_PAGE).get_page(request.GET.get(name))

    events, leagues = Event.objects.listed_for(request.user), League.objects.listed_for(request.user)
    shelves = []
    for name, title, ordered in _shelves(with_moment(events)):
        page = page_of(name, events_fitting(ordered, search))
        if rows := read_listed(events, list(page)):
            shelves.append(Shelf(name, title, page, rows))
    league_page = page_of("leagues", ids_fitting(leagues, search, "name", "location"))
    context = {
        "search": search,
        "shelves": shelves,
        "league_page": league_page,
        "leagues": leagues.filter(pk__in=list(league_page)),
    }
    return render(request, "pages/home.html", context)


def _shelves(events: QuerySet[Any]) -> list[tuple[str, str, QuerySet[Any]]]:
    """Drafts come soonest first, then those with no date or a missed one. The rest come latest first."""
    ahead = Case(When(moment__gte=timezone.now() - _LATE_START, then="moment"))
    coming = events.order_by(ahead.asc(nulls_last=True), F("moment").desc(nulls_first=True), "-id")
    latest = events.order_by("-moment", "-id")
    return [
        ("running", _("Running"), latest.filter(status=Event.Status.RUNNING)),
        ("coming", _("Coming up"), coming.filter(status=Event.Status.DRAFT)),
        ("finished", _("Finished"), latest.filter(status=Event.Status.FINISHED)),
    ]
