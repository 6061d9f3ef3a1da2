"""Template tags for drawing a game: its icons, the meanings of its terms, and its replays."""

import re
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tournaments.hosts.base import AnyHost
from tournaments.hosts.glossary import Meaning
from tournaments.hosts.replay import Span

register = template.Library()

_MENTION = re.compile(r'<button type="button" class="term" popovertarget="meaning-(\d+)">')
# A pack gives each of Cuphead's die faces a character. Cupboard has a drawing for these.
_DRAWN_SYMBOLS = {"✹": "burst", "▲": "up", "▼": "down", "➜": "forward", "✚": "cross", "◆": "diamond"}


@register.simple_tag
def icon(*name: object) -> SafeString:
    """Draw one of `icons.svg`, whose name is given in parts."""
    address = f"{static('tournaments/games/icons.svg')}#{'-'.join(map(str, name)).lower()}"
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>', address)


@register.filter
def drawn(symbol: str) -> str:
    return icon(_DRAWN_SYMBOLS[symbol]) if symbol in _DRAWN_SYMBOLS else symbol


@register.filter
def explained(text: object, host: AnyHost | None) -> object:
    """Make each of the game's terms and cards in a text a button that shows its meaning."""
    if not host:
        return text
    return format_html_join(
        "",
        "{}",
        (
            (piece if number is None else _mention(piece, number),)
            for piece, number in host.glossary.split(str(text))
        ),
    )


def _mention(word: str, number: int) -> SafeString:
    return format_html(
        '<button type="button" class="term" popovertarget="meaning-{}">{}</button>', number, word
    )


@register.filter
def meaning(word: str, host: AnyHost | None) -> Meaning | None:
    number = host.glossary.number_of(word) if host else None
    return host.glossary.meanings[number] if host and number is not None else None


@register.simple_block_tag
def with_meanings(content: SafeString, host: AnyHost | None) -> SafeString:
    """Add the meaning of each term that the content mentions."""
    if not host:
        return content
    numbers = sorted(set(map(int, _MENTION.findall(content))))
    mentioned: dict[str, Any] = {"meanings": [(number, host.glossary.meanings[number]) for number in numbers]}
    return content + SafeString(render_to_string("pages/story/_meanings.html", mentioned))


@register.filter
def at(span: Span) -> SafeString:
    """Return the attributes of something that replay.js shows for those steps. A page is sent as it ends."""
    if span.end is None:
        return format_html('data-at="{}"', span.start)
    return format_html('data-at="{} {}" hidden', span.start, span.end)
