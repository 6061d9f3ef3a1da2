"""Tells a corrected name from a new person, when a list of names is typed again."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import Protocol, TypeVar

from tournaments.engine.names import name_key, unaccented_key

_MOST_COMPARISONS = 400
_SHORTEST_TO_MOVE = 8  # letters; short names are too often one slip from someone else's
_SHORTEST_WITH_A_SLIP = 6


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Person = TypeVar("_Person", bound=_Named)


def same_people(listed: Sequence[_Person], names: Sequence[str]) -> list[_Person | None]:
    """Return, for each name, whoever was listed under it or under another spelling of it.

    They keep their private link, so only a name that is plainly the same counts.
    """
    if not listed:
        return [None] * len(names)
    known, keys = {name_key(person.name): person for person in listed}, list(map(name_key, names))
    respelled = _respellings(list(known), keys)
    return [known.get(respelled.get(key, key)) for key in keys]


def same_members(listed: Sequence[_Person], names: Sequence[str]) -> list[_Person | None]:
    """Return the same as `same_people`, but more warily: Tim is a new partner, and not Tom corrected."""
    return [
        person if person and _differs_in_no_short_word(person.name, name) else None
        for person, name in zip(same_people(listed, names), names, strict=True)
    ]


def _differs_in_no_short_word(one: str, other: str) -> bool:
    """A short word may still be completed, or have its letters put in order."""
    fewer, more = sorted((re.findall(r"\w+", unaccented_key(name)) for name in (one, other)), key=len)
    return "".join(fewer) == "".join(more) or all(
        any(twin.startswith(word) or word.startswith(twin) or sorted(twin) == sorted(word) for twin in more)
        for word in fewer
        if len(word) < _SHORTEST_WITH_A_SLIP
    )


def _respellings(old_keys: Sequence[str], new_keys: Sequence[str]) -> dict[str, str]:
    kept = set(old_keys) & set(new_keys)
    gone, come = _by_place(old_keys, kept), _by_place(new_keys, kept)
    candidates = [pair for place in gone for pair in _pairs(come[place], gone[place])]
    candidates += _pairs(*([key for key in keys if _may_move(key, kept)] for keys in (new_keys, old_keys)))
    alike = [pair for pair in candidates if _is_the_same_name(*pair)]
    found: dict[str, str] = {}
    taken = set()
    for new_key, old_key in sorted(alike, key=lambda pair: -SequenceMatcher(None, *pair).ratio()):
        if new_key not in found and old_key not in taken:
            found[new_key] = old_key
            taken.add(old_key)
    return found


def _by_place(keys: Sequence[str], kept: set[str]) -> dict[int, list[str]]:
    """Group the names that are in only one list by how many kept names stand above them."""
    places, above = defaultdict(list), 0
    for key in keys:
        if key in kept:
            above += 1
        else:
            places[above].append(key)
    return places


def _may_move(key: str, kept: set[str]) -> bool:
    return key not in kept and len(key) >= _SHORTEST_TO_MOVE


def _pairs(new: Sequence[str], old: Sequence[str]) -> list[tuple[str, str]]:
    few = len(new) * len(old) <= _MOST_COMPARISONS
    return list(product(new, old) if few else zip(new, old, strict=False))


def _is_the_same_name(one: str, other: str) -> bool:
    """Spacing, accents and word order may differ, a word may be added, and each word may have a slip."""
    fewer, more = sorted((re.findall(r"\w+", unaccented_key(name)) for name in (one, other)), key=len)
    if not fewer:
        return False
    if "".join(fewer) == "".join(more):
        return True
    for word in fewer:
        twin = word if word in more else next((w for w in more if _is_the_same_word(word, w)), None)
        if twin is None:
            return False
        more.remove(twin)
    return True


def _is_the_same_word(one: str, other: str) -> bool:
    """A word may also be completed, as Ben to Benjamin. Team 1 and Team 2, or Ann B and Ann C, are two."""
    short, long = sorted((one, other), key=len)
    if re.search(r"\d", one + other):
        return False
    return long.startswith(short) or (len(long) > 2 and _slips(one, other) <= 1 + (len(long) > 6))


def _slips(one: str, other: str) -> int:
    """Count the letters that differ, taking two neighbours in the wrong order as one slip."""
    blocks = [block for block in SequenceMatcher(None, one, other).get_opcodes() if block[0] != "equal"]
    changed = sum(max(end - start, stop - begin) for _kind, start, end, begin, stop in blocks)
    return changed - (changed == 2 and sorted(one) == sorted(other))
