"""Keeps drawn HTML under the values that it shows, so that a change redraws only what it has changed."""

import pickle
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, TypeVar

from cachetools import LRUCache
from django.utils.safestring import SafeString
from django.utils.translation import get_language

_MOST_BYTES = 32 * 2**20

_RANK = "RANK"  # it comes before any name in its row

_T = TypeVar("_T")

_drawn: LRUCache[bytes, tuple[SafeString, int]] = LRUCache(_MOST_BYTES, getsizeof=lambda kept: kept[1])
_lock = threading.Lock()


def drawn_once(shown: object, draw: Callable[[], str]) -> SafeString:
    """Return what `draw` makes, or made earlier for equal values. `shown` must hold all that it reads."""
    return each_drawn_once(None, [shown], lambda _shown: draw())[0]


def each_drawn_once(common: object, items: Iterable[_T], draw: Callable[[_T], str]) -> list[SafeString]:
    """The same for a list of items, whose drawings also read what is `common`."""
    start = pickle.dumps((common, get_language()))  # a quick, exact copy to compare. It is never loaded
    drawings = []
    for item in items:
        key = start + pickle.dumps(item)
        with _lock:
            kept = _drawn.get(key)
        if kept is None:
            html = SafeString(draw(item))
            kept = html, min(len(key) + html.__sizeof__(), _MOST_BYTES)
            with _lock:
                _drawn[key] = kept
        drawings.append(kept[0])
    return drawings


def each_ranked(rows: Sequence[Mapping[str, Any]], draw: Callable[[list[Any]], Iterable[str]]) -> list[str]:
    """Return a table's rows, which `draw` is given without their ranks, so that a row that moves is kept."""
    drawings = draw([{**row, "rank": _RANK} for row in rows])
    return [
        html.replace(_RANK, escape(str(row["rank"])), 1) for row, html in zip(rows, drawings, strict=True)
    ]


def filled(html: str, fills: Mapping[str, str]) -> str:
    """Return a shared page made one reader's own: each key of `fills` gives way to its value, in order.

    A key holds a quote or a `<`, which a template escapes, so no name can pass for one.
    source.js fills a page in the same way.
    """
    for mark, fill in fills.items():
        html = html.replace(mark, fill)
    return html
