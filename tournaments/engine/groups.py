"""Puts entrants into groups: as given, or drawn from seeding pots."""

import re
from collections import defaultdict
from string import ascii_uppercase

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.plan import Draw, Entry


def group_name(index: int) -> str:
    """A, B ... Z, AA, AB, like spreadsheet columns."""
    higher, letter = divmod(index, len(ascii_uppercase))
    return (group_name(higher - 1) if higher else "") + ascii_uppercase[letter]


def groups_of(draw: Draw, count: int | None, usual: int = 1) -> dict[str, list[Entry]]:
    """Return the groups that were given, or else `count` of them, or else the `usual` number."""
    size = len(draw.entries)
    if groups := given_groups(draw):
        if count not in (None, len(groups)):
            raise BadInput({"options.groups": _("The entrants are given in %d groups.") % len(groups)})
        return groups
    if count and count > size // 2:
        message = _("%(size)d entrants fill at most %(most)d groups.")
        raise BadInput({"options.groups": message % {"size": size, "most": size // 2}})
    return drawn_groups(draw, count or usual)


def given_groups(draw: Draw) -> dict[str, list[Entry]] | None:
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in draw.entries:
        groups[entry.group].append(entry)
    if "" not in groups:
        return {name: groups[name] for name in sorted(groups, key=_natural_order)}
    if len(groups) > 1:
        message = _("Entrant %d has no group. Give everyone a group, or give none and have them drawn.")
        raise BadInput({"entrants": message % groups[""][0].seed})
    return None


def _natural_order(name: str) -> tuple[int, str]:
    """Group 2 before group 10, and group Z before group AA."""
    is_letters = re.fullmatch("[A-Z]{1,3}", name)
    return len(name) if is_letters else 4, re.sub(r"\d+", lambda digits: digits[0].zfill(40), name.casefold())


def drawn_groups(draw: Draw, count: int) -> dict[str, list[Entry]]:
    """The top seeds head the groups in order. Each further pot sends one entrant to each group."""
    groups = {group_name(index): [entry] for index, entry in enumerate(draw.entries[:count])}
    for pot, start in enumerate(range(count, len(draw.entries), count), 2):
        to_and_fro = list(groups)[:: 1 if pot % 2 else -1]
        names = Chance(draw.random_seed, "pot", pot).shuffled(groups) if draw.by_lot else to_and_fro
        for name, entry in zip(names, draw.entries[start : start + count], strict=False):
            groups[name].append(entry)
    return groups
