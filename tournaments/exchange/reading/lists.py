"""Lists copied from a chat or a document, with their numbers or bullets."""

import re
from collections.abc import Sequence

_NUMBERED = re.compile(r"([0-9]{1,4})[.)]\s+(\S.*)", re.DOTALL)
_BULLETED = re.compile(r"([-*–•])\s+(\S.*)", re.DOTALL)


def unmarked(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Each line's index and text, in the order of their numbers.

    A number may belong to a name, as in `1. FC Köln` or `2. Herren`. So they go only if every line has one,
    and neither numbers nor texts repeat.
    """
    numbered, bulleted = (
        [found for line in lines if (found := marker.fullmatch(line.strip()))]
        for marker in (_NUMBERED, _BULLETED)
    )
    if len(bulleted) == len(lines):
        return [(index, found[2]) for index, found in enumerate(bulleted)]
    by_number = {int(found[1]): (index, found[2]) for index, found in enumerate(numbered)}
    if len({text for _index, text in by_number.values()}) == len(lines) > 1:
        return [by_number[number] for number in sorted(by_number)]
    return list(enumerate(lines))


def as_list(lines: Sequence[str]) -> str:
    """Text that `unmarked` reads back as these lines. If they look like a list, it gets bullets to take."""
    is_safe = unmarked(lines) == list(enumerate(lines))
    return "\n".join(line if is_safe else f"- {line}" for line in lines)
