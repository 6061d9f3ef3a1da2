"""A person's private page."""

import json
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.core.errors import BadInput, Conflict, Refusal
from games.core.game import Action
from tournaments.board.cache import board_of
from tournaments.board.seats import participant_with, read_seat
from tournaments.board.shapes import Board, BoardMatch
from tournaments.engine.resolver import PLAYABLE
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import host_of
from tournaments.hosts.forms import LineupForm
from tournaments.models import Participant
from tournaments.services.plays import make_move
from tournaments.services.simulating import request_simulation_from_seat


@csrf_exempt  # the key in the address is the proof, and no cookie counts
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def seat_page(request: HttpRequest, key: str) -> HttpResponse:
    person = participant_with(key)
    host = host_of(person.event) if person else None
    if person is None or host is None:
        return _no_seat(request)
    board = board_of(person.event).document()
    sends_a_lineup = "match" in request.POST
    lineup = _lineup_form(host, board, person, request.POST if sends_a_lineup else None)
    problem, status = "", HTTPStatus.OK
    if request.method == "POST":
        try:
            if sends_a_lineup:
                _send_lineup(key, lineup)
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
    own = _own_matches(board, person)
    context = {
        "key": key,
        "seat": seat,
        "problem": problem,
        "host": host,
        "board": board,
        "lineup": lineup,
        "last_told": next((match for match in reversed(own) if "account" in match), None),
        "next_match": next((match for match in own if match["status"] in PLAYABLE), None),
        "next_round": next((m["round"] for m in own if m["status"] in PLAYABLE and m["table"]), None),
    }
    return render(request, "pages/seat.html", context, status=status)


def _no_seat(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/no_seat.html", status=HTTPStatus.NOT_FOUND)


def _own_matches(board: Board, person: Participant) -> list[BoardMatch]:
    matches = (match for stage in board["stages"] for match in stage["matches"])
    return [
        m for m in matches if person.entrant_id and person.entrant_id in (s["entrant"] for s in m["sides"])
    ]


def _lineup_form(
    host: AnyHost, board: Board, person: Participant, posted: QueryDict | None
) -> LineupForm | None:
    """For the person's next match, if a worker can play it."""
    match = next((match for match in _own_matches(board, person) if match["status"] in PLAYABLE), None)
    if match is None:
        return None
    return host.lineup_form(
        board, match, data=posted if posted and posted["match"] == str(match["id"]) else None
    )


def _send_lineup(key: str, form: LineupForm | None) -> None:
    if form is None or not form.is_bound:
        raise Conflict(_("That match has been played."))
    if not form.is_valid():
        raise BadInput({field.name: f"{field.label}: {field.errors[0]}" for field in form if field.errors})
    request_simulation_from_seat(key, form.match["id"], form.lineup())


def _posted_move(request: HttpRequest) -> tuple[int, Action]:
    """Each control that was chosen sends its own part of the action, as a JSON object."""
    try:
        parts = [json.loads(part) for part in request.POST.getlist("part")]
        return int(request.POST["version"]), {name: value for part in parts for name, value in part.items()}
    except (AttributeError, KeyError, RecursionError, ValueError) as error:
        raise BadInput({"action": _("That move couldn't be read. Reload the page.")}) from error
