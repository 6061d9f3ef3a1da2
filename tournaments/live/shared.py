"""Marks the views whose pages are the same for every stranger, so that the thin layer draws each once."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse

from tournaments.board.subjects import Subject
from tournaments.models import Event

VERSION_HEADER = "Cupboard-Version"  # of the event, as a page shows it
SUBJECT = "cupboard.subject"

_View = TypeVar("_View")
# Given the event, the address's parameters and its seat's key: all that a page would show, or None.
Shows = Callable[[Event, Mapping[str, str], str], object]


class Sharing(NamedTuple):
    find: Callable[[str, str], Subject | None]
    parameters: re.Pattern[str]  # the view gets no others
    knows_organisers: bool  # if so, it draws its own page for whoever is signed in
    shows: Shows | None


def shared(
    find: Callable[[str, str], Subject | None],
    parameters: str = "",
    *,
    knows_organisers: bool = False,
    shows: Shows | None = None,
) -> Callable[[_View], _View]:
    """The view's page may depend on its subject's state, those parameters, the language and the minute.

    Most results leave one person's page as it was. While `shows` gives the same, the view isn't called.
    """

    def mark(view: _View) -> _View:
        view.sharing = Sharing(find, re.compile(parameters), knows_organisers, shows)  # type: ignore[attr-defined]
        return view

    return mark


def admitted_to(request: HttpRequest) -> Subject | None:
    """Return what the thin layer has found already, if it is the one asking."""
    subject: Subject | None = getattr(request, "scope", {}).get(SUBJECT)
    return subject


def fleeting(response: HttpResponse) -> HttpResponse:
    """Mark a page that is true only at this moment, so that it isn't served again."""
    response.is_fleeting = True  # type: ignore[attr-defined]
    return response
