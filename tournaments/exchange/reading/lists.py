"""Lists copied from a chat or a document, with their titles and their numbers or bullets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

_NUMBERED = re.compile(
    r"(?:#|\(|no\.? ?)?(?P<mark>[0-9]{1,4})"
    r"(?:\ufe0f?\u20e3|\.?[-–—]?\s*[-–—](?=\s|$)|[.):]{1,2}(?![0-9])|(?P<bare>(?=\s|$)))\s*(?P<text>.*)",
    re.DOTALL | re.IGNORECASE,
)
_LETTERED = re.compile(r"(?:\(?[a-zA-Z]\)|[\u2460-\u2473])\s*(?P<text>.*)", re.DOTALL)
_BULLETED = re.compile(
    r"(?:(?:[-*] )?\[[ xX]?\]|[*+>–—](?=\s|$)|-(?![-0-9])"
    r"|[•·‣\u2043∙\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\uf0a7\uf0b7\U0001f449\U0001f534-\U0001f539]\ufe0f?)"
    r"\s*(?P<text>.*)",
    re.DOTALL,
)
_FIRST_CLUB = re.compile(r"1\. ?(F?FC|FSV|[A-Z]?S[CV]|[A-Z]{1,2}[CV]) ")  # such as 1. FC Köln
_MOST_TITLES = 5


@dataclass(frozen=True)
class Listing:
    """Lines by their index."""

    items: list[tuple[int, str]]  # without their marks, and in the order of their numbers
    titles: list[int] = field(default_factory=list)
    strays: list[int] = field(default_factory=list)  # items that lack the mark which the others have


def listing(lines: Sequence[str]) -> Listing:
    stripped = [line.strip() for line in lines]
    for marker in (_BULLETED, _NUMBERED, _LETTERED):
        marked = {at: found for at, line in enumerate(stripped) if (found := marker.fullmatch(line))}
        if marker is _NUMBERED:
            marked = _real_numbers(marked)
        if marked and (listed := _around(marked, stripped)):
            return listed
    titles = [at for at, line in enumerate(stripped[:-1]) if line.endswith(":")]
    return Listing([item for item in enumerate(lines) if item[0] not in titles], titles)


def _real_numbers(marked: dict[int, re.Match[str]]) -> dict[int, re.Match[str]]:
    """Those that count the lines. Others are in names, as in `1. FC Köln`, `2. Herren` or `1860 Munich`."""
    if not _count_up([int(found["mark"]) for found in marked.values()]):
        marked = {at: found for at, found in marked.items() if found["bare"] is None}
    named = [found for found in marked.values() if found["text"]]
    numbers, texts = ({found[part] for found in named} for part in ("mark", "text"))
    if len(marked) < 2 or 2 * len(texts) <= len(named) or max(len(numbers), len(texts)) < len(named):
        return {}
    if len(numbers) == 1 < len(named):  # Markdown numbers every line 1
        return marked if len(named) > 2 and not any(_FIRST_CLUB.match(one[0]) for one in named) else {}
    return marked


def _count_up(numbers: Sequence[int]) -> bool:
    """Whether they run from 1. In a list kept by hand, one may be repeated or skipped."""
    steps = [later - earlier for earlier, later in pairwise([0, *numbers])]
    return steps[:1] == [1] and {*steps} <= {0, 1, 2} and (len(steps) > 2 or {*steps} == {1})


def _around(marked: dict[int, re.Match[str]], lines: Sequence[str]) -> Listing | None:
    """The list that the marked lines make, if they are most of it."""
    first = min(marked)
    restarts = {at for at, found in marked.items() if found.groupdict().get("mark") == "1"}
    plain = [at for at in range(len(lines)) if at not in marked]
    titles = [at for at in plain if at < first or lines[at].endswith(":") or at + 1 in restarts]
    strays = sorted({*plain} - {*titles})
    if first > _MOST_TITLES or len(strays) >= len(marked) or (plain and len(marked) < 2):
        return None
    texts = {at: found["text"] for at, found in marked.items() if found["text"].strip("._-–—…? ")}
    order = sorted([*texts, *strays])
    if marked[first].re is _NUMBERED and not plain[first:]:
        numbers = {at: int(marked[at]["mark"]) for at in texts}
        if len({*numbers.values()}) == len(numbers):
            order.sort(key=numbers.__getitem__)
    return Listing([(at, texts.get(at, lines[at])) for at in order], titles, strays)


def as_list(lines: Sequence[str]) -> str:
    """Text that `listing` reads back as these lines. If they look like a list, it gets bullets to take."""
    is_safe = listing(lines).items == list(enumerate(lines))
    return "\n".join(line if is_safe else f"• {line}" for line in lines)
