from tournaments.board.cache import board_of
from tournaments.board.match_document import match_document
from tournaments.board.shapes import BoardMatch
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Entrant, Event, Match
from tournaments.store.matches import load_matches
from tournaments.store.snapshot import snapshot


def read_match(match_id: int) -> BoardMatch:
    """A game's comes from its board, where the host has taken out the secrets."""
    if game := Event.objects.filter(matches=match_id, format__in=HOSTS).first():
        stages = board_of(game).document()["stages"]
        return next(match for stage in stages for match in stage["matches"] if match["id"] == match_id)
    with snapshot():
        [match] = load_matches(Match.objects.filter(pk=match_id))
        return match_document(match, Entrant.objects.in_bulk(match.state.entrants))
