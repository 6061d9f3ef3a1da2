"""One match as the board shows it."""

from collections.abc import Mapping
from datetime import UTC, datetime

from tournaments.board.shapes import BoardMatch, BoardSide
from tournaments.engine.pairing import Note
from tournaments.engine.paths import BYE, MatchSource, Vacancy, describe, takes_winner
from tournaments.engine.resolver import Outcome, Status
from tournaments.engine.scores import Line
from tournaments.models import Entrant
from tournaments.store.matches import Slot, StoredMatch


def match_document(match: StoredMatch, entrants: Mapping[int, Entrant]) -> BoardMatch:
    plan, state, outcome = match.plan, match.state, _counted(match)
    slot = Slot() if BYE in state.occupants else match.slot  # it may have had one before it became a bye
    document: BoardMatch = {
        "id": match.id,
        "key": plan.key,
        "number": match.number,
        "version": match.version,
        "round": plan.round,
        "label": plan.label,
        "group": plan.group,
        "bracket": plan.bracket,
        "table": slot.table,
        "starts_at": utc_text(slot.starts_at) if slot.starts_at else None,
        "minutes": slot.minutes,
        "date_only": slot.date_only and not slot.postponed,
        "postponed": match.is_postponed,
        "status": state.status.value,
        "sides": [_side(match, position, entrants) for position in range(len(plan.sources))],
        "winner": state.winner,
        "extra_time": bool(outcome and outcome.scoreline.extra_time),
        "games": [list(game) if game else None for game in outcome.scoreline.games] if outcome else [],
        "by_withdrawal": bool(outcome and outcome.by_withdrawal),
        "notes": [{"code": note, "reason": Note(note).reason} for note in plan.notes],
        "simulated": bool(outcome and outcome.simulated),
    }
    if outcome and outcome.scoreline.account:
        document["account"] = list(outcome.scoreline.account)
    return document


def utc_text(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _counted(match: StoredMatch) -> Outcome | None:
    """A struck result stays stored, but isn't shown."""
    return match.state.outcome if match.state.status is Status.DONE else None


def _side(match: StoredMatch, position: int, entrants: Mapping[int, Entrant]) -> BoardSide:
    source, occupant = match.plan.sources[position], match.state.occupants[position]
    entrant = None if isinstance(occupant, Vacancy) else entrants[occupant]
    outcome = _counted(match)
    so_far = match.running_scores[position] if match.running_scores else None
    line = outcome.scoreline.lines[position] if outcome else Line(so_far)
    side: BoardSide = {
        "entrant": entrant.pk if entrant else None,
        "name": entrant.name if entrant else None,
        "bye": occupant is BYE,
        "source": describe(
            source,
            number_of=lambda key: match.feeders[key].number,
            seed_of=lambda named: entrants[named].seed,
        ),
        "from_match": match.feeders[source.match].id if isinstance(source, MatchSource) else None,
        "from_winner": takes_winner(source),
        "score": line.score,
        "penalties": line.penalties,
        "forfeit": line.forfeit,
        "played_by": (outcome.played_by[position] or None) if outcome else None,
    }
    if details := {**line.details, **({"place": line.place} if line.place else {})}:
        side["details"] = details
    return side
