from common.text import gettext_noop
from tournaments.engine.formats.base import Format
from tournaments.engine.knockout import knockout_stage, side_by_side
from tournaments.engine.options import GroupsOption, KnockoutOptions, TieLegsOption
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.stages.brackets import SINGLE_ELIMINATION


class SingleEliminationOptions(KnockoutOptions):
    legs: TieLegsOption = 1
    groups: GroupsOption = 1


def structure(draw: Draw, options: SingleEliminationOptions) -> StagePlan:
    rules = options.knockout(options.legs, "legs")
    return side_by_side(draw, options.groups, lambda lines: knockout_stage(lines, rules))


FORMAT = Format.of_one_stage(
    SINGLE_ELIMINATION, gettext_noop("Single elimination"), SingleEliminationOptions, structure
)
