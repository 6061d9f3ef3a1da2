"""A worker plays a match from its entrants' ratings, or by its game's rules."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from django.db.models import QuerySet

from common.chance import Chance
from tournaments.engine.matches import PLAYABLE, Outcome
from tournaments.engine.paths import EntrantId
from tournaments.engine.scores import Scoreline
from tournaments.engine.simulation import DEFAULT_RATING
from tournaments.hosts.catalogue import host_of
from tournaments.models import Entrant, Event, Job, Match, Result
from tournaments.services.change import Change
from tournaments.services.errors import NotFound
from tournaments.services.results.advancing import apply_edits
from tournaments.store.matches import StoredMatch, load_matches, load_outcomes
from tournaments.store.plays import read_hosted_event
from tournaments.store.snapshot import snapshot

_Loader: TypeAlias = Callable[[QuerySet[Match]], list[StoredMatch]]


class _Request(NamedTuple):
    match: StoredMatch
    lineup: Any
    chance: Chance
    entrants: Sequence[Entrant]


def prepare_simulations(jobs: Sequence[Job]) -> Callable[[Change], None]:
    with snapshot():
        if (event := Event.objects.filter(pk=jobs[0].event_id).first()) is None:
            raise NotFound
        if (host := host_of(event)) is None:
            return partial(_simulate_from_ratings, jobs=jobs)
        if host.is_a_format:
            return partial(_play_in_turn, jobs=jobs)
        requests = _open_requests(event, jobs, load_matches)
        hosted_events = [read_hosted_event(event, only=request.match.state.entrants) for request in requests]
    # Bots are slow, and such a match depends on no other, so it is played before the lock is taken.
    played = {
        (match.id, match.version): host.simulate(hosted, match, lineup, chance)
        for (match, lineup, chance, _entrants), hosted in zip(requests, hosted_events, strict=True)
    }
    return partial(_store_unless_overtaken, played=played)


def _simulate_from_ratings(change: Change, jobs: Sequence[Job]) -> None:
    scorelines = {}
    for match, _lineup, chance, entrants in _open_requests(change.event, jobs, change.matches):
        gone = {EntrantId(entrant.pk) for entrant in entrants if entrant.departure}
        scorelines[match] = change.stages[match.stage].simulated(
            match, [*map(_rating, entrants)], gone, chance
        )
    _store(change, scorelines)


def _play_in_turn(change: Change, jobs: Sequence[Job]) -> None:
    """A round may depend on those before it, so earlier requests go first, whichever worker has them."""
    if not jobs[0].failures:  # a second try is alone
        waiting = change.event.jobs.filter(kind=Job.Kind.SIMULATE, status=Job.Status.PENDING)
        jobs = [*waiting.filter(pk__lt=jobs[0].pk).order_by("id"), *jobs]
    for job in jobs:
        for match, lineup, chance, _entrants in _open_requests(change.event, [job], change.matches):
            if (host := change.host_in(match.stage)) is None:
                _simulate_from_ratings(change, [job])
            elif not host.is_refereed:  # whose bots take seats
                hosted = change.hosted_event(match.state.entrants)
                _store(change, {match: host.simulate(hosted, match, lineup, chance)})


def _store_unless_overtaken(change: Change, played: Mapping[tuple[int, int], Scoreline]) -> None:
    matches = _as_asked(change.event, played, change.matches)
    _store(change, {match: played[match.id, match.version] for match in matches})


def _store(change: Change, scorelines: Mapping[StoredMatch, Scoreline]) -> None:
    edits = {
        match: replace(match.state, outcome=Outcome(match.state.entrants, scoreline, simulated=True))
        for match, scoreline in scorelines.items()
    }
    if edits:
        apply_edits(change, edits)


def _as_asked(event: Event, versions: Collection[tuple[int, int]], load: _Loader) -> list[StoredMatch]:
    """Leaves out any match that has moved on since its job was made."""
    playable = event.matches.filter(pk__in=[match for match, _version in versions], status__in=PLAYABLE)
    return [match for match in load(playable) if (match.id, match.version) in versions]


def _open_requests(event: Event, jobs: Sequence[Job], load: _Loader) -> list[_Request]:
    # Of two requests for one match, the first counts.
    asked = {(job.arguments["match"], job.arguments["version"]): job for job in reversed(jobs)}
    matches = _as_asked(event, asked, load)
    entrants = Entrant.objects.in_bulk({entrant for match in matches for entrant in match.state.entrants})
    attempts = _earlier_simulations(matches)
    requests = []
    for match in matches:
        sides = [entrants[pk] for pk in match.state.entrants]
        attempt = attempts[match.id, frozenset(match.state.entrants)]
        chance = Chance(event.random_seed, "match", match.plan.key, *(side.number for side in sides), attempt)
        lineup = asked[match.id, match.version].arguments.get("lineup")
        requests.append(_Request(match, lineup, chance, sides))
    return requests


def _earlier_simulations(matches: Sequence[StoredMatch]) -> Counter[tuple[int, frozenset[EntrantId]]]:
    results = Result.objects.filter(match_id__in=[match.id for match in matches], simulated=True)
    match_of = dict(results.values_list("id", "match_id"))
    outcomes = load_outcomes(list(match_of))
    return Counter((match, frozenset(outcomes[result].entrants)) for result, match in match_of.items())


def _rating(entrant: Entrant) -> float:
    return DEFAULT_RATING if entrant.rating is None else entrant.rating
