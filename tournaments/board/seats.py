"""What one person's link shows. It holds their secrets, so it is for whoever has their key alone."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from typing import Any, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.board.current import CurrentBoard, current_board
from tournaments.board.document import notice_document, seed_facts
from tournaments.board.game_document import play_document
from tournaments.board.half_byes import half_byes_of
from tournaments.board.kinds import kind_of
from tournaments.board.match_document import utc_text
from tournaments.board.own_pods import board_of_own_pods
from tournaments.board.reports import matches_to_report, reports_by_match
from tournaments.board.seating import seats_rounds, unseated
from tournaments.board.shapes import BoardSitOut, SeatDocument
from tournaments.board.sitting_out import sit_out_of
from tournaments.board.wording import points_in_words
from tournaments.engine.view import EventView
from tournaments.hosts.base import AnyHost, HostedEvent
from tournaments.hosts.catalogue import game_in, host_of
from tournaments.models import Event, Participant, Play, PlayerReport
from tournaments.models.keys import could_be_a_key
from tournaments.store.event import StoredEvent
from tournaments.store.plays import StoredPlay, read_hosted_event, read_hosted_pod, read_play
from tournaments.store.pods import all_pods, pod_of
from tournaments.store.snapshot import snapshot

BoardReader = Callable[[Event], CurrentBoard]
# Given the seat's entrant, and those whose part is wanted. None stands for everyone's.
_HostedEventReader = Callable[[int, Collection[int] | None], HostedEvent]


def board_reader(person: Participant) -> BoardReader:
    """For one request. It reads as much of the board as the seat needs when first asked, and keeps that."""
    return cache(lambda event: board_of_own_pods(event, person.entrant_id or 0) or current_board(event))


def participant_with(key: str) -> Participant | None:
    if not could_be_a_key(key):
        return None
    return Participant.objects.select_related("event").filter(key=key).first()


def event_of_seat(key: str) -> str | None:
    """Return its slug."""
    seats = Participant.objects.filter(key=key) if could_be_a_key(key) else Participant.objects.none()
    return seats.values_list("event__slug", flat=True).first()


def seat_among_many(current: CurrentBoard, key: str) -> tuple[Participant, SeatDocument] | None:
    """Read a seat, less any game that Cupboard referees. All of an event's seats share a few queries."""
    people, _reports = current.once(_people_and_reports)
    return (people[key], current.once(_seat_of, key)) if key in people else None


def _seat_of(current: CurrentBoard, key: str) -> SeatDocument:
    people, reports = current.once(_people_and_reports)
    person = people[key]
    seat = _seat_document(person, None, lambda _event: current, partial(_shared_event, current), reports)
    return _with_sign_up(seat, person) if key in current.once(_signed_up) else seat


def _signed_up(current: CurrentBoard) -> set[str]:
    event = current.event
    return set(event.sign_ups.live().values_list("key", flat=True)) if event.sign_up else set()


def _with_sign_up(seat: SeatDocument, person: Participant) -> SeatDocument:
    """A manager can't leave a game that has started."""
    status = person.event.status
    seat["may_leave"] = status == Event.Status.DRAFT or (
        status == Event.Status.RUNNING and bool(person.entrant_id)
    )
    if status == Event.Status.DRAFT and not person.event.check_in:
        seat["prompt"] = _("You have a place. Your matches appear here once it starts.")
    return seat


def _people_and_reports(
    current: CurrentBoard,
) -> tuple[dict[str | None, Participant], dict[int, list[PlayerReport]]]:
    people = current.event.participants.select_related("entrant")
    return {person.key: person for person in people}, reports_by_match([current.event])


def _shared_event(current: CurrentBoard, own: int, only: Collection[int] | None) -> HostedEvent:
    if pod := current.once(_latest_pods).get(own):
        return pod
    whole = current.once(_whole_event)
    return whole if only is None else whole.narrowed_to(only)


