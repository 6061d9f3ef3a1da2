"""Who may see a public page: anyone, or for a private one its organisers and whoever has its display key."""

from collections.abc import Callable

from django.http import Http404, HttpRequest

from tournaments.board.current import CurrentBoard, current_board
from tournaments.board.subjects import Reader, Subject, find_event, find_league
from tournaments.live.shared import admitted_to
from tournaments.models import Event, League


def visible_event(request: HttpRequest, slug: str) -> Event:
    event: Event = _visible(request, find_event, slug).row
    return event


def visible_board(request: HttpRequest, slug: str) -> tuple[Subject, CurrentBoard]:
    subject = admitted_to(request) or _visible(request, find_event, slug)
    current = current_board(subject.row)
    if not current.is_of(subject.row):  # the later change may have made it private
        subject = _visible(request, find_event, slug)
    return subject, current


def visible_league(request: HttpRequest, slug: str) -> League:
    league: League = _visible(request, find_league, slug).row
    return league


def _visible(request: HttpRequest, find: Callable[[str, str, Reader], Subject | None], slug: str) -> Subject:
    if subject := find(slug, request.GET.get("key", ""), request.user):
        return subject
    raise Http404
