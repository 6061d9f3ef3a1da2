"""Shows who is in a pair or a team."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html_join

from tournaments.board.members import members_to_show

register = template.Library()


@register.filter
def members_shown(entrant: Mapping[str, Any]) -> str:
    """Return the members of an entrant or of its row in a table. It is empty if its name has them all."""
    return format_html_join(", ", "<bdi>{}</bdi>", zip(members_to_show(entrant)))


@register.filter
def members_by_id(board: Mapping[str, Any]) -> dict[int, str]:
    return {entrant["id"]: members_shown(entrant) for entrant in board["entrants"] if "members" in entrant}
