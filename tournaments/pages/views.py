from django.core.paginator import Paginator
from django.db.models import Case, Exists, OuterRef, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.board.cache import board_of
from tournaments.board.order_of_play import OrderOfPlay
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event, League, Match
from tournaments.pages.access import visible_event
from tournaments.pages.forecast import forecast_section
from tournaments.pages.journey import journey_of
from tournaments.pages.paging import NAMES_PER_PAGE, page_of
from tournaments.pages.search import search_board
from tournaments.pages.sections import parted_brackets, round_in_play, sections_of

_EVENTS_PER_PAGE = 30
_OVERDUE_PER_PAGE = 24
_RUNNING_FIRST = Case(
    When(status=Event.Status.RUNNING, then=0), When(status=Event.Status.DRAFT, then=1), default=2
)


@require_safe
@cache_control(private=True, no_cache=True)
def event_list(request: HttpRequest) -> HttpResponse:
    simulated = Match.objects.filter(event=OuterRef("pk"), result__simulated=True)
    events = Event.objects.visible_to(request.user).annotate(simulated=Exists(simulated))
    page = Paginator(events.order_by(_RUNNING_FIRST, "-id"), _EVENTS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    leagues = League.objects.visible_to(request.user)[:_EVENTS_PER_PAGE] if page.number == 1 else ()
    return render(request, "pages/event_list.html", {"page": page, "leagues": leagues})


@require_safe
@cache_control(private=True, no_cache=True)
def event_page(request: HttpRequest, slug: str) -> HttpResponse:
    event, asked = visible_event(request, slug), request.GET.dict()
    board, host = board_of(event).document(), host_of(event)
    order, search = OrderOfPlay(board), search_board(board, asked.get("q", ""))
    followed = search.found["id"] if search.found else None
    journey = journey_of(order, search.found) if search.found else None
    sections = sections_of(order, asked.get("page"), table_page=asked.get("table"), journey=journey)
    context = {
        "event": event,
        "board": board,
        "host": host,
        "league": _league_to_link(request, event),
        "round_in_play": round_in_play(order),
        "overdue": page_of(order.overdue, _OVERDUE_PER_PAGE, asked.get("overdue")),
        "champions": [row["name"] for row in board["placings"] if row["rank"] == 1],
        "disqualified": {entrant["id"] for entrant in board["entrants"] if entrant["disqualified"]},
        "search": search,
        "followed": followed,
        "journey": journey,
        "sections": sections,
        "brackets": parted_brackets(sections, asked),
        "entrants": page_of(
            board["entrants"], NAMES_PER_PAGE, asked.get("entrants"), lambda one: one["id"] == followed
        ),
        "placings": page_of(
            board["placings"], NAMES_PER_PAGE, asked.get("placings"), lambda row: row["entrant"] == followed
        ),
        "forecast": forecast_section(event),
        "is_organiser": Event.objects.run_by(request.user).filter(pk=event.pk).exists(),
    }
    return render(request, f"{host.templates}/event.html" if host else "pages/event.html", context)


def _league_to_link(request: HttpRequest, event: Event) -> League | None:
    """An event's own key doesn't open its league."""
    if event.division_id is None:
        return None
    leagues = League.objects.visible_to(request.user, request.GET.get("key", ""))
    return leagues.filter(seasons__divisions=event.division_id).first()
