from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.fixtures import all_play_all, check_group_sizes, table_stage
from tournaments.engine.formats.base import Format
from tournaments.engine.groups import given_groups
from tournaments.engine.options import BestOfOption, LegsOption, TableOptions
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.rules import StageRules


class RoundRobinOptions(TableOptions):
    legs: LegsOption = 1
    best_of: BestOfOption = 1


def build(draw: Draw, options: RoundRobinOptions) -> list[StagePlan]:
    groups = given_groups(draw) or {"": list(draw.entries)}
    fixtures = list(draw.fixtures)
    if not fixtures:
        check_group_sizes([len(entries) for entries in groups.values()], options.legs)
        for entries in groups.values():
            fixtures += all_play_all([entry.seed for entry in entries], options.legs)
    rules = StageRules(best_of=options.best_of, table=options.table_rules)
    return [table_stage(_("Round robin"), groups, fixtures, rules)]


FORMAT = Format("round-robin", gettext_noop("Round robin"), RoundRobinOptions, build, has_tables=True)
