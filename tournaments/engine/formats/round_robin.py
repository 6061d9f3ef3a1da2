from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.fixtures import all_play_all, check_group_sizes, completed, table_stage
from tournaments.engine.formats.base import Format
from tournaments.engine.groups import given_groups, groups_of
from tournaments.engine.options import BestOfOption, GroupsOption, LegsOption, TableOptions
from tournaments.engine.plan import Draw, Fixture, StagePlan
from tournaments.engine.rules import StageRules
from tournaments.engine.stages.kind import Room
from tournaments.engine.stages.tables import Tables


class RoundRobin(Tables):
    all_play_all = True
    can_strike_results = True
    lists_matches = False

    def resting(self, members: Iterable[int], playing: Collection[int]) -> list[int]:
        return [member for member in members if member not in playing]

    def options_implied(self, fixtures: Sequence[Fixture], *, is_over: bool) -> dict[str, Any]:
        """It goes by the pair that meets least, so that one repeated row stands out."""
        legs = min(Counter(frozenset((one.home, one.away)) for one in fixtures).values(), default=1)
        return {"legs": legs} if legs > 1 else {}

    def room(self, full: StagePlan) -> Room:
        pairs = sum(len(members) * (len(members) - 1) // 2 for members in full.groups.values())
        return Room(len(full.matches) // pairs)

    def missing_fixtures(self, full: StagePlan, given: Sequence[Fixture]) -> list[Fixture]:
        group_of = {int(seed): name for name, members in full.groups.items() for seed in members}
        by_group, legs = defaultdict(list), self.room(full).meetings
        for fixture in given:
            by_group[group_of[fixture.home]].append(fixture)
        return [
            fixture
            for name, members in full.groups.items()
            for fixture in completed(by_group[name], members, legs, full.rules.sport)[len(by_group[name]) :]
        ]


ROUND_ROBIN = RoundRobin("round-robin")


class RoundRobinOptions(TableOptions):
    legs: LegsOption = 1
    best_of: BestOfOption = 1
    groups: GroupsOption = 1


def structure(draw: Draw, options: RoundRobinOptions) -> StagePlan:
    groups = groups_of(draw, options.groups) if options.groups > 1 else given_groups(draw)
    groups, fixtures = groups or {"": list(draw.entries)}, list(draw.fixtures)
    if not fixtures:
        check_group_sizes([len(entries) for entries in groups.values()], options.legs)
        for entries in groups.values():
            fixtures += all_play_all([entry.seed for entry in entries], options.legs, draw.sport)
    rules = StageRules(best_of=options.best_of, table=options.table_rules)
    return table_stage(_("Round robin"), ROUND_ROBIN, groups, fixtures, rules)


FORMAT = Format.of_one_stage(
    ROUND_ROBIN, gettext_noop("Round robin"), RoundRobinOptions, structure, takes_groups=True
)
