"""Steps through a refereed game, as onlookers saw it."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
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
    own = {} if match else {"seats__participant": person}
    return _step(request, person.event, match, person.get_absolute_url(), **own)


def _key_of_pod(event: Event, number: int | None) -> str | None:
    """Return that of the game which this match would be part of, in an event that has pods."""
    found = event.matches.filter(number=number or 0).values_list(
        "round__stage__position", "group__name", "pool"
    )
    for stage, group, pool in found:
        return Play.key_of_pod(stage - 1, pool) if group is None else Play.key_of_pod(stage, group)
    return None


def _step(request: HttpRequest, event: Event, match: int | None, back: str, **which: object) -> HttpResponse:
    """`match` is its number, and stands for its pod's game too. None is the latest whole game."""
    plays = event.plays.exclude(status=Play.Status.RETIRED).filter(**which).order_by("id")
    if (play := plays.filter(Q(match__number=match) | Q(key=_key_of_pod(event, match))).last()) is None:
        raise Http404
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
