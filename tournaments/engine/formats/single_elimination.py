from common.options import Options
from common.text import gettext_noop
from tournaments.engine.formats.base import Format
from tournaments.engine.knockout import knockout_stage, seeded_lines
from tournaments.engine.options import BestOfOption, ThirdPlaceOption
from tournaments.engine.plan import Draw, StagePlan


class SingleEliminationOptions(Options):
    third_place: ThirdPlaceOption = False
    best_of: BestOfOption = 1


def build(draw: Draw, options: SingleEliminationOptions) -> list[StagePlan]:
    lines = seeded_lines(len(draw.entries))
    return [knockout_stage(lines, third_place=options.third_place, best_of=options.best_of)]


FORMAT = Format(
    "single-elimination",
    gettext_noop("Single elimination"),
    SingleEliminationOptions,
    build,
    has_knockout=True,
)
