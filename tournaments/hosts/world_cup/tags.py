"""The few letters that stand for each manager on the cards."""

from collections import Counter
from functools import lru_cache
from itertools import takewhile

_LETTERS = 3


@lru_cache(256)
def tags_for(names: tuple[str, ...]) -> dict[str, str]:
    """No two are alike. Where they would be, each has the letter at which its name parts from the others."""
    first = {name: _initials(name) for name in names}
    second = {
        name: _parting(name, [other for other in names if _same(first, name, other)]) or tag
        for name, tag in first.items()
    }
    taken = Counter(tag.casefold() for tag in second.values())
    return {
        name: tag if taken[tag.casefold()] == 1 else f"#{seat}"
        for seat, (name, tag) in enumerate(second.items(), 1)
    }


def _initials(name: str) -> str:
    first, *others = name.split()
    if others and not others[-1].isdecimal():
        return first[0] + others[-1][0]
    return first[:_LETTERS] + "".join(others[-1:])[:2]


def _same(tags: dict[str, str], name: str, other: str) -> bool:
    return name != other and tags[name].casefold() == tags[other].casefold()


def _parting(name: str, others: list[str]) -> str:
    shared = max((_letters_in_common(name.lower(), other.lower()) for other in others), default=len(name))
    rest = name[shared:].strip()
    return rest and f"{name[0]}·{rest[:2]}"


def _letters_in_common(one: str, other: str) -> int:
    return sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
