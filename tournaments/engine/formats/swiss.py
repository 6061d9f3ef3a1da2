import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from common.errors import BadInput
from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.criteria import POINTS
from tournaments.engine.fixtures import table_stage
from tournaments.engine.formats.base import Format
from tournaments.engine.formats.groups_knockout import advancement_into
from tournaments.engine.knockout import knockout_stage, seed_order
from tournaments.engine.options import BestOfOption, RankingOption, TableOptions
from tournaments.engine.paths import Nobody, Place, Source
from tournaments.engine.plan import Draw, MatchPlan, StagePlan
from tournaments.engine.rules import Ranking, StageKind, StageRules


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


def build(draw: Draw, options: SwissOptions) -> list[StagePlan]:
    """Plans no Swiss matches beyond those that the draw brings: each round is paired when it is due."""
    size, cut = len(draw.entries), options.top_cut
    if cut == 1 or cut > size:
        raise BadInput({"options.top_cut": _("Give 0 for no cut, or from 2 to the %d entrants.") % size})
    lines: list[Source] = [Place("", seed) if seed <= cut else Nobody() for seed in seed_order(cut)]
    advancement = advancement_into(lines, [""], cut) if cut else None
    table = table_stage(_("Swiss rounds"), {"": draw.entries}, draw.fixtures, StageRules())
    given_rounds = _rounds_in(table.matches)
    rounds = options.rounds or max(given_rounds, (size - 1).bit_length())
    if rounds > (most := size - 1 + size % 2):
        message = _("%(size)d entrants can play at most %(most)d rounds without a rematch.")
        raise BadInput({"options.rounds": message % {"size": size, "most": most}})
    if rounds < given_rounds:
        raise BadInput({"options.rounds": _("The file already has %d rounds.") % given_rounds})
    rules = StageRules(
        best_of=options.best_of, swiss_rounds=rounds, table=options.table_rules, advancement=advancement
    )
    to_come = (rounds - given_rounds) * math.ceil(size / 2)
    stages = [replace(table, kind=StageKind.SWISS, rules=rules, matches_to_come=to_come)]
    if cut:
        stages.append(
            replace(knockout_stage(lines, third_place=False, best_of=options.best_of), name=_("Top cut"))
        )
    return stages


def _rounds_in(given: Sequence[MatchPlan]) -> int:
    """Later rounds are paired on these, so they must be real rounds."""
    numbers = {match.round for match in given}
    if skipped := set(range(1, max(numbers, default=0))) - numbers:
        raise BadInput({"file": _("Round %d has no matches, though a later one has.") % min(skipped)})
    seats = Counter((match.round, side) for match in given for side in match.sources)
    if doubled := [number for (number, _side), count in seats.items() if count > 1]:
        raise BadInput({"file": _("Somebody plays twice in round %d.") % min(doubled)})
    return len(numbers)


FORMAT = Format("swiss", gettext_noop("Swiss"), SwissOptions, build, has_tables=True)
