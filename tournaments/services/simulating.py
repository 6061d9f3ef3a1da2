"""Has a worker play a match from its entrants' ratings, or by its game's rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.core.chance import Chance
from games.core.errors import BadInput, Conflict
from tournaments.board.matches import StoredMatch, load_outcomes
from tournaments.board.seats import participant_with
from tournaments.engine.paths import EntrantId
from tournaments.engine.resolver import PLAYABLE, Outcome
from tournaments.engine.simulation import DEFAULT_RATING, simulate
from tournaments.models import Entrant, Job, Match, Result, Side
from tournaments.services.actors import Actor
from tournaments.services.advancing import apply_edits
from tournaments.services.change import Change, changing, event_of_match
from tournaments.services.errors import NotFound
from tournaments.services.results import check_playable


def request_simulation(match_id: int, lineup: object = None, *, by: Actor) -> None:
    with changing(event_of_match(match_id), by=by) as change:
        change.require_typed_results()
        match = change.match(match_id)
        check_playable(match)
        if change.host:
            lineup = change.host.read_lineup(change.situation(match.state.entrants), match, lineup)
        elif lineup is not None:
            raise BadInput({"lineup": _("Only a tabletop game takes a line-up.")})
        change.enqueue(Job.Kind.SIMULATE, match=match.id, version=match.version, lineup=lineup)


def request_simulation_from_seat(key: str, match_id: int, lineup: object) -> None:
    """A player may have a worker play their own match against the stand-in."""
    person = participant_with(key)
    own = Match.objects.filter(sides__entrant__participants=person)
    if person is None or not own.filter(pk=match_id).exists():
        raise NotFound
    if own.filter(status__in=PLAYABLE).values_list("id", flat=True).first() != match_id:
        raise Conflict(_("That isn't your next match."), code="not_playable")
    if not Side.objects.filter(match=match_id, entrant__kind=Entrant.Kind.AUTOMA).exists():
        raise Conflict(_("A worker plays only the stand-in's matches."), code="not_in_this_game")
    request_simulation(match_id, lineup, by=Actor.in_seat(person))


def simulate_matches(change: Change, jobs: Sequence[Job]) -> None:
    """Leaves alone any match that has moved on since its job was made."""
    # Of two requests for one match, the first counts.
    asked = {(job.arguments["match"], job.arguments["version"]): job for job in reversed(jobs)}
    playable = change.event.matches.filter(pk__in=[match for match, _version in asked], status__in=PLAYABLE)
    matches = [match for match in change.matches(playable) if (match.id, match.version) in asked]
    entrants = Entrant.objects.in_bulk({entrant for match in matches for entrant in match.state.entrants})
    attempts = _earlier_simulations(matches)
    edits = {}
    for match in matches:
        sides = match.state.entrants
        numbers, attempt = (entrants[pk].number for pk in sides), attempts[match.id, frozenset(sides)]
        chance = Chance(change.event.random_seed, "match", match.plan.key, *numbers, attempt)
        if change.host:
            lineup = asked[match.id, match.version].arguments.get("lineup")
            scoreline = change.host.simulate(change.situation(sides), match, lineup, chance)
        else:
            home, away = (_rating(entrants[pk]) for pk in sides)
            scoreline = simulate(home, away, chance, change.stages[match.stage_id].rules)
        edits[match] = replace(match.state, outcome=Outcome(sides, scoreline, simulated=True))
    if edits:
        apply_edits(change, edits)


def _earlier_simulations(matches: Sequence[StoredMatch]) -> Counter[tuple[int, frozenset[EntrantId]]]:
    results = Result.objects.filter(match_id__in=[match.id for match in matches], simulated=True)
    match_of = dict(results.values_list("id", "match_id"))
    outcomes = load_outcomes(list(match_of))
    return Counter((match, frozenset(outcomes[result].entrants)) for result, match in match_of.items())


def _rating(entrant: Entrant) -> float:
    return DEFAULT_RATING if entrant.rating is None else entrant.rating
