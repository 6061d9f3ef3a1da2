import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from common.errors import BadInput
from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.criteria import POINTS, is_head_to_head
from tournaments.engine.crossing import crossed_lines
from tournaments.engine.fixtures import check_group_sizes, completed, table_stage
from tournaments.engine.formats.base import Format
from tournaments.engine.groups import drawn_groups, given_groups
from tournaments.engine.knockout import knockout_stage
from tournaments.engine.options import LegsOption, TableOptions, ThirdPlaceOption
from tournaments.engine.paths import BestThird, Place, Source
from tournaments.engine.plan import Draw, Entry, Fixture, StagePlan
from tournaments.engine.rules import Advancement, StageRules, ThirdsRules

_USUAL_GROUP_SIZE = 4


class GroupsThenKnockout(TableOptions):
    legs: LegsOption = 1
    third_place: ThirdPlaceOption = False

    @property
    def criteria_across_groups(self) -> list[str]:
        return [step for step in self.ranking.criteria if not is_head_to_head(step)] or [POINTS]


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
    groups = _groups(draw, options.groups)
    _check_qualifiers([len(entries) for entries in groups.values()], options)
    lines = crossed_lines(list(groups), options.advance, options.best_thirds)
    advancement = advancement_into(lines, list(groups), options.advance, options.criteria_across_groups)
    return group_and_knockout_stages(draw, groups, lines, advancement, options)


def _groups(draw: Draw, count: int | None) -> dict[str, list[Entry]]:
    size = len(draw.entries)
    if groups := given_groups(draw):
        if count not in (None, len(groups)):
            raise BadInput({"options.groups": _("The entrants are given in %d groups.") % len(groups)})
        return groups
    if count and count > size // 2:
        message = _("%(size)d entrants fill at most %(most)d groups.")
        raise BadInput({"options.groups": message % {"size": size, "most": size // 2}})
    return drawn_groups(draw, count or math.ceil(size / _USUAL_GROUP_SIZE))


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


def advancement_into(
    lines: Sequence[Source],
    groups: Sequence[str],
    places: int,
    thirds_criteria: Sequence[str] = (),
    thirds_allocation: dict[str, str] | None = None,
) -> Advancement:
    opponents: dict[int, tuple[str, int] | None] = {}
    facing_next = []
    for line, source in enumerate(lines):
        opponent = lines[line ^ 1]
        if isinstance(source, BestThird):
            opponents[source.slot] = (opponent.group, opponent.place) if isinstance(opponent, Place) else None
        elif isinstance(source, Place) and opponent == Place(source.group, source.place + 1):
            facing_next.append((source.group, source.place))
    thirds = ThirdsRules(
        criteria=tuple(thirds_criteria),
        opponents=tuple(opponents[slot] for slot in sorted(opponents)),
        allocation=thirds_allocation,
    )
    return Advancement(
        groups=tuple(groups),
        places=places,
        thirds=thirds if opponents else None,
        facing_next=tuple(facing_next),
    )


def group_and_knockout_stages(
    draw: Draw,
    groups: Mapping[str, Sequence[Entry]],
    lines: Sequence[Source],
    advancement: Advancement,
    options: GroupsThenKnockout,
) -> list[StagePlan]:
    group_of = {entry.seed: name for name, entries in groups.items() for entry in entries}
    given: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in draw.fixtures:
        given[group_of[fixture.home]].append(fixture)
    fixtures = [
        fixture
        for name, entries in groups.items()
        for fixture in completed(given[name], [entry.seed for entry in entries], options.legs)
    ]
    rules = StageRules(table=options.table_rules, advancement=advancement)
    return [
        table_stage(_("Group stage"), groups, fixtures, rules),
        knockout_stage(lines, third_place=options.third_place),
    ]


FORMAT = Format(
    "groups-knockout",
    gettext_noop("Groups, then knockout"),
    GroupsKnockoutOptions,
    build,
    has_tables=True,
    has_knockout=True,
)
