from tournaments.engine.formats.base import Format
from tournaments.engine.knockout import knockout_stage, seeded_lines
from tournaments.engine.options import Options, ThirdPlaceOption
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.text import gettext_noop


class SingleEliminationOptions(Options):
    third_place: ThirdPlaceOption = False


def build(draw: Draw, options: SingleEliminationOptions) -> list[StagePlan]:
    return [knockout_stage(seeded_lines(len(draw.entries)), third_place=options.third_place)]


FORMAT = Format(
    "single-elimination",
    gettext_noop("Single elimination"),
    SingleEliminationOptions,
    build,
    has_knockout=True,
)
