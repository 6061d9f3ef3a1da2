import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from common.errors import BadInput
from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.criteria import POINTS
from tournaments.engine.event import LiveStage
from tournaments.engine.fixtures import table_stage, with_rounds
from tournaments.engine.formats.base import Format
from tournaments.engine.knockout import Knockout, after_the_tables, knockout_stage, seeded_lines, side_by_side
from tournaments.engine.matches import LiveMatch
from tournaments.engine.options import BestOfOption, RankingOption, TableOptions
from tournaments.engine.pairing.in_twos import InTwos
from tournaments.engine.paths import EntrantId, Place
from tournaments.engine.plan import Draw, Fixture, MatchPlan, StagePlan
from tournaments.engine.rules import FOOTBALL, Intake, Ranking, StageRules
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.stages.chain import Link, chained, shares_a_club
from tournaments.engine.stages.paired_rounds import PairedRounds
from tournaments.engine.view import EventView


class Swiss(PairedRounds):
    pairer = InTwos()
    columns = "record"

    def takes_half_byes(self, rules: StageRules) -> bool:
        return Terms(rules.best_of, needs_winner=False, sport=rules.sport or FOOTBALL).may_be_drawn

    def half_byes(
        self, view: EventView, stage: LiveStage, matches: Sequence[LiveMatch]
    ) -> list[tuple[EntrantId, int]]:
        """One counts once its round is paired, as any bye does."""
        if not (asked := view.event.half_byes(stage)):
            return []
        counted = {id(state) for state in self.counted(view, stage, matches)[0]}
        paired = {(one, m.plan.round) for m in matches if id(m.state) in counted for one in m.state.entrants}
        rounds = {number for _entrant, number in paired}
        return sorted(one for one in asked if one[1] in rounds and one not in paired)

    def options_implied(self, fixtures: Sequence[Fixture], *, is_over: bool) -> dict[str, Any]:
        return (
            {"rounds": max((one.round or 1 for one in with_rounds(fixtures)), default=1)} if is_over else {}
        )


SWISS = Swiss("swiss")


class SwissOptions(TableOptions):
    ranking: RankingOption = Ranking(criteria=(POINTS, "buchholz", "sonneborn-berger"))
    rounds: Annotated[
        int | None,
        Field(
            ge=1,
            title=gettext_noop("Rounds"),
            description=gettext_noop("Leave empty for as many as it takes to find one winner."),
        ),
    ] = None
    top_cut: Annotated[
        int,
        Field(
            ge=0,
            title=gettext_noop("Top cut"),
            description=gettext_noop("How many go on to a knockout, seeded by the table. 0 for none."),
        ),
    ] = 0
    best_of: BestOfOption = 1
    half_byes: Annotated[
        int,
        Field(
            ge=0,
            le=99,
            title=gettext_noop("Half-point byes"),
            description=gettext_noop(
                "How many each may ask for from their own link, if matches can be drawn. 0 for none."
            ),
        ),
    ] = 0


def build(draw: Draw, options: SwissOptions) -> list[StagePlan]:
    size, cut = len(draw.entries), options.top_cut
    if cut == 1 or cut > size:
        raise BadInput({"options.top_cut": _("Give 0 for no cut, or from 2 to the %d entrants.") % size})
    rounds, rules = Link(lambda own: _rounds(own, options)), Knockout(best_of=options.best_of)
    if not cut:
        return chained(draw, [rounds])
    if shares_a_club(draw.entries) and draw.keeps_clubs_apart:  # who must be kept apart is known only later
        top = [Intake(stage=0, first=1, last=cut)]
        knockout = Link(
            lambda own: side_by_side(own, 1, lambda lines: knockout_stage(lines, rules)), _("Top cut"), top
        )
        return chained(draw, [rounds, knockout])
    lines = seeded_lines([Place("", place) for place in range(1, cut + 1)])
    return [*chained(draw, [rounds]), after_the_tables(lines, rules, name=_("Top cut"))]


def structure(draw: Draw, options: SwissOptions) -> StagePlan:
    if options.top_cut:
        raise BadInput({"options.top_cut": _("In a chain, add the top cut as a stage of its own.")})
    return _rounds(draw, options)


def _rounds(draw: Draw, options: SwissOptions) -> StagePlan:
    """Plans no matches beyond those that the draw brings: each round is paired when it is due."""
    size = len(draw.entries)
    rules = StageRules(best_of=options.best_of, table=options.table_rules, half_byes=options.half_byes)
    table = table_stage(_("Swiss rounds"), SWISS, {"": draw.entries}, draw.fixtures, rules)
    given_rounds = _rounds_in(table.matches)
    rounds = options.rounds or max(given_rounds, (size - 1).bit_length())
    has_its_rematches = rounds == given_rounds and draw.sport  # as an online Swiss may allow
    if rounds > (most := size - 1 + size % 2) and not has_its_rematches:
        message = _("%(size)d entrants can play at most %(most)d rounds without a rematch.")
        raise BadInput({"options.rounds": message % {"size": size, "most": most}})
    if rounds < given_rounds:
        raise BadInput({"options.rounds": _("The file already has %d rounds.") % given_rounds})
    to_come = (rounds - given_rounds) * math.ceil(size / 2)
    return replace(table, rules=rules.model_copy(update={"paired_rounds": rounds}), matches_to_come=to_come)


def _rounds_in(given: Sequence[MatchPlan]) -> int:
    """Later rounds are paired on these, so they must be real rounds."""
    numbers = {match.round for match in given}
    if skipped := set(range(1, max(numbers, default=0))) - numbers:
        raise BadInput({"file": _("Round %d has no matches, though a later one has.") % min(skipped)})
    seats = Counter((match.round, side) for match in given for side in match.sources)
    if doubled := [number for (number, _side), count in seats.items() if count > 1]:
        raise BadInput({"file": _("Somebody plays twice in round %d.") % min(doubled)})
    return len(numbers)


FORMAT = Format("swiss", gettext_noop("Swiss"), SwissOptions, build, SWISS, structure)
