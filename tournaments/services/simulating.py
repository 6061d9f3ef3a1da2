"""Has a worker play a match from its entrants' ratings."""

from games.core.chance import Chance
from tournaments.engine.resolver import PLAYABLE, Outcome
from tournaments.engine.simulation import DEFAULT_RATING, simulate
from tournaments.models import Entrant, Job, Result
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing, event_of_match
from tournaments.services.results import check_playable, set_outcome


def request_simulation(match_id: int, *, by: Actor) -> None:
    with changing(event_of_match(match_id), by=by) as change:
        match = change.match(match_id)
        check_playable(match)
        change.enqueue(Job.Kind.SIMULATE, match=match.id, version=match.version)


def simulate_match(change: Change, *, match: int, version: int) -> None:
    """Does nothing if the match has moved on since the job was made."""
    for stored in change.matches(change.event.matches.filter(pk=match, version=version, status__in=PLAYABLE)):
        entrants = Entrant.objects.in_bulk(stored.state.entrants)
        home, away = (entrants[entrant] for entrant in stored.state.entrants)
        earlier = Result.objects.filter(match_id=match, simulated=True, lines__entrant=home)
        attempt = earlier.filter(lines__entrant=away).count()
        scoreline = simulate(
            _rating(home),
            _rating(away),
            Chance(change.event.random_seed, "match", stored.plan.key, home.number, away.number, attempt),
            change.stages[stored.stage_id].rules,
        )
        set_outcome(change, stored, Outcome(stored.state.entrants, scoreline, simulated=True))


def _rating(entrant: Entrant) -> float:
    return DEFAULT_RATING if entrant.rating is None else entrant.rating