def _latest_pods(current: CurrentBoard) -> dict[int, HostedEvent]:
    """By entrant."""
    if "pods" not in (current.board["game"] or ()):
        return {}
    with snapshot():
        games = [
            read_hosted_pod(current.event, pod) for pod in all_pods(EventView(StoredEvent(current.event)))
        ]
    return {entrant.pk: hosted for hosted in games for entrant in hosted.entrants}


def _own_event(event: Event, play: StoredPlay | None, own: int, only: Collection[int] | None) -> HostedEvent:
    """Where there are pods, it is their latest."""
    if only is None and (pod := pod_of(EventView(StoredEvent(event)), own)):
        return read_hosted_pod(event, pod, play)
    return read_hosted_event(event, only=only)


def _whole_event(current: CurrentBoard) -> HostedEvent:
    with snapshot():
        return read_hosted_event(current.event)


def read_seat(key: str, read_board: BoardReader | None = None) -> SeatDocument | None:
    with snapshot():
        if (person := participant_with(key)) is None:
            return None
        event = person.event
        play = read_play(event, seats__participant=person) if host_of(event) else None
        read_board = read_board or board_reader(person)
        seat = _seat_document(person, play, read_board, partial(_own_event, event, play))
        has_signed_up = event.sign_up and event.sign_ups.live().filter(key=key).exists()
        return _with_sign_up(seat, person) if has_signed_up else seat


def _seat_document(
    participant: Participant,
    play: StoredPlay | None,
    read_board: BoardReader,
    hosted_event_of: _HostedEventReader,
    reports: Mapping[int, list[PlayerReport]] | None = None,
) -> SeatDocument:
    event, host = participant.event, host_of(participant.event)
    if not (play and play.is_live) and (host := host_of_seat(host, participant, read_board)) is None:
        play = None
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
            "timer_ends_at": utc_text(event.timer_ends_at) if event.timer_ends_at else None,
            "notice": notice_document(event),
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
        "take_back": None,
        "account": [],
        "checked_in": participant.checked_in if event.is_checking_in else None,
        "up_next": [],
        "overdue": [],
        "sitting_out": None,
        "to_report": [],
        "summary": None,
    }
    if not host and participant.entrant and participant.entrant.has_members:
        document["team"] = participant.entrant.name
    if play:
        seat = play.players.index(participant)
        seen = play_document(play, seat)
        document["actions"], document["view"] = play.offered(seat), seen["view"]
        document["take_back"] = play.sitting.take_back(seat) if document["actions"] else None
        document["account"] = play.sitting.game.told(play.sitting.state, seat)
        document["waiting_for"], document["deadline"] = seen["waiting_for"], seen["deadline"]
        document["latest"], document["match"] = seen["latest"], play.row.match_id
        if play.row.deadline:  # a phone's own clock may be wrong
            document["seconds_left"] = round(max(0, (play.row.deadline - timezone.now()).total_seconds()), 2)
    if host:
        _add_game(document, participant, host, play, read_board, hosted_event_of)
    why_no_match = ""
    # A move against the clock must not wait for the board.
    if (own := participant.entrant_id) and (document["mode"] == "table" or _is_between_games(play)):
        order = (current := read_board(event)).order
        document["up_next"] = order.next_for(own)
        document["overdue"], document["sitting_out"] = order.overdue_for(own), sit_out_of(current, own)
        if event.players_report and document["mode"] == "table":
            document["to_report"] = matches_to_report(own, order.ready_for(own), reports)
        if half_byes := half_byes_of(current, own):
            document["half_byes"] = half_byes
        why_no_match = _why_no_match(current, own, document["sitting_out"])
    document["prompt"] = _prompt(participant, document, play, why_no_match)
    return document


def host_of_seat(host: AnyHost | None, person: Participant, read_board: BoardReader) -> AnyHost | None:
    """In a chain, a seat is the game's only while that is the latest stage that its player has reached."""
    if host and host.in_a_chain:
        own = read_board(person.event).order.matches_with(person.entrant_id)
        return host if own and host.covers_match(own[-1]) else None
    return host


