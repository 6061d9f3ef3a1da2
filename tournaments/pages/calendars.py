"""Calendar feeds, for whoever may see the event."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from tournaments.exchange.calendars import calendar_of
from tournaments.pages.access import visible_event


def calendar_response(content: bytes, filename: str) -> HttpResponse:
    """The filename is used as given, so it should end in .ics."""
    headers = {
        "Content-Disposition": content_disposition_header(as_attachment=False, filename=filename) or "",
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers=headers)


@require_safe
def event_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)
    return calendar_response(calendar_of(event.name, [(event, None)]), f"{slug}.ics")


@require_safe
def entrant_calendar(request: HttpRequest, slug: str, entrant_id: int) -> HttpResponse:
    event = visible_event(request, slug)
    entrant = get_object_or_404(event.entrants, pk=entrant_id)
    content = calendar_of(f"{event.name}: {entrant.name}", [(event, [entrant.pk])])
    return calendar_response(content, f"{slug}-{entrant.number}.ics")
