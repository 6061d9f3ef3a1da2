"""The `part` and `parts` tags: includes that are drawn again only when what they show has changed."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.utils.safestring import SafeString

from tournaments.parts import each_drawn_once, each_ranked

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: template.Context, name: str, **values: Any) -> str:
    """Draw a template from these values alone, with the page's `host`, `display_key` and a few of `board`'s.

    It sees nothing else, so it can't go out of date or show one reader what is another's.
    """
    return parts(context, name, [None], "_", **values)


@register.simple_tag(takes_context=True)
def parts(context: template.Context, name: str, items: Iterable[Any], called: str, **values: Any) -> str:
    """Draw a `part` for each item, which the template knows by the name `called`."""
    return SafeString("".join(_each(context, name, items, called, values)))


@register.simple_tag(takes_context=True)
def ranked_parts(
    context: template.Context, name: str, rows: Sequence[Any], called: str, **values: Any
) -> str:
    """As `parts`, for a table's rows. One result moves many, so a row's `rank` is filled in afterwards."""
    return SafeString("".join(each_ranked(rows, lambda bare: _each(context, name, bare, called, values))))


def _each(
    context: template.Context, name: str, items: Iterable[Any], called: str, values: dict[str, Any]
) -> list[SafeString]:
    board, host = context.get("board") or {}, context.get("host")
    board = board() if callable(board) else board
    values = {
        "board": {"slug": board.get("slug"), "time_zone": board.get("time_zone")},
        "display_key": context.get("display_key", ""),
        **values,
    }

    def draw(item: Any) -> str:
        assert context.template
        own = context.new({**values, "host": host, called: item})
        return context.template.engine.get_template(name).render(own)

    # A part asks a host only for its game's words.
    return each_drawn_once((name, type(host), values), items, draw)
