"""UEFA's Champions League since 2024: a league phase, a play-off, and a bracket whose halves are drawn."""

from dataclasses import replace

from common.chance import Chance
from common.errors import BadInput
from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.formats import league_phase
from tournaments.engine.formats.base import Format
from tournaments.engine.knockout import Knockout, knockout_stage, side_by_side
from tournaments.engine.options import AwayGoalsOption
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.rules import Intake, Lot
from tournaments.engine.stages.chain import Link, chained

_CLUBS, _THROUGH = 36, 24


class ChampionsLeagueOptions(league_phase.LeagueTableOptions):
    away_goals: AwayGoalsOption = False


def build(draw: Draw, options: ChampionsLeagueOptions) -> list[StagePlan]:
    if len(draw.entries) != _CLUBS:
        message = _("This competition has exactly %(needed)d entrants, not %(count)d.")
        raise BadInput({"entrants": message % {"needed": _CLUBS, "count": len(draw.entries)}})
    table = league_phase.LeaguePhaseOptions.model_construct(points=options.points, ranking=options.ranking)
    rules = Knockout(legs=2, away_goals=options.away_goals, play_off=_("Play-off"))
    league, knockout = chained(
        draw,
        [
            Link(lambda own: league_phase.structure(own, table)),
            Link(
                lambda own: side_by_side(own, 1, lambda lines: knockout_stage(lines, rules)),
                intakes=[Intake(stage=0, first=1, last=_THROUGH)],
            ),
        ],
    )
    return [league, _with_lots(knockout, Chance(draw.random_seed, "bracket"))]


def _with_lots(plan: StagePlan, chance: Chance) -> StagePlan:
    assert plan.rules.entry
    lots = tuple(Lot(swapped=bool(chance.below(2))) for _pair in plan.berths[::2])
    berths = tuple(
        berth._replace(expected=berth.expected._replace(first=index // 2 * 2 + 1, last=index // 2 * 2 + 2))
        for index, berth in enumerate(plan.berths)
    )
    entry = plan.rules.entry.model_copy(update={"lots": lots})
    return replace(plan, berths=berths, rules=plan.rules.model_copy(update={"entry": entry}))


FORMAT = Format("champions-league", gettext_noop("Champions League"), ChampionsLeagueOptions, build)
