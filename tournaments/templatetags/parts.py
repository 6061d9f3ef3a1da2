"""The `part` tag: an include that is drawn again only when what it shows has changed."""

from typing import Any

from django import template

from tournaments.parts import drawn_once

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: template.Context, name: str, **values: Any) -> str:
    """Draw a template from these values alone, with the page's `host`, `display_key` and a few of `board`'s.

    It sees nothing else, so it can't go out of date or show one reader what is another's.
    """
    board, host = context.get("board") or {}, context.get("host")
    board = board() if callable(board) else board
    values = {
        "board": {"slug": board.get("slug"), "time_zone": board.get("time_zone")},
        "display_key": context.get("display_key", ""),
        **values,
    }

    def draw() -> str:
        assert context.template
        return context.template.engine.get_template(name).render(context.new(values | {"host": host}))

    return drawn_once((name, type(host), values), draw)  # a part asks a host only for its game's words
