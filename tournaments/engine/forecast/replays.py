"""Forecasts any event by playing it out with the engine itself, which is slow, and so has fewer runs."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

from common.chance import Chance
from tournaments.engine.advancing import Edits
from tournaments.engine.event import LiveStage
from tournaments.engine.forecast.position import Chances, Hurdle, Outlook, Position
from tournaments.engine.knockout import THIRD_PLACE_KEY
from tournaments.engine.matches import OPEN, PLAYABLE
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.pairing.stage import field_of, round_plans, rounds_due
from tournaments.engine.paths import UNDECIDED, EntrantId, TableSource
from tournaments.engine.plan import MatchPlan
from tournaments.engine.ranking import Verdict
from tournaments.engine.stages.placings import place_everyone
from tournaments.engine.view import EventView

_USUAL_WORK = 30_000  # runs times matches: a few seconds
_MOST_RUNS, _FEWEST_RUNS = 2000, 10


class _QuickChance(Chance):
    """Many times as quick, and the same for the same seed on one version of Python."""

    def __init__(self, seed: str) -> None:
        self._generator = random.Random(Chance(seed, "forecast").below(2**64))

    def fraction(self) -> float:
        return self._generator.random()

    def below(self, limit: int) -> int:
        return self._generator.randrange(limit)


def usual_replays(position: Position) -> int:
    unpaired = sum(stage.rules.paired_rounds for stage in position.view.stages) * len(position.ratings) // 2
    affordable = _USUAL_WORK // (len(position.matches) + unpaired + len(position.ratings) // 2)
    return max(_FEWEST_RUNS, min(_MOST_RUNS, affordable // 10 * 10))


def no_pause() -> None:
    pass


def replayed(position: Position, runs: int, seed: str, pause: Callable[[], None] = no_pause) -> Outlook:
    view, chance, start = position.view, _QuickChance(seed), MemoryEvent.copy_of(position.view.event)
    deciding, hurdle = _deciding_stage(view), _hurdle(view)
    is_over = view.is_closed or start.apply(Edits()).is_over
    wins, advances = defaultdict[EntrantId, float](float), defaultdict[EntrantId, float](float)
    played = 1 if is_over else runs
    for _run in range(played):
        ended = EventView(event := MemoryEvent.copy_of(start))
        if not is_over:
            play_out(event, position, chance, pause)
        first = [entrant for rank, entrant in place_everyone(ended, position.disqualified) if rank == 1]
        for entrant in first:
            wins[entrant] += 1 / len(first)
        for entrant, share in _advanced(view, ended, deciding, hurdle, first).items():
            advances[entrant] += share

    hopefuls, through = (
        _hopefuls(view, deciding),
        _entrants_of(view, deciding) if deciding.rules.entry else set(),
    )
    chances = {}
    for entrant in position.ratings:
        win, advance = wins[entrant] / played, advances[entrant] / played
        if is_over:
            proved = {0.0: False, 1.0: True}
            chances[entrant] = Chances(win, advance, proved.get(win), proved.get(advance))
        else:
            is_out = False if entrant not in hopefuls and not win else None
            will_advance = True if entrant in through else None if advance else is_out
            chances[entrant] = Chances(win, advance, is_out, will_advance)
    return Outlook(runs, hurdle, chances)


def play_out(
    event: MemoryEvent, position: Position, chance: Chance, pause: Callable[[], None] = no_pause
) -> None:
    """Stop at the end, or where too few are left to pair a round."""
    while not event.is_over:
        pause()
        view = EventView(event)
        if ready := [match for match in event.open_matches if match.state.status in PLAYABLE]:
            scorelines = {}
            for match in ready:
                ratings = [position.ratings[entrant] for entrant in match.state.entrants]
                scorelines[match] = event.stages[match.stage].simulated(match, ratings, event.leavers, chance)
            event.record(scorelines)
        elif due := rounds_due(view):
            number = event.rounds_in(due[0]) + 1
            if len(field := field_of(view, due[0], number)) < 2:
                return
            pairer = due[0].kind.pairer
            assert pairer
            event.add_round(
                due[0], round_plans(view, due[0], number, pairer.pair_roughly(due[0].rules, field, chance))
            )
        else:
            ties = ((s, [tie for tie in s.kind.ties(view, s) if tie.blocking]) for s in event.stages)
            stage, blocking = next((found for found in ties if found[1]), (event.stages[0], []))
            orders = [chance.shuffled(tie.entrants) for tie in blocking]
            event.decide(stage, *(Verdict({one: at for at, one in enumerate(order)}) for order in orders))
            if not blocking:
                return


def _deciding_stage(view: EventView) -> LiveStage:
    return [stage for stage in view.stages if not stage.rules.band or stage.rules.band[0][0] == 1][-1]


def _hurdle(view: EventView) -> Hurdle:
    deciding = _deciding_stage(view)
    if deciding.rules.entry:
        is_plain = len(view.stages) == 2 and view.stages[0].rules.table and not deciding.rules.table
        return Hurdle.REACH_KNOCKOUT if is_plain else Hurdle.REACH_DECIDING_STAGE
    if not deciding.rules.table:
        return Hurdle.WIN_AGAIN
    return Hurdle.TOP_GROUP if len(view.members(deciding)) > 1 else Hurdle.TOP_TABLE


def _entrants_of(view: EventView, stage: LiveStage) -> set[EntrantId]:
    if stage.rules.table:
        return {entrant for members in view.members(stage).values() for entrant in members}
    return {entrant for match in view.matches_in(stage) for entrant in match.state.entrants}


def _advanced(
    start: EventView, ended: EventView, deciding: LiveStage, hurdle: Hurdle, first: Sequence[EntrantId]
) -> dict[EntrantId, float]:
    if hurdle is Hurdle.WIN_AGAIN:
        pairs = zip(start.matches_in(deciding), ended.matches_in(deciding), strict=True)
        winners = (
            winner
            for before, after in pairs
            if before.state.status in OPEN and len(after.state.entrants) > 1 and _is_for_the_title(after.plan)
            for winner in deciding.kind.going_on(deciding.rules, after)
        )
        return dict.fromkeys((*first, *winners), 1)
    if hurdle is Hurdle.TOP_GROUP:
        tops = (table.tiers()[0] for table in ended.tables(deciding).tables.values())
        return {row.entrant: 1 / len(top) for top in tops for row in top}
    if hurdle is Hurdle.TOP_TABLE:
        return dict.fromkeys(first, 1 / len(first))
    return dict.fromkeys(_entrants_of(ended, deciding), 1)


def _is_for_the_title(plan: MatchPlan) -> bool:
    return plan.leg != 1 and not plan.key.endswith(THIRD_PLACE_KEY) and "-" not in (plan.bracket or "")


def _hopefuls(view: EventView, stage: LiveStage) -> set[EntrantId]:
    """Return all who could still come top of this stage. It may be too many, but never too few."""
    if stage.rules.table:
        inside = _entrants_of(view, stage)
    else:
        matches = (m for m in view.matches_in(stage) if m.state.status in OPEN and _is_for_the_title(m.plan))
        inside = {entrant for match in matches for entrant in match.state.entrants}
    sides = (
        side for m in view.matches_in(stage) for side in zip(m.plan.sources, m.state.occupants, strict=True)
    )
    is_waiting = any(isinstance(source, TableSource) and occupant is UNDECIDED for source, occupant in sides)
    # If all who are left have gone, the placings may reach back to those beaten.
    if is_waiting or not view.is_filled(stage) or inside <= view.event.leavers.keys():
        return set(view.event.entrants())
    return inside
