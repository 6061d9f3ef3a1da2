"""Template filters for a person's own page."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.forms import BoundField

from tournaments.board.reports import report_in_words
from tournaments.board.wording import score_text

register = template.Library()
register.filter(score_text)
register.filter(report_in_words)


@register.filter
def in_words(key: str) -> str:
    return key.replace("_", " ")


@register.filter
def by_place(sides: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Return those at a table of several in finishing order."""
    return sorted(
        (one for one in sides if one["entrant"]), key=lambda one: (one["forfeit"], one["place"] or 0)
    )


@register.filter
def as_copy(field: BoundField, name: str) -> str:
    """Draw a field that the page has twice, with an id of its own."""
    return field.as_widget(attrs={"id": f"{field.auto_id}-{name}"})
