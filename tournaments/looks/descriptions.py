"""Turns a description's Markdown into safe HTML, and into a plain summary."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape, unescape
from typing import Any

_TAGS = "p br hr h3 h4 h5 h6 strong em s code pre blockquote ul ol li a table thead tbody tr th td"
_ADDRESS = re.compile(r"""(https?://[^\s<>"]*[\w/=])""")
_LONGEST_HTML = 300_000  # a long link that is referred to over and over could make megabytes
_MOST_TOKENS = 40_000  # as could a wide table whose rows are left to be filled out
_TOP_HEADING, _LAST_HEADING = 3, 6  # below the page's own two


@lru_cache(128)
def as_html(description: str) -> str:
    """A picture becomes a link to it, so that a page asks no other host for anything."""
    import nh3

    markdown = _markdown()
    tokens = markdown.parse(description)
    _fit_headings(tokens)
    inline = [inner for token in tokens for inner in token.children or ()]
    if len(tokens) > _MOST_TOKENS or sum(len(str(token.attrs)) for token in inline) > _LONGEST_HTML:
        return f"<p>{escape(description)}</p>"
    _add_links(inline)
    html = nh3.clean(
        markdown.renderer.render(tokens, markdown.options, {}),
        tags=set(_TAGS.split()),
        attributes={"*": set(), "a": {"href"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto", "tel"},
        link_rel="nofollow noopener noreferrer",  # a private page's address holds its key
    )
    # As a template would, so that no text can pass for one of a page's fills.
    html = re.sub(">[^<]+", lambda text: text[0].replace('"', "&quot;"), html)
    return html.replace("<table>", '<table tabindex="0">')  # a wide one scrolls, by keyboard too


@lru_cache(128)
def as_plain_text(description: str) -> str:
    """Return its words on one line."""
    return " ".join(unescape(re.sub("<[^>]*>", "", as_html(description))).split())


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])


def _add_links(inline: Sequence[Any]) -> None:
    """Make links of pictures and of bare addresses, except within a link."""
    depth = 0
    for token in inline:
        depth += (token.type == "link_open") - (token.type == "link_close")
        if token.type == "image":
            address = escape(token.attrs["src"])
            words = escape(token.content) or address
            token.type, token.content = "html_inline", words if depth else f'<a href="{address}">{words}</a>'
        elif token.type == "text" and not depth:
            pieces = map(escape, _ADDRESS.split(token.content))  # every second one is an address
            linked = (f'<a href="{one}">{one}</a>' if at % 2 else one for at, one in enumerate(pieces))
            token.type, token.content = "html_inline", "".join(linked)


def _fit_headings(tokens: Sequence[Any]) -> None:
    """Renumber them to skip no level, since screen readers go by them."""
    above: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(_TOP_HEADING + len(above) - 1, _LAST_HEADING)}"
