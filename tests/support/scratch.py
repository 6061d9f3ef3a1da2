"""Works an event out from its facts alone, one match after another, with none of the engine's short cuts."""

from dataclasses import replace

from common.chance import Chance
from tournaments.engine.matches import MatchState, Status, settle
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import BYE, UNDECIDED, Berth, MatchSource, Named, Nobody, SameSide, Seed
from tournaments.engine.places import PlaceTerms
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.stages.entry import filled
from tournaments.engine.view import EventView


def random_result(chance, terms, sides=2):
    """Few goals, so that ties are common."""
    if isinstance(terms, PlaceTerms):
        scores = (
            chance.sample(range(-3, 9), sides) if terms.advance else chance.choices(range(-1, 3), k=sides)
        )
        return Scoreline(tuple(Line(forfeit=True) if chance.random() < 0.08 else Line(one) for one in scores))
    if chance.random() < 0.05:
        return Scoreline(tuple(chance.sample([Line(forfeit=True), Line(forfeit=chance.random() < 0.3)], 2)))
    if terms.sport.name:
        return _of_a_sport(chance, terms)
    if terms.best_of > 1:
        return Scoreline.of(*chance.sample([2, chance.randrange(2)], 2))
    goals = chance.randrange(2), chance.randrange(2)
    kicks = chance.sample([4, 3], 2) if terms.needs_winner and terms.leader(goals) is None else [None, None]
    return Scoreline(tuple(map(Line, goals, kicks)))


def _of_a_sport(chance, terms):
    if terms.sport.retirements and chance.random() < 0.1:
        return Scoreline(tuple(Line(0, retired=retired) for retired in chance.sample([True, False], 2)))
    return terms.simulate((1500, 1500), Chance(str(chance.random())))


def assert_same_from_scratch(event, results):
    """`results` has each match's latest, by key."""
    afresh = MemoryEvent.copy_of(event)
    stepwise = {match.plan.key: match.state for match in afresh.matches}
    seeds = {entry.seed: entry.id for entry in event.entrants().values()}
    for match in afresh.matches:
        match.state = MatchState((UNDECIDED,) * len(match.plan.sources))
    states = {}
    for stage in afresh.stages:
        if stage.has_berths:
            afresh.held[stage.position] = filled(EventView(afresh), stage)
            assert afresh.held[stage.position] == event.berths(stage)
        view = EventView(afresh)
        departures, met = view.departures(stage), view.not_to_meet_again(stage)

        def occupant_of(source, stage=stage, view=view):
            match source:
                case Nobody():
                    return BYE
                case Named(entrant):
                    return entrant
                case Seed(number):
                    return seeds.get(number, BYE)
                case Berth(number):
                    return view.berths(stage).occupant(number)
            if isinstance(source, MatchSource):
                return states[source.match].passes_on(source)
            return view.tables(view.stages[stage.rules.entry.sources[0]]).occupant(source)

        for match in sorted(afresh.matches_in(stage), key=lambda one: one.plan.round):
            key, source = match.plan.key, match.plan.sources[0]
            occupants, was = tuple(map(occupant_of, match.plan.sources)), stepwise[key]
            # The results don't say who won a walkover before leaving too, or before an early finish.
            is_kept = not was.result and (departures.closed or departures.gone.issuperset(was.entrants))
            terms = stage.terms_of(match.plan, match.state)
            if isinstance(source, SameSide):
                terms = replace(terms, first_leg=states[source.match].goals_carried)
            state = settle(
                occupants, results.get(key) or (was.outcome if is_kept else None), departures, terms
            )
            if frozenset(occupants) in met:
                state = MatchState(occupants, status=Status.CANCELLED)
            states[key] = match.state = state
    drifted = {key: (stepwise[key], state) for key, state in states.items() if state != stepwise[key]}
    assert not drifted, drifted
