from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from pydantic.fields import FieldInfo

from common.errors import BadInput
from common.options import OptionsT, read_options
from common.text import gettext as _
from tournaments.engine.fixtures import check_match_count
from tournaments.engine.limits import MAX_ENTRANTS, MIN_ENTRANTS
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.sports.options import SportOptions
from tournaments.engine.stages.chain import Link, chained
from tournaments.engine.stages.kind import Kind
from tournaments.engine.stages.table_numbers import with_tables


def check_field_size(count: int, fewest: int = MIN_ENTRANTS) -> None:
    if not fewest <= count <= MAX_ENTRANTS:
        message = _("An event needs %(least)d to %(most)d entrants, and this one has %(count)d.")
        raise BadInput({"entrants": message % {"least": fewest, "most": MAX_ENTRANTS, "count": count}})


@dataclass(frozen=True)
class Format(Generic[OptionsT]):
    """A pure function from entrants and options to the stages, with the matches known at the start."""

    name: str
    title: str
    options: type[OptionsT]
    build: Callable[[Draw, OptionsT], list[StagePlan]]
    # For a format that can be a stage of a chain: its kind, and its one stage for seeds 1, 2, 3 and on.
    kind: Kind | None = None
    structure: Callable[[Draw, OptionsT], StagePlan] | None = None
    takes_a_sport: bool = True
    takes_groups: bool = False  # that are given with the entrants
    fewest_entrants: int = MIN_ENTRANTS
    defaults: Mapping[str, Any] = field(default_factory=dict)  # where they differ from the options' own

    @classmethod
    def of_one_stage(
        cls,
        kind: Kind,
        title: str,
        options: type[OptionsT],
        structure: Callable[[Draw, OptionsT], StagePlan],
        *,
        takes_groups: bool = False,
    ) -> "Format[OptionsT]":
        def build(draw: Draw, chosen: OptionsT) -> list[StagePlan]:
            return chained(draw, [Link(lambda own: structure(own, chosen))])

        return cls(kind.name, title, options, build, kind, structure, takes_groups=takes_groups)

    def read_options(self, given: Mapping[str, Any]) -> OptionsT:
        """Return its own options. Those of a sport give them their defaults."""
        sport = self.read_sport(given)
        own = {name: value for name, value in given.items() if name not in sport.model_fields_set}
        options = sport.format_options(own, self.options.model_fields)
        return read_options(self.options, {**self.defaults, **options})

    def read_sport(self, given: Mapping[str, Any]) -> SportOptions:
        names = SportOptions.model_fields if self.takes_a_sport else ()
        sport = read_options(SportOptions, {name: given[name] for name in names if name in given})
        sport.rules(None)  # which refuses any that the sport doesn't have
        return sport

    @property
    def option_fields(self) -> dict[str, FieldInfo]:
        """All that it takes: its own, and a sport's."""
        return self.options.model_fields | (SportOptions.model_fields if self.takes_a_sport else {})

    def in_its_sport(self, draw: Draw, given: Mapping[str, Any]) -> Draw:
        return replace(draw, sport=self.read_sport(given).rules(None))

    def with_sport(self, plan: StagePlan, given: Mapping[str, Any]) -> StagePlan:
        """Return one of its stages, scored by the sport that these options choose."""
        rules = self.read_sport(given).rules(plan.rules.table.points if plan.rules.table else None)
        if rules is None:
            return plan
        if rules.scoring != "goals" and any(match.leg for match in plan.matches):
            message = _("A two-legged tie adds up goals or points, and this sport is won in another way.")
            raise BadInput({"options.sport": message})
        return replace(plan, rules=plan.rules.model_copy(update={"sport": rules}))

    def with_implied(self, given: Mapping[str, Any], implied: Mapping[str, Any]) -> dict[str, Any]:
        """Return the given options, and those of the implied ones that it has and that were left open."""
        left_open = (name for name in implied if name in self.options.model_fields and not given.get(name))
        return {**given, **{name: implied[name] for name in left_open}}

    def plan(self, draw: Draw, given_options: Mapping[str, Any]) -> list[StagePlan]:
        options = self.read_options(given_options)
        check_field_size(len(draw.entries), self.fewest_entrants)
        stages = self.build(self.in_its_sport(draw, given_options), options)
        check_match_count(sum(len(stage.matches) + stage.matches_to_come for stage in stages))
        scored = [self.with_sport(stage, given_options) for stage in stages]
        # A sport may number tables, which were shared out before it was known.
        return scored if scored[0] is stages[0] else with_tables(scored)
