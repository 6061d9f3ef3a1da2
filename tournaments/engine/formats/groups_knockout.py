import math
from collections import defaultdict
from typing import Annotated

from pydantic import Field

from common.errors import BadInput
from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.criteria import across_groups
from tournaments.engine.crossing import crossed_lines
from tournaments.engine.fixtures import check_group_sizes, completed, table_stage
from tournaments.engine.formats.base import Format
from tournaments.engine.formats.round_robin import ROUND_ROBIN
from tournaments.engine.groups import groups_of
from tournaments.engine.knockout import Knockout, after_the_tables, knockout_stage, side_by_side, thirds_in
from tournaments.engine.options import KnockoutOptions, LegsOption, TableOptions, TieLegsOption
from tournaments.engine.plan import Draw, Entry, Fixture, StagePlan
from tournaments.engine.rules import Intake, StageRules
from tournaments.engine.stages.chain import Link, chained, shares_a_club

_USUAL_GROUP_SIZE = 4


class GroupsThenKnockout(KnockoutOptions, TableOptions):
    legs: LegsOption = 1
    knockout_legs: TieLegsOption = 1

    @property
    def knockout_rules(self) -> Knockout:
        return self.knockout(self.knockout_legs, "knockout_legs")


class GroupsKnockoutOptions(GroupsThenKnockout):
    groups: Annotated[
        int | None,
        Field(
            ge=1,
            title=gettext_noop("Groups"),
            description=gettext_noop("Leave empty for groups of about four, or those given with the names."),
        ),
    ] = None
    advance: Annotated[
        int,
        Field(
            ge=1,
            title=gettext_noop("Through from each group"),
            description=gettext_noop("How many of each group go into the knockout."),
        ),
    ] = 2
    best_thirds: Annotated[
        int,
        Field(
            ge=0,
            title=gettext_noop("Best thirds"),
            description=gettext_noop("How many of those just below the qualifying places also go through."),
        ),
    ] = 0


def build(draw: Draw, options: GroupsKnockoutOptions) -> list[StagePlan]:
    groups = groups_of(draw, options.groups, math.ceil(len(draw.entries) / _USUAL_GROUP_SIZE))
    _check_qualifiers([len(entries) for entries in groups.values()], options)
    first, rules = Link(lambda own: group_stage(own, groups, options)), options.knockout_rules
    if shares_a_club(draw.entries) and draw.keeps_clubs_apart:  # who must be kept apart is known only later
        best = len(groups) * options.advance + options.best_thirds
        top = [Intake(stage=0, first=1, last=options.advance + bool(options.best_thirds), best=best)]
        knockout = Link(
            lambda own: side_by_side(own, 1, lambda lines: knockout_stage(lines, rules)), intakes=top
        )
        return chained(draw, [first, knockout])
    lines = crossed_lines(list(groups), options.advance, options.best_thirds)
    thirds = thirds_in(lines, across_groups(options.ranking))
    return [*chained(draw, [first]), after_the_tables(lines, rules, thirds=thirds)]


def _check_qualifiers(sizes: list[int], options: GroupsKnockoutOptions) -> None:
    check_group_sizes(sizes, options.legs)
    if options.advance > min(sizes):
        raise BadInput({"options.advance": _("The smallest group has only %d entrants.") % min(sizes)})
    with_a_third = sum(size > options.advance for size in sizes)
    if options.best_thirds > with_a_third:
        message = _("Only %d groups have an entrant below the qualifying places.")
        raise BadInput({"options.best_thirds": message % with_a_third})
    if len(sizes) * options.advance + options.best_thirds < 2:
        raise BadInput({"options.advance": _("At least two entrants must reach the knockout.")})


def group_stage(draw: Draw, groups: dict[str, list[Entry]], options: GroupsThenKnockout) -> StagePlan:
    group_of = {entry.seed: name for name, entries in groups.items() for entry in entries}
    given: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in draw.fixtures:
        given[group_of[fixture.home]].append(fixture)
    fixtures = [
        fixture
        for name, entries in groups.items()
        for fixture in completed(given[name], [entry.seed for entry in entries], options.legs, draw.sport)
    ]
    rules = StageRules(best_of=options.best_of, table=options.table_rules)
    return table_stage(_("Group stage"), ROUND_ROBIN, groups, fixtures, rules)


FORMAT = Format(
    "groups-knockout", gettext_noop("Groups, then knockout"), GroupsKnockoutOptions, build, takes_groups=True
)
