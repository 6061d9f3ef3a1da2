"""Calendar feeds, for whoever may see the event or league."""

from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from tournaments.exchange.calendars import calendar_of
from tournaments.models import FormerEntry
from tournaments.pages.access import visible_event, visible_league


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


@require_safe
def league_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    content = calendar_of(league.name, ((event, None) for event in league.events))
    return calendar_response(content, f"{slug}.ics")


@require_safe
def player_calendar(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    league = visible_league(request, slug)
    player = get_object_or_404(league.players, pk=id)
    still_in = Q(name_key=F("entrant__name_key")) | Q(name=F("entrant__participants__name"))  # not replaced
    own = player.appearances.filter(still_in)
    entrants = set(own.values_list("entrant", flat=True))
    events = league.events.filter(
        Q(pk__in=own.values("event")) | Q(pk__in=FormerEntry.objects.values("entrant__event"))
    )
    names = {player.name_key, *player.appearances.values_list("name_key", flat=True)}
    content = calendar_of(f"{league.name}: {player.name}", ((event, entrants) for event in events), names)
    return calendar_response(content, f"{slug}-{id}.ics")
