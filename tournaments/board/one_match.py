from collections.abc import Iterator

from tournaments.board.awaited import match_documents
from tournaments.board.cache import board_of
from tournaments.board.match_document import Setting
from tournaments.board.own_pods import board_of_pods
from tournaments.board.shapes import Board, BoardMatch
from tournaments.engine.paths import UNDECIDED
from tournaments.hosts.catalogue import has_a_game_of_its_own
from tournaments.models import Event, Match, Side
from tournaments.store.matches import load_matches
from tournaments.store.snapshot import snapshot


def read_match(match_id: int) -> BoardMatch:
    """Return one match as the board shows it. A game's is read from there, so that it holds no secret."""
    if has_a_game_of_its_own(event := Event.objects.get(matches=match_id)):
        boards = _boards_that_may_hold(event, match_id)
        matches = (match for board in boards for stage in board["stages"] for match in stage["matches"])
        return next(match for match in matches if match["id"] == match_id)
    with snapshot():
        [match] = load_matches(Match.objects.filter(pk=match_id))
        named = None if UNDECIDED in match.state.occupants else match.state.entrants
        return match_documents([match], Setting(event, event.entrants.in_bulk(named)))[0]


def _boards_that_may_hold(event: Event, match_id: int) -> Iterator[Board]:
    """Yield that of its own pod first, which costs the same however many other pods there are."""
    sides = Side.objects.filter(match=match_id, match__group__isnull=False, entrant__isnull=False)
    if (entrant := sides.values_list("entrant", flat=True).first()) and (
        own := board_of_pods(event, entrant)
    ):
        yield own.board
    yield board_of(event).document()
