"""Real football competitions: groups and a knockout, with the organiser's own bracket, read from TOML."""

import tomllib
from functools import cache, partial
from importlib.resources import files
from typing import Any

from common.errors import BadInput
from common.options import read_options
from common.text import gettext as _
from tournaments.engine.criteria import across_groups
from tournaments.engine.fixtures import check_group_sizes
from tournaments.engine.formats.base import Format
from tournaments.engine.formats.groups_knockout import GroupsThenKnockout, group_stage
from tournaments.engine.groups import drawn_groups, given_groups, group_name
from tournaments.engine.knockout import after_the_tables, thirds_in
from tournaments.engine.paths import BestThird, Place, Source
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.rules import Frozen
from tournaments.engine.stages.chain import Link, chained

_FOLDER = files("tournaments.engine") / "presets"
_GROUP_SIZE = 4
_ADVANCE = 2


class PresetThirds(Frozen):
    table: str
    ranking: list[str]


class Preset(Frozen):
    editions: dict[str, str]  # the name and title of each format that these rules serve
    groups: int
    bracket: list[tuple[str, str]]
    options: dict[str, Any]
    thirds: PresetThirds | None = None


class ThirdsTable(Frozen):
    opponents: list[str]
    allocation: dict[str, str]


@cache
def _thirds_table(name: str) -> ThirdsTable:
    return ThirdsTable(**tomllib.loads((_FOLDER / "thirds" / f"{name}.toml").read_text(encoding="utf-8")))


def _lines(preset: Preset, table: ThirdsTable | None) -> list[Source]:
    def source(code: str, opponent: str) -> Source:
        place, groups = int(code[0]), code[1:]
        if table and place > _ADVANCE:
            return BestThird(table.opponents.index(opponent), tuple(groups))
        return Place(groups, place)

    return [line for one, other in preset.bracket for line in (source(one, other), source(other, one))]


def _build(preset: Preset, draw: Draw, options: GroupsThenKnockout) -> list[StagePlan]:
    names = [group_name(index) for index in range(preset.groups)]
    if len(draw.entries) != preset.groups * _GROUP_SIZE:
        message = _("This competition has exactly %(needed)d entrants, not %(count)d.")
        counts = {"needed": preset.groups * _GROUP_SIZE, "count": len(draw.entries)}
        raise BadInput({"entrants": message % counts})
    groups = given_groups(draw) or drawn_groups(draw, preset.groups)
    for name, entries in groups.items():
        if name not in names or len(entries) != _GROUP_SIZE:
            message = _("This competition has groups A to %(last)s, of four. Group %(name)s has %(count)d.")
            raise BadInput({"entrants": message % {"last": names[-1], "name": name, "count": len(entries)}})
    check_group_sizes([_GROUP_SIZE] * preset.groups, options.legs)
    table = _thirds_table(preset.thirds.table) if preset.thirds else None
    lines, thirds = _lines(preset, table), None
    if preset.thirds and table:
        own_rules = options.ranking == read_options(GroupsThenKnockout, preset.options).ranking
        criteria = preset.thirds.ranking if own_rules else across_groups(options.ranking)
        thirds = thirds_in(lines, criteria, table.allocation)
    first = chained(draw, [Link(lambda own: group_stage(own, groups, options))])
    return [*first, after_the_tables(lines, options.knockout_rules, thirds=thirds)]


def load_presets() -> list[Format[GroupsThenKnockout]]:
    formats = []
    for path in _FOLDER.iterdir():
        if path.name.endswith(".toml"):
            preset = Preset(**tomllib.loads(path.read_text(encoding="utf-8")))
            formats += [
                Format(
                    name,
                    title,
                    GroupsThenKnockout,
                    partial(_build, preset),
                    takes_groups=True,
                    defaults=preset.options,
                )
                for name, title in preset.editions.items()
            ]
    return sorted(formats, key=lambda found: found.name)
