"""A person's private page."""

import json
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.core.errors import BadInput, Refusal
from games.core.game import Action
from tournaments.board.seats import board_reader, participant_with, read_seat
from tournaments.board.shapes import Board, SeatDocument
from tournaments.engine.resolver import PLAYABLE
from tournaments.hosts.catalogue import host_of
from tournaments.pages.seat_forms import SeatForms
from tournaments.services.errors import TooMany
from tournaments.services.plays import make_move
from tournaments.services.write_limit import count_write

_NEIGHBOURS = 4


@csrf_exempt  # the key in the address is the proof, and no cookie counts
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def seat_page(request: HttpRequest, key: str) -> HttpResponse:
    if (person := participant_with(key)) is None:
        return _no_seat(request)
    host = host_of(person.event)
    forms = SeatForms(host, person, request.POST, board_reader())
    problem, status, headers = "", HTTPStatus.OK, {}
    if request.method == "POST":
        try:
            count_write(key)
            if forms.were_posted:
                forms.send()
            else:
                version, action = _posted_move(request)
                make_move(key, action, seen_version=version)
            return redirect("seat", key)
        except BadInput as refusal:
            problem, status = " ".join(refusal.messages), HTTPStatus.BAD_REQUEST
        except TooMany as refusal:
            problem, status = refusal.detail, HTTPStatus.TOO_MANY_REQUESTS
            headers = {"Retry-After": refusal.seconds}
        except Refusal as refusal:
            problem, status = refusal.detail, HTTPStatus.CONFLICT
    if (seat := read_seat(key, forms.read_board)) is None:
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
        "reports": lambda: _reports(seat, forms),
        "standing": lambda: _standing(seat, forms.board),
        "next_match": lambda: forms.next_match,
        "next_round": lambda: next(
            (m["round"] for m in forms.own_matches if m["status"] in PLAYABLE and m["group"] is not None),
            None,
        ),
    }
    return HttpResponse(render_to_string("pages/seat.html", context, request), status=status, headers=headers)


def _reports(seat: SeatDocument, forms: SeatForms) -> list[dict[str, object]]:
    """Those that somebody has reported come first."""
    entries = sorted(seat["to_report"], key=lambda one: not (one["my_report"] or one["their_report"]))
    return [{**entry, "form": forms.report_form(entry["match"])} for entry in entries]


def _standing(seat: SeatDocument, board: Board) -> dict[str, object] | None:
    """The rows around this person's, in their table."""
    for group in (group for stage in board["stages"] for group in stage["groups"]):
        for index, row in enumerate(group["standings"]):
            if row["entrant"] == seat["entrant"]:
                first = max(0, index - _NEIGHBOURS)
                return {"name": group["name"], "rows": group["standings"][first : index + _NEIGHBOURS + 1]}
    return None


def _no_seat(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/no_seat.html", status=HTTPStatus.NOT_FOUND)


def _posted_move(request: HttpRequest) -> tuple[int, Action]:
    """Each control that was chosen sends its own part of the action, as a JSON object."""
    try:
        parts = [json.loads(part) for part in request.POST.getlist("part")]
        return int(request.POST["version"]), {name: value for part in parts for name, value in part.items()}
    except (AttributeError, KeyError, RecursionError, ValueError) as error:
        raise BadInput({"action": _("That move couldn't be read. Reload the page.")}) from error
