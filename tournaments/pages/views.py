from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.board.cache import board_of
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event, League, Match
from tournaments.pages.access import visible_event
from tournaments.pages.forecast import forecast_section
from tournaments.pages.sections import sections_of

_EVENTS_PER_PAGE = 30


@require_safe
def event_list(request: HttpRequest) -> HttpResponse:
    simulated = Match.objects.filter(event=OuterRef("pk"), result__simulated=True)
    events = Event.objects.visible_to(request.user).annotate(simulated=Exists(simulated))
    page = Paginator(events, _EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    leagues = League.objects.visible_to(request.user)[:_EVENTS_PER_PAGE] if page.number == 1 else ()
    return render(request, "pages/event_list.html", {"page": page, "leagues": leagues})


@require_safe
def event_page(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)
    board = board_of(event).document()
    context: dict[str, object] = {
        "event": event,
        "board": board,
        "champions": [row["name"] for row in board["placings"] if row["rank"] == 1],
        "disqualified": {entrant["id"] for entrant in board["entrants"] if entrant["disqualified"]},
        "sections": sections_of(board, request.GET.get("page")),
        "forecast": forecast_section(event),
        "is_organiser": Event.objects.run_by(request.user).filter(pk=event.pk).exists(),
    }
    host = context["host"] = host_of(event)
    return render(request, f"{host.templates}/event.html" if host else "pages/event.html", context)
