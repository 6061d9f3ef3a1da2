"""Common chains to start from, each sized to the field. They are values of the option `stages`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from common.text import gettext as _
from common.text import gettext_noop

_Stage: TypeAlias = dict[str, Any]
_GROUPS, _KNOCKOUT = "round-robin", "single-elimination"
_GROUP_SIZE = 4


@dataclass(frozen=True)
class ReadyMade:
    title: str
    fewest_entrants: int
    build: Callable[[int], list[_Stage]]

    def stages(self, entrants: int) -> list[_Stage]:
        """A field that is too small gets the chain at its smallest."""
        return self.build(max(entrants, self.fewest_entrants))


def _stage(name: str, format_name: str, *sources: dict[str, Any], groups: int = 1) -> _Stage:
    stage: _Stage = {"name": name, "format": format_name}
    if groups > 1:
        stage["options"] = {"groups": groups}
    if sources:
        stage["from"] = list(sources)
    return stage


def _top(count: int, stage: _Stage) -> dict[str, Any]:
    return {"stage": stage["name"], "first": 1, "last": count}


def _below(count: int, stage: _Stage) -> dict[str, Any]:
    return {"stage": stage["name"], "first": count + 1}


def _groups(name: str, size: int) -> _Stage:
    return _stage(name, _GROUPS, groups=max(2, size // _GROUP_SIZE))


def _power_of_two_below(size: int) -> int:
    return 1 << (size - 1).bit_length() - 1


def _pools(size: int) -> list[_Stage]:
    pools = _groups(_("Pools"), size)
    return [pools, _stage(_("Bracket"), "double-elimination", _top(2, pools))]


def _swiss(size: int) -> list[_Stage]:
    swiss, cut = _stage(_("Swiss"), "swiss"), 16 if size >= 32 else 8
    groups = _stage(_("Groups"), _GROUPS, _top(cut, swiss), groups=cut // _GROUP_SIZE)
    return [swiss, groups, _stage(_("Knockout"), _KNOCKOUT, _top(2, groups))]


def _cups(size: int) -> list[_Stage]:
    groups = _groups(_("Groups"), size)
    return [
        groups,
        _stage(_("Gold cup"), _KNOCKOUT, _top(2, groups)),
        _stage(_("Silver cup"), _KNOCKOUT, _below(2, groups)),
    ]


def _second_groups(size: int) -> list[_Stage]:
    """Two groups go on together, so that each brings a result along."""
    pairs = size // (2 * _GROUP_SIZE)
    first = _stage(_("First groups"), _GROUPS, groups=2 * pairs)
    second = _stage(_("Second groups"), _GROUPS, _top(2, first), groups=pairs) | {"carry": True}
    return [first, second, _stage(_("Knockout"), _KNOCKOUT, _top(2, second))]


def _plate(size: int) -> list[_Stage]:
    """A first round of one match has too few losers, so the next round's join them."""
    cup, left = _stage(_("Cup"), _KNOCKOUT), _power_of_two_below(size)
    return [cup, _stage(_("Plate"), _KNOCKOUT, _below(left if size - left > 1 else left // 2, cup))]


def _qualifiers(size: int) -> list[_Stage]:
    """The main draw is a full bracket, with up to a quarter of its lines for qualifiers."""
    lines = _power_of_two_below(size)
    places = min(lines // 4, size - lines)
    qualifying = _stage(_("Qualifying"), _KNOCKOUT, groups=places)
    seeds = {"first": 1, "last": lines - places}
    return [qualifying, _stage(_("Main draw"), _KNOCKOUT, seeds, _top(1, qualifying))]


def _play_offs(size: int) -> list[_Stage]:
    league, through = _stage(_("League"), _GROUPS), 8 if size >= 16 else 4 if size >= 6 else 2
    return [league, _stage(_("Play-offs"), _KNOCKOUT, _top(through, league))]


def _pods(size: int) -> list[_Stage]:
    pods, through = _stage(_("Pods"), "pods"), 16 if size >= 32 else 8 if size >= 12 else 4
    return [pods, _stage(_("Heats"), "heats", _top(through, pods))]


def _heats(size: int) -> list[_Stage]:
    """Two go on from each table of three or four."""
    heats, tables = _stage(_("Heats"), "heats"), -(-size // 4)
    return [heats, _stage(_("Plate"), "heats", _below(2 * tables, heats))]


READY_MADE = {
    "pools": ReadyMade(gettext_noop("Pools into a double elimination"), 6, _pools),
    "swiss": ReadyMade(gettext_noop("Swiss into groups into a knockout"), 9, _swiss),
    "cups": ReadyMade(gettext_noop("Groups into gold and silver cups"), 6, _cups),
    "second-groups": ReadyMade(gettext_noop("A second group stage that carries results"), 8, _second_groups),
    "plate": ReadyMade(gettext_noop("A plate for first-round losers"), 4, _plate),
    "qualifiers": ReadyMade(gettext_noop("Qualifiers, with the top seeds joining later"), 5, _qualifiers),
    "play-offs": ReadyMade(gettext_noop("A league with play-offs"), 3, _play_offs),
    "pods": ReadyMade(gettext_noop("Pods into heats, at tables of four"), 6, _pods),
    "heats": ReadyMade(gettext_noop("Heats with a plate, at tables of four"), 7, _heats),
}
