"""Says whom an undecided side waits for, past any byes and first legs on the way."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.board.match_document import Setting, match_document, source_of
from tournaments.board.shapes import Awaited, BoardMatch
from tournaments.engine.paths import BYE, UNDECIDED, Berth, MatchSource, SameSide, Winner
from tournaments.store.matches import StoredMatch, matches_with


def match_documents(matches: Sequence[StoredMatch], setting: Setting) -> list[BoardMatch]:
    """Return some of an event's matches as the board shows them. It reads the others that they wait for."""
    known, wave = {match.id: match for match in matches}, matches
    while missing := {pk for match in wave for pk in _open_feeders(match)} - known.keys():
        read = matches_with(missing)
        known |= {match.id: match for match in read}
        wave = [match for match in read if BYE in match.state.occupants or match.plan.leg == 1]
    return [with_awaited(match_document(match, setting), known, setting) for match in matches]


def with_awaited(document: BoardMatch, matches: Mapping[int, StoredMatch], setting: Setting) -> BoardMatch:
    """Return it with `awaits` on each undecided side of which more can be said than its source does."""
    match = matches[document["id"]]
    if UNDECIDED not in match.state.occupants:
        return document
    sides = list(document["sides"])
    for position, side in enumerate(sides):
        if match.state.occupants[position] is UNDECIDED:
            awaited = _awaited(match, position, matches, setting)
            if awaited["source"] != side["source"]:
                sides[position] = {**side, "awaits": awaited}
    return {**document, "sides": sides}


def _open_feeders(match: StoredMatch) -> list[int]:
    sides = zip(match.plan.sources, match.state.occupants, strict=True)
    return [match.feeders[s.match].id for s, who in sides if who is UNDECIDED and isinstance(s, MatchSource)]


def _awaited(
    match: StoredMatch, position: int, matches: Mapping[int, StoredMatch], setting: Setting
) -> Awaited:
    while isinstance(source := match.plan.sources[position], Winner | SameSide):
        earlier = matches.get(match.feeders[source.match].id)
        if earlier is None or (passing := _side_that_passes(source, earlier)) is None:
            break
        match, position = earlier, passing
    if isinstance(source, Berth) and (seed := setting.seed_due_in(match, source.number)):
        words = _("%(name)s (seed %(seed)d)") % {"name": seed.name, "seed": seed.seed}
        return {"source": words, "from_match": None}
    feeder = match.feeders[source.match].id if isinstance(source, MatchSource) else None
    return {"source": source_of(match, position, setting), "from_match": feeder}


def _side_that_passes(source: Winner | SameSide, earlier: StoredMatch) -> int | None:
    """Return the position of the undecided side that comes on from there, whatever is played."""
    occupants = earlier.state.occupants
    if isinstance(source, SameSide):
        passing = [source.side]
    else:
        passing = [position for position, occupant in enumerate(occupants) if occupant is not BYE]
    return passing[0] if len(passing) == 1 and occupants[passing[0]] is UNDECIDED else None
