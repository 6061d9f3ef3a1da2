"""A person's private page."""

import json
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from common.errors import BadInput, Refusal
from games.core.game import Action
from tournaments.board.current import current_board
from tournaments.board.seats import board_reader, participant_with, read_seat, seat_among_many
from tournaments.board.sign_ups import sign_up_with
from tournaments.board.subjects import find_seated_event
from tournaments.hosts.catalogue import game_in, host_of
from tournaments.live.shared import admitted_to, shared
from tournaments.pages.seat_drawing import seat_response, seat_shows
from tournaments.pages.seat_forms import SeatForms
from tournaments.pages.sign_ups import page_without_a_seat
from tournaments.services.errors import TooMany
from tournaments.services.games.plays import make_move
from tournaments.services.sign_ups.joining import leave
from tournaments.services.write_limit import count_write


@shared(find_seated_event, shows=seat_shows)
@csrf_exempt  # the key in the address is the proof, and no cookie counts
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def seat_page(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST" and "leave" in request.POST:
        return _leave(request, key)
    subject, problem, status, headers = admitted_to(request), "", HTTPStatus.OK, {}
    if subject and not game_in(subject.row.format, subject.row.options):
        current = current_board(subject.row)
        if (found := seat_among_many(current, key)) is None:
            return page_without_a_seat(request, key)
        return seat_response(
            request, found[1], SeatForms(None, found[0], QueryDict(), lambda _event: current)
        )
    if (person := participant_with(key)) is None:
        return page_without_a_seat(request, key)
    forms = SeatForms(host_of(person.event), person, request.POST, board_reader(person))
    if request.method == "POST":
        try:
            _perform(request, key, forms)
        except BadInput as refusal:
            problem, status = " ".join(refusal.messages), HTTPStatus.BAD_REQUEST
        except TooMany as refusal:
            problem, status = refusal.detail, HTTPStatus.TOO_MANY_REQUESTS
            headers = {"Retry-After": refusal.seconds}
        except Refusal as refusal:
            problem, status = refusal.detail, HTTPStatus.CONFLICT
        else:
            # The script takes the page at once. After a redirect it would queue among the readers.
            if request.headers.get("Prefer") != "return=representation" or not (
                person := participant_with(key)
            ):
                return redirect("seat", key)
            forms = SeatForms(forms.event_host, person, QueryDict(), board_reader(person))
    if (seat := read_seat(key, forms.read_board)) is None:
        return page_without_a_seat(request, key)
    response = seat_response(request, seat, forms, problem)
    response.status_code = status
    for name, value in headers.items():
        response[name] = value
    return response


def _perform(request: HttpRequest, key: str, forms: SeatForms) -> None:
    count_write(key)
    if forms.were_posted:
        forms.send()
    else:
        version, action = _posted_move(request)
        make_move(key, action, seen_version=version)


def _leave(request: HttpRequest, key: str) -> HttpResponse:
    """A second tap finds them gone, and is told so as the first was."""
    try:
        if sign_up_with(key):
            count_write(key)
            leave(key)
    except Refusal as refusal:
        if (seat := read_seat(key)) and (person := participant_with(key)):
            forms = SeatForms(host_of(person.event), person, QueryDict(), board_reader(person))
            response = seat_response(request, seat, forms, refusal.detail)
            response.status_code = HTTPStatus.CONFLICT
            return response
        return page_without_a_seat(request, key, refusal.detail)
    return redirect("seat", key)


def _posted_move(request: HttpRequest) -> tuple[int, Action]:
    """Each control that was chosen sends its own part of the action, as a JSON object."""
    try:
        parts = [json.loads(part) for part in request.POST.getlist("part")]
        return int(request.POST["version"]), {name: value for part in parts for name, value in part.items()}
    except (AttributeError, KeyError, RecursionError, ValueError) as error:
        raise BadInput({"action": _("That move couldn't be read. Reload the page.")}) from error
