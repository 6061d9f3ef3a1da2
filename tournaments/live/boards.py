"""Answers for an event's board, which is built and compressed once for each change."""

import weakref
from collections.abc import Mapping

from tournaments.board.cache import BuiltBoard, board_of, cached_board
from tournaments.live.admission import Admission, Ticket
from tournaments.live.asgi import Headers
from tournaments.live.copies import TAKES_GZIP, Reply
from tournaments.live.right_of_way import desk
from tournaments.live.watch import watch
from tournaments.models import Event

JSON = (b"content-type", b"application/json")
_OPEN = [(b"cache-control", b"no-cache"), (b"vary", b"Accept-Encoding")]
_BY_KEY = [(b"cache-control", b"private, no-cache"), (b"vary", b"Accept-Encoding")]


async def read_board(admission: Admission, ticket: Ticket) -> BuiltBoard | None:
    """Return it if the ticket opens it, and keep it at hand for those who ask next."""
    if not (subject := await admission.admit(ticket)):
        return None
    event = subject.row
    if not (board := cached_board(event)) or not board.is_gzipped:
        board = await admission.query((subject.identity, subject.state), _built, event)
        await desk.readers_turn()
    if board and not board.is_of(event):  # a later change may have made it private
        watch.outdate(event.slug)
        return board if await admission.admit(ticket) else None
    if board and (known := admission.at_hand(ticket)) and known.subject is subject:
        known.board = weakref.ref(board)
    return board


def _built(event: Event) -> BuiltBoard | None:
    try:
        board = board_of(event)
    except Event.DoesNotExist:
        return None
    board.gzipped()
    return board


def board_reply(board: BuiltBoard, ticket: Ticket, asked: Mapping[bytes, bytes], shared: Headers) -> Reply:
    etag = board.etag.encode()
    headers = [*shared, *(_BY_KEY if ticket.key else _OPEN), (b"etag", etag)]
    if (seen := asked.get(b"if-none-match")) and (etag in seen or seen == b"*"):
        return 304, headers, b""
    body = board.body
    if (codings := asked.get(b"accept-encoding")) and TAKES_GZIP.search(codings):
        body = board.gzipped()
        headers.append((b"content-encoding", b"gzip"))
    headers += JSON, (b"content-length", b"%d" % len(body))
    return 200, headers, body
