"""The options that formats share. Titles and descriptions become the admin's labels and help text."""

from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator

from common.errors import BadInput
from common.options import Options
from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.criteria import REAPPLY, STEPS, is_head_to_head
from tournaments.engine.knockout import Knockout
from tournaments.engine.limits import MAX_BEST_OF, MAX_ENTRANTS, MAX_POINTS, MAX_RANKING_STEPS
from tournaments.engine.named_rankings import NAMED_RANKINGS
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
        if not isinstance(step, str) or step not in STEPS:
            message = _("%(step)r is not a criterion. Choose from %(known)s.")
            raise ValueError(message % {"step": step, "known": ", ".join(STEPS)})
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
GroupsOption = Annotated[
    int,
    Field(
        ge=1,
        title=gettext_noop("Groups"),
        description=gettext_noop("How many are played side by side, each by a part of the field."),
    ),
]
PlacesOption = Annotated[
    int,
    Field(
        ge=1,
        le=MAX_ENTRANTS,
        title=gettext_noop("Places played out"),
        description=gettext_noop("Losers play on for every place down to this one. Use 8 for 5th to 8th."),
    ),
]
TieLegsOption = Annotated[
    int,
    Field(
        ge=1,
        le=2,
        title=gettext_noop("Legs in a knockout tie"),
        description=gettext_noop("With 2, a tie is played home and away, and won on aggregate."),
    ),
]
AwayGoalsOption = Annotated[
    bool,
    Field(
        title=gettext_noop("Away goals"),
        description=gettext_noop("A tie that is level on aggregate goes to whoever scored more away."),
    ),
]


class TableOptions(Options):
    points: PointsOption = Points(3, 1, 0)
    ranking: RankingOption = NAMED_RANKINGS["fifa"]

    @property
    def table_rules(self) -> TableRules:
        return TableRules(points=self.points, ranking=self.ranking)


class FinalsOptions(Options):
    best_of: BestOfOption = 1
    finals_best_of: Annotated[
        Annotated[int, Field(ge=1, le=MAX_BEST_OF), AfterValidator(_must_be_odd)] | None,
        Field(
            title=gettext_noop("Best of, in the finals"),
            description=gettext_noop("For longer finals. Leave empty to play them like the rest."),
        ),
    ] = None
    finals_from: Annotated[
        int,
        Field(
            ge=2,
            le=MAX_ENTRANTS,
            title=gettext_noop("Entrants left when the finals begin"),
            description=gettext_noop(
                "How many are left by then: 2 for the final, 4 for the semi-finals too."
            ),
        ),
    ] = 2


class KnockoutOptions(FinalsOptions):
    third_place: ThirdPlaceOption = False
    places: PlacesOption = 2
    final_legs: Annotated[
        int, Field(ge=1, le=2, title=gettext_noop("Legs in the final"), description=gettext_noop("1 or 2."))
    ] = 1
    away_goals: AwayGoalsOption = False

    def knockout(self, legs: int, legs_option: str) -> Knockout:
        places = max(self.places, 4 * self.third_place)
        rules = Knockout(
            places,
            self.best_of,
            self.finals_best_of,
            self.finals_from,
            legs,
            self.final_legs,
            self.away_goals,
        )
        before_the_final = {rules.best_of_for(4, size=3), self.best_of}
        in_the_last_round = {rules.best_of_for(2), rules.best_of_for(max(places, 2))}
        for option, count, lengths in (
            (legs_option, legs, before_the_final),
            ("final_legs", self.final_legs, in_the_last_round),
        ):
            if count > 1 and lengths != {1}:
                message = _("A tie is either two legs on aggregate or a best-of, and can't be both.")
                raise BadInput({f"options.{option}": message})
        return rules
