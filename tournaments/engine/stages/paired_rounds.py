"""The kinds of stage whose pairer makes each round once the last is over."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

from common.errors import Conflict
from common.text import gettext as _
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import LiveMatch, MatchState, Status
from tournaments.engine.paths import UNDECIDED
from tournaments.engine.plan import MatchPlan, StagePlan
from tournaments.engine.stages.tables import Tables
from tournaments.engine.view import EventView


class PairedRounds(Tables):
    draws_opponents = True
    byes_score = True
    needs_every_fixture = False

    def at_tables(self, plan: StagePlan, before: int) -> tuple[StagePlan, int]:
        plan, last = super().at_tables(plan, before)
        if not (self.pairer and self.pairer.numbers_tables(plan.rules)):
            return plan, last
        rules = plan.rules.model_copy(update={"tables_before": before})
        players = len(plan.berths) or len(plan.groups[""])
        return replace(plan, rules=rules), before + self.pairer.tables_for(rules, players)

    def rounds_to_pair(self, view: EventView, stage: LiveStage) -> range:
        return range(view.event.rounds_in(stage) or 1, stage.rules.paired_rounds + 1)

    def counted(
        self, view: EventView, stage: LiveStage, matches: Sequence[LiveMatch]
    ) -> tuple[list[MatchState], bool]:
        matches = [one for one in matches if one.state.entrants and UNDECIDED not in one.state.occupants]
        latest = max((match.plan.round for match in matches), default=0)
        in_latest = [match.state for match in matches if match.plan.round == latest]
        if any(one.status is Status.CANCELLED for one in in_latest) and not any(s.result for s in in_latest):
            # Nobody else had the chance to score in it, so its byes and walkovers don't count either.
            return [match.state for match in matches if match.plan.round < latest], True
        return [match.state for match in matches], self.has_more_to_come(view, stage)

    def has_more_to_come(self, view: EventView, stage: LiveStage) -> bool:
        if stage.has_berths and view.is_filled(stage):
            holders = {holder.entrant for holder in view.berths(stage).holders.values()}
            if len(holders - view.departures(stage).gone) < 2:
                return False
        return view.rounds_left(stage) > 0

    def check_room(self, view: EventView, stage: LiveStage) -> None:
        if view.event.closed or not (view.rounds_left(stage) or view.event.count_open(1, stage)):
            raise Conflict(_("The rounds are over."), code="started")

    def meetings(self, matches: Callable[[], Sequence[LiveMatch]]) -> Callable[[MatchPlan], Hashable]:
        return lambda plan: plan.round

    def waits_for(self, matches: Sequence[LiveMatch]) -> Mapping[str, frozenset[str]]:
        keys = defaultdict(set)
        for match in matches:
            keys[match.plan.round].add(match.plan.key)
        rounds = {number + 1: frozenset(own) for number, own in keys.items()}
        return {match.plan.key: rounds.get(match.plan.round, frozenset()) for match in matches}
