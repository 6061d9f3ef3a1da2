"""A person's private page."""

import json
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.core.errors import BadInput, Refusal
from games.core.game import Action
from tournaments.board.seats import participant_with, read_seat
from tournaments.engine.resolver import PLAYABLE
from tournaments.hosts.catalogue import host_of
from tournaments.pages.seat_forms import SeatForms
from tournaments.services.plays import make_move


@csrf_exempt  # the key in the address is the proof, and no cookie counts
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def seat_page(request: HttpRequest, key: str) -> HttpResponse:
    person = participant_with(key)
    host = host_of(person.event) if person else None
    if person is None or host is None:
        return _no_seat(request)
    forms = SeatForms(host, person, request.POST)
    problem, status = "", HTTPStatus.OK
    if request.method == "POST":
        try:
            if forms.were_posted:
                forms.send()
            else:
                version, action = _posted_move(request)
                make_move(key, action, seen_version=version)
            return redirect("seat", key)
        except BadInput as refusal:
            problem, status = " ".join(refusal.messages), HTTPStatus.BAD_REQUEST
        except Refusal as refusal:
            problem, status = refusal.detail, HTTPStatus.CONFLICT
    if (seat := read_seat(key)) is None:
        return _no_seat(request)
    # A template calls these as it needs them, so a move against the clock waits for no board.
    context = {
        "key": key,
        "seat": seat,
        "problem": problem,
        "host": host,
        "board": lambda: forms.board,
        "forms": forms,
        "last_told": lambda: next(
            (match for match in reversed(forms.own_matches) if "account" in match), None
        ),
        "next_match": lambda: forms.next_match,
        "next_round": lambda: next(
            (m["round"] for m in forms.own_matches if m["status"] in PLAYABLE and m["group"] is not None),
            None,
        ),
    }
    return render(request, "pages/seat.html", context, status=status)


def _no_seat(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/no_seat.html", status=HTTPStatus.NOT_FOUND)


def _posted_move(request: HttpRequest) -> tuple[int, Action]:
    """Each control that was chosen sends its own part of the action, as a JSON object."""
    try:
        parts = [json.loads(part) for part in request.POST.getlist("part")]
        return int(request.POST["version"]), {name: value for part in parts for name, value in part.items()}
    except (AttributeError, KeyError, RecursionError, ValueError) as error:
        raise BadInput({"action": _("That move couldn't be read. Reload the page.")}) from error
