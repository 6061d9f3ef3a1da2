"""Plays back a match that Cupboard played."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from tournaments.board.current import CurrentBoard, current_board
from tournaments.board.order_of_play import all_matches
from tournaments.board.seats import participant_with
from tournaments.board.subjects import find_event
from tournaments.live.shared import shared
from tournaments.pages.access import visible_board


@shared(find_event, "key")
@require_safe
@cache_control(private=True, no_cache=True)
def event_replay(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    _subject, current = visible_board(request, slug)
    return _replay(request, current, number, current.event.get_absolute_url())


@require_safe
@never_cache
def seat_replay(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """For the players of a private event too."""
    if (person := participant_with(key)) is None:
        raise Http404
    return _replay(request, current_board(person.event), number, person.get_absolute_url())


def _replay(request: HttpRequest, current: CurrentBoard, number: int, back: str) -> HttpResponse:
    host, board = current.host, current.board
    match = next((match for match in all_matches(board) if match["number"] == number), None)
    if not (host and match and (moment := host.story.moment_of(board, match))):
        raise Http404
    context = {"event": current.event, "host": host, "moment": moment, "back": back}
    return render(request, "pages/replay.html", context)
