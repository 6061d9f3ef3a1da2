from tournaments.board.awaited import match_documents
from tournaments.board.cache import board_of
from tournaments.board.match_document import Setting
from tournaments.board.shapes import BoardMatch
from tournaments.engine.paths import UNDECIDED
from tournaments.hosts.catalogue import has_a_game_of_its_own
from tournaments.models import Event, Match
from tournaments.store.matches import load_matches
from tournaments.store.snapshot import snapshot


def read_match(match_id: int) -> BoardMatch:
    """Return one match as the board shows it. A game's is read from there, so that it holds no secret."""
    if has_a_game_of_its_own(event := Event.objects.get(matches=match_id)):
        stages = board_of(event).document()["stages"]
        return next(match for stage in stages for match in stage["matches"] if match["id"] == match_id)
    with snapshot():
        [match] = load_matches(Match.objects.filter(pk=match_id))
        named = None if UNDECIDED in match.state.occupants else match.state.entrants
        return match_documents([match], Setting(event, event.entrants.in_bulk(named)))[0]
