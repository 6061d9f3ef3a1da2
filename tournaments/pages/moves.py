"""Steps through a refereed game, as onlookers saw it."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tournaments.board.seats import participant_with
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Event


@require_safe
def event_moves(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Event.objects.visible_to(request.user), slug=slug)
    return _step(request, event, event.get_absolute_url())


@require_safe
def seat_moves(request: HttpRequest, key: str) -> HttpResponse:
    """For the players of a private event too."""
    if (person := participant_with(key)) is None:
        raise Http404
    return _step(request, person.event, person.get_absolute_url())


def _step(request: HttpRequest, event: Event, back: str) -> HttpResponse:
    play = get_object_or_404(event.plays)
    page = Paginator(play.moves.defer("action"), 1).get_page(request.GET.get("step"))
    context = {"event": event, "page": page, "move": page[0], "host": HOSTS[play.game], "back": back}
    return render(request, "pages/moves.html", context)
