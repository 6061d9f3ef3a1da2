"""What one person's link shows. It holds their secrets, so it is never cached."""

from typing import Any, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.board.cache import board_of
from tournaments.board.document import seed_facts
from tournaments.board.game_document import play_document
from tournaments.board.plays import StoredPlay, read_play, read_situation
from tournaments.board.shapes import SeatDocument
from tournaments.board.snapshot import snapshot
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event, Participant, Play
from tournaments.models.keys import could_be_a_key


def participant_with(key: str) -> Participant | None:
    if not could_be_a_key(key):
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
        "match": None,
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
        "seconds_left": None,
        "latest": [],
        "view": {},
        "actions": [],
        "summary": None,
    }
    if play := read_play(event, seats__participant=participant):
        seat = play.players.index(participant)
        seen = play_document(play, seat)
        document["actions"], document["view"] = play.offered(seat), seen["view"]
        document["waiting_for"], document["deadline"] = seen["waiting_for"], seen["deadline"]
        document["latest"], document["match"] = seen["latest"], play.row.match_id
        if play.row.deadline:  # a phone's own clock may be wrong
            document["seconds_left"] = round(max(0, (play.row.deadline - timezone.now()).total_seconds()), 2)
    if host := host_of(event):
        _add_game(document, participant, host)
    document["prompt"] = _prompt(participant, document, play)
    return document


def _add_game(document: SeatDocument, participant: Participant, host: AnyHost) -> None:
    event, own = participant.event, participant.entrant_id or 0
    document["mode"] = host.options.mode
    if not host.plays_each_match:
        entrants = board_of(event).document()["entrants"]
        document["tile"] = next((entrant["tile"] for entrant in entrants if entrant["id"] == own), None)
    if event.status == Event.Status.FINISHED and (game := board_of(event).document()["game"]):
        document["summary"] = game["summary"]
    if not host.is_refereed and event.status != Event.Status.DRAFT:
        situation = read_situation(event, only=[own] if host.plays_each_match else None)
        document["view"] = dict(host.table_view(situation, participant))


def _prompt(participant: Participant, seat: SeatDocument, play: StoredPlay | None) -> str:
    if participant.event.status == Event.Status.DRAFT:
        return _("The game hasn't started yet.")
    if participant.event.status == Event.Status.FINISHED:
        return _("The game is over.")
    if participant.entrant and participant.entrant.departure:
        return _("You have left this event. The organiser can bring you back.")
    if participant.is_bot:
        return _("A bot is playing for you. Ask the organiser for your seat back.")
    if seat["actions"]:
        return _("Your turn.")
    if seat["waiting_for"]:
        return _("Waiting for %s.") % ", ".join(seat["waiting_for"])
    if seat["mode"] == "table":
        return _("The game is played at the table.")
    if play is None or (play.row.match_id and play.row.status == Play.Status.OVER):
        return _("You have no match just now. If there is another, it starts here.")
    return _("Cupboard is playing.")
