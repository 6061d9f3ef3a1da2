from tournaments.board.cache import board_of
from tournaments.board.match_document import Setting, match_document
from tournaments.board.shapes import BoardMatch
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Entrant, Event, Match
from tournaments.store.matches import load_matches
from tournaments.store.snapshot import snapshot


def read_match(match_id: int) -> BoardMatch:
    """Return one match as the board shows it. A game's is read from there, so that it holds no secret."""
    if (event := Event.objects.get(matches=match_id)).format in HOSTS:
        stages = board_of(event).document()["stages"]
        return next(match for stage in stages for match in stage["matches"] if match["id"] == match_id)
    with snapshot():
        [match] = load_matches(Match.objects.filter(pk=match_id))
        return match_document(match, Setting(event, Entrant.objects.in_bulk(match.state.entrants)))
