"""The options that formats share. Titles and descriptions become the admin's labels and help text."""

from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator

from common.options import Options
from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.criteria import NAMED_RANKINGS, REAPPLY, STEP_TITLES, is_head_to_head
from tournaments.engine.limits import MAX_BEST_OF, MAX_POINTS, MAX_RANKING_STEPS
from tournaments.engine.rules import Points, Ranking, TableRules


def _read_points(value: object) -> Points:
    if not (
        isinstance(value, list | tuple)
        and len(value) == len(Points._fields)
        and all(type(number) in (int, float) and abs(number) <= MAX_POINTS for number in value)
    ):
        message = _("Give three numbers of at most %d, for a win, a draw and a loss, such as [3, 1, 0].")
        raise ValueError(message % MAX_POINTS)
    points = Points(*value)
    if not points.win >= points.draw >= points.loss or points.win == points.loss:
        raise ValueError(_("A win must be worth more than a loss, with a draw in between."))
    return points


def _read_ranking(value: object) -> Ranking:
    if isinstance(value, str) and value in NAMED_RANKINGS:
        return NAMED_RANKINGS[value]
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_RANKING_STEPS:
        message = _("Choose one of %(names)s, or give a list of 1 to %(most)d criteria.")
        raise ValueError(message % {"names": ", ".join(NAMED_RANKINGS), "most": MAX_RANKING_STEPS})
    for index, step in enumerate(value):
        if not isinstance(step, str) or step not in STEP_TITLES:
            message = _("%(step)r is not a criterion. Choose from %(known)s.")
            raise ValueError(message % {"step": step, "known": ", ".join(STEP_TITLES)})
        if step == REAPPLY and not any(map(is_head_to_head, value[:index])):
            raise ValueError(_("%s must come after a head-to-head criterion.") % REAPPLY)
    return Ranking(criteria=tuple(value))


def _must_be_odd(games: int) -> int:
    if games % 2 == 0:
        raise ValueError(_("It must be odd, so that one side wins more games."))
    return games


BestOfOption = Annotated[
    int,
    Field(
        ge=1,
        le=MAX_BEST_OF,
        title=gettext_noop("Best of"),
        description=gettext_noop("Games in a match. Above 1, a match’s score is the games won."),
    ),
    AfterValidator(_must_be_odd),
]
PointsOption = Annotated[
    Points,
    PlainValidator(_read_points),
    Field(title=gettext_noop("Points"), description=gettext_noop("For a win, a draw and a loss.")),
]
RankingOption = Annotated[
    Ranking,
    PlainValidator(_read_ranking),
    Field(
        title=gettext_noop("Ranking"),
        description=gettext_noop("How the table is ordered, and what splits entrants level on points."),
    ),
]
LegsOption = Annotated[
    int,
    Field(
        ge=1,
        le=100,
        title=gettext_noop("Legs"),
        description=gettext_noop("How often each pair meets. Use 2 for home and away."),
    ),
]
ThirdPlaceOption = Annotated[
    bool,
    Field(
        title=gettext_noop("Third-place match"),
        description=gettext_noop("The beaten semi-finalists play for third place."),
    ),
]


class TableOptions(Options):
    points: PointsOption = Points(3, 1, 0)
    ranking: RankingOption = NAMED_RANKINGS["fifa"]

    @property
    def table_rules(self) -> TableRules:
        return TableRules(points=self.points, ranking=self.ranking)
