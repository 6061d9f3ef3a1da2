"""Where a stage's places lead, and who holds them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from common.phrases import Phrase, in_words
from tournaments.board.shapes import BoardOnward
from tournaments.engine.event import LiveStage
from tournaments.engine.paths import Berth, Nobody, Place, SameSide, Winner
from tournaments.engine.plan import MatchPlan
from tournaments.engine.rules import Intake
from tournaments.engine.view import EventView


def onward_from(view: EventView, stage: LiveStage) -> list[BoardOnward]:
    """Best first. An intake is split where its places start in different rounds."""
    runs: list[BoardOnward] = []
    for later, intake in sorted(view.takers_from(stage), key=lambda taker: taker[1].first):
        rounds = _starting_rounds(view, stage, later) if stage.rules.table and not later.rules.table else {}
        for first, last, label in _split(intake, rounds):
            where: BoardOnward = {
                "first": first,
                "last": last,
                "best": intake.best,
                "stage": later.name,
                "round": label,
                "entrants": [],
            }
            runs.append(where)
    run_of = {place: run for run in runs for place in range(run["first"], run["last"] + 1)}
    for entrant, places in stage.kind.places_held(view, stage).items() if runs else ():
        held = [run_of[place] for place in places if place in run_of]
        if len({(run["stage"], run["round"]) for run in held}) == 1:
            held[0]["entrants"].append(entrant)
    return runs


def _split(intake: Intake, rounds: Mapping[int, str]) -> Iterator[tuple[int, int, str | None]]:
    places = range(intake.first, intake.last + 1)
    for label, run in groupby(places, rounds.get):
        alike = list(run)
        yield alike[0], alike[-1], label


def _starting_rounds(view: EventView, stage: LiveStage, later: LiveStage) -> dict[int, str]:
    """Return each place's first round in a bracket. It is empty unless the place alone makes a difference."""
    plans = [match.plan for match in view.matches_in(later)]
    berths = view.berths(later).plans if later.has_berths else ()
    after = {s.match: plan for plan in plans for s in plan.sources if isinstance(s, Winner | SameSide)}
    labels: dict[int, set[str]] = defaultdict(set)
    for plan in plans:
        for source in plan.sources:
            if isinstance(source, Place):
                labels[source.place].add(_first_played(plan, after))
            elif isinstance(source, Berth):
                origin = berths[source.number - 1].expected
                for place in range(origin.first, origin.last + 1) if origin.stage == stage.position else ():
                    labels[place].add(_first_played(plan, after))
    if any(len(found) > 1 for found in labels.values()) or len(set().union(*labels.values())) < 2:
        return {}
    return {place: found.pop() for place, found in labels.items()}


def _first_played(plan: MatchPlan, after: Mapping[str, MatchPlan]) -> str:
    """Return the name of the round, past any byes and without its leg."""
    while plan.key in after and any(isinstance(source, Nobody) for source in plan.sources):
        plan = after[plan.key]
    if plan.leg and isinstance(plan.label, Phrase):
        return str(in_words(plan.label.data["values"][0]))
    return plan.label
