"""Names that may be one entrant spelled two ways. They are pointed out, and never merged."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from tournaments.engine.limits import MAX_ENTRANTS
from tournaments.engine.names import unaccented_key

_MOST_SHOWN = 25
_SHORTEST_WITH_A_SLIP = 5
_FILLERS = {"afc", "cf", "fc", "fk", "sc", "sv", "the"}


def near_misses(names: Iterable[str]) -> list[str]:
    message = _("“%(one)s” and “%(other)s” look alike, and are kept as two entrants.")
    pairs = islice(_pairs(islice(dict.fromkeys(names), 2 * MAX_ENTRANTS)), _MOST_SHOWN)
    return [message % {"one": one, "other": other} for one, other in pairs]


def _pairs(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Two names are one slip apart if they can be made the same by dropping a letter from each."""
    first_with: dict[tuple[str, str], str] = {}
    for name in names:
        letters, marks = _parts(name)
        forms = [letters]
        if len(letters) >= _SHORTEST_WITH_A_SLIP:
            forms += [letters[:at] + letters[at + 1 :] for at in range(len(letters))]
        earlier = [first_with.setdefault((form, marks), name) for form in forms if form]
        if other := next((other for other in earlier if other != name), None):
            yield other, name


def _parts(name: str) -> tuple[str, str]:
    """Numbers and initials are set apart: Team 1 and Team 2, or Ann B and Ann C, are no slips."""
    bare = unaccented_key(name)
    words = [w for w in re.findall(r"\d+|[^\W\d_]+", re.sub("['’.]", "", bare)) if w not in _FILLERS]
    marks = [word for word in words if word.isdecimal() or re.fullmatch("[a-z]|[ivx]+", word)]
    return "".join(word for word in words if word not in marks), " ".join(marks)
