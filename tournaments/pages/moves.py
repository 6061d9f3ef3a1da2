"""Steps through a refereed game, as onlookers saw it."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from tournaments.board.seats import participant_with
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event, Play
from tournaments.pages.access import visible_event


@require_safe
@cache_control(private=True, no_cache=True)
def event_moves(request: HttpRequest, slug: str, match: int | None = None) -> HttpResponse:
    event = visible_event(request, slug)
    return _step(request, event, match, event.get_absolute_url())


@require_safe
@never_cache
def seat_moves(request: HttpRequest, key: str, match: int | None = None) -> HttpResponse:
    """For the players of a private event too."""
    if (person := participant_with(key)) is None:
        raise Http404
    return _step(request, person.event, match, person.get_absolute_url())


def _step(request: HttpRequest, event: Event, match: int | None, back: str) -> HttpResponse:
    """`match` is its number, or None for a game of the whole event."""
    play = get_object_or_404(event.plays.exclude(status=Play.Status.RETIRED), match__number=match)
    page = Paginator(play.moves.defer("action"), 1).get_page(request.GET.get("step"))
    context = {
        "event": event,
        "page": page,
        "move": page[0],
        "host": host_of(event),
        "back": back,
        "match": play.match,
    }
    return render(request, "pages/moves.html", context)
