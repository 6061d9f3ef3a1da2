"""What one person's link shows. It holds their secrets, so it is never cached."""

from typing import Any, cast

from django.utils.translation import gettext as _

from tournaments.board.cache import board_of
from tournaments.board.document import seed_facts
from tournaments.board.game_document import play_document
from tournaments.board.plays import read_play, read_situation
from tournaments.board.shapes import SeatDocument
from tournaments.board.snapshot import snapshot
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event, Participant


def participant_with(key: str) -> Participant | None:
    if not (key.isascii() and key.isprintable()):
        return None
    return Participant.objects.select_related("event").filter(key=key).first()


def read_seat(key: str) -> SeatDocument | None:
    with snapshot():
        participant = participant_with(key)
        return _seat_document(participant) if participant else None


def _seat_document(participant: Participant) -> SeatDocument:
    event = participant.event
    document: SeatDocument = {
        "version": participant.version,
        "name": participant.name,
        "entrant": participant.entrant_id,
        "tile": None,
        "event": {
            "slug": event.slug,
            "name": event.name,
            "format": event.format,
            "status": cast(Any, event.status),
            "visibility": cast(Any, event.visibility),
            "version": event.version,
            **seed_facts(event),
        },
        "mode": "table",
        "prompt": "",
        "waiting_for": [],
        "deadline": None,
        "latest": [],
        "view": {},
        "actions": [],
        "summary": None,
    }
    if play := read_play(event):
        seat = play.players.index(participant)
        seen = play_document(play, seat)
        document["actions"], document["view"] = play.offered(seat), seen["view"]
        document["waiting_for"], document["deadline"] = seen["waiting_for"], seen["deadline"]
        document["latest"] = seen["latest"]
    if host := host_of(event):
        document["mode"] = host.options.mode
        board = board_of(event).document()
        document["tile"] = next(
            (e["tile"] for e in board["entrants"] if e["id"] == participant.entrant_id), None
        )
        if board["game"] and event.status == Event.Status.FINISHED:
            document["summary"] = board["game"]["summary"]
        if play is None and event.status != Event.Status.DRAFT:
            document["view"] = dict(host.table_view(read_situation(event), participant))
    document["prompt"] = _prompt(participant, document)
    return document


def _prompt(participant: Participant, seat: SeatDocument) -> str:
    if participant.event.status == Event.Status.DRAFT:
        return _("The game hasn't started yet.")
    if participant.event.status == Event.Status.FINISHED:
        return _("The game is over.")
    if participant.is_bot:
        return _("A bot is playing for you. Ask the organiser for your seat back.")
    if seat["actions"]:
        return _("Your turn.")
    if seat["waiting_for"]:
        return _("Waiting for %s.") % ", ".join(seat["waiting_for"])
    return _("The game is played at the table.") if seat["mode"] == "table" else _("Cupboard is playing.")
