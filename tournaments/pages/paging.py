"""Cuts a large event's lists into pages, each of which opens where its reader needs it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator

ItemT = TypeVar("ItemT")

NAMES_PER_PAGE = 256


def page_of(
    items: Sequence[ItemT], per_page: int, asked: str | None, *wishes: Callable[[ItemT], bool]
) -> Page[ItemT]:
    """The page asked for, or else the one with the first item that meets the earliest wish that is met."""
    positions = (position for wish in wishes for position, item in enumerate(items) if wish(item))
    return Paginator(items, per_page).get_page(asked or next(positions, 0) // per_page + 1)