def _is_between_games(play: StoredPlay | None) -> bool:
    return play is None or bool(play.row.key and play.row.status == Play.Status.OVER)


def _add_game(
    document: SeatDocument,
    participant: Participant,
    host: AnyHost,
    play: StoredPlay | None,
    read_board: BoardReader,
    hosted_event_of: _HostedEventReader,
) -> None:
    event, own = participant.event, participant.entrant_id or 0
    document["mode"] = host.options.mode
    read = partial(hosted_event_of, own, host.entrants_to_read([own]))
    if play and play.row.pod:  # a move in one pod must not wait for the board of them all
        document["tile"] = dict(host.tile_in(read(), own) or {})
    else:
        document["tile"] = host.tile_held(own, lambda: read_board(event).board)
    if event.status == Event.Status.FINISHED and (game := read_board(event).board["game"]):
        document["summary"] = game["summary"]
    if not host.is_refereed and event.status != Event.Status.DRAFT:
        document["view"] = dict(host.table_view(read(), participant))


def _prompt(participant: Participant, seat: SeatDocument, play: StoredPlay | None, why_no_match: str) -> str:
    event = participant.event
    is_a_game = bool(game_in(event.format, event.options))
    if event.secrets_kept:
        return _("The game was stopped early, and may go on. Keep your secrets for now.")
    if event.status == Event.Status.FINISHED:
        return _("The game is over.") if is_a_game else _("The event is over.")
    if participant.entrant and participant.entrant.departure:
        return _("You have left this event. The organiser can bring you back.")
    if event.is_checking_in:
        return _("You are checked in.") if participant.checked_in else _("Check in, or you will be left out.")
    if event.status == Event.Status.DRAFT:
        return _("The game hasn't started yet.") if is_a_game else _("The event hasn't started yet.")
    if participant.is_bot:
        return _("A bot is playing for you. Ask the organiser for your seat back.")
    if seat["actions"]:
        return _("Your turn.")
    if seat["waiting_for"]:
        return _("Waiting for %s.") % ", ".join(seat["waiting_for"])
    for entry in seat["to_report"]:
        if (theirs := entry["their_report"]) and not entry["my_report"]:
            if "by" in theirs:
                return _("%s has reported your table’s result. Is it right?") % theirs["by"]
            return _("Your opponent has reported a result. Is it right?")
    if why_no_match:
        return why_no_match
    if seat["mode"] == "table":
        return _("The game is played at the table.") if is_a_game else _("The event is under way.")
    if _is_between_games(play):
        return _("You have no match just now. If there is another, it starts here.")
    return _("Cupboard is playing.")


def _unseated(current: CurrentBoard) -> set[int]:
    """Return those who wait for a seat in a round that is in play."""
    board = current.board
    stages = (board["stages"][round.stage] for round in current.order.rounds)
    return {one for stage in stages if seats_rounds(kind_of(stage)) for one in unseated(board, stage)}


def _why_no_match(current: CurrentBoard, own: int, sit_out: BoardSitOut | None) -> str:
    if sit_out is None:
        if own in current.once(_unseated):
            return _("This round was seated without you. If there is another, you play in it.")
        return ""
    if "points" in sit_out:
        byes = (match for match in current.order.matches_with(own) if match["status"] == "bye")
        reasons = [note["reason"] for match in list(byes)[-1:] for note in match["notes"]]
        told = _("You sit out round %(round)d, and get a table’s average: %(points)s.")
        return " ".join([told % {**sit_out, "points": points_in_words(sit_out["points"])}, *reasons])
    kinds = {
        "bye": _("You have a bye in round %d. It counts as a win."),
        "half-bye": _("You have a half-point bye in round %d. It counts as a draw."),
        "absence": _("You are marked absent for round %d."),
        "rest": _("You are resting in round %d."),
    }
    return kinds[sit_out["kind"]] % sit_out["round"]
