"""Fits plain text to Discord and Slack, so that it stays text there and no message is too long."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import NamedTuple

from tournaments.models import Webhook
from tournaments.services.webhooks.chat_lines import Post

# Both services would make a mention of @name, a picture of :name:, and a link of much that has a dot in it.
_COMES_ALIVE = re.compile(r"@|:(?=//|[\w+-]+:)|(?<=\w)\.(?=[^\W\d_]{2})")
_DISCORD_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]")
_SUPPRESS_EMBEDS = 1 << 2
_MOST_GROWTH = 5  # of a character, as & becomes &amp;


class ChatService(NamedTuple):
    longest: int
    escaped: Callable[[str], str]
    heading: str  # a pattern
    field: str
    settings: Mapping[str, object]

    def bodies(self, post: Post) -> Iterator[str]:
        """Yield as many as it takes, each under the heading."""
        heading = self.heading % self._inert(post.heading)
        room, text = self.longest - _length(heading), ""
        for line in (piece for whole in post.lines for piece in self._pieces(whole, room)):
            if _length(text + line) > room:
                yield self._body(heading + text)
                text = ""
            text += line
        yield self._body(heading + text)

    def _pieces(self, line: str, room: int) -> Iterator[str]:
        """Each begins with a mark of ours, since at a line's start a name could be a list or a heading."""
        if _length(whole := f"\n• {self._inert(line)}") <= room:
            yield whole
            return
        step = room // _MOST_GROWTH - 1
        for start in range(0, len(line), step):
            yield f"\n{'…' if start else '•'} {self._inert(line[start : start + step])}"

    def _inert(self, text: str) -> str:
        return self.escaped(_COMES_ALIVE.sub("\\g<0>\u200b", " ".join(text.split())))

    def _body(self, text: str) -> str:
        return json.dumps({self.field: text, **self.settings}, ensure_ascii=False)


def _length(text: str) -> int:
    """By the strictest count, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


CHAT_SERVICES: dict[str, ChatService] = {
    Webhook.Kind.DISCORD: ChatService(
        longest=2000,
        escaped=lambda text: _DISCORD_MARKUP.sub(r"\\\g<0>", text),
        heading="**%s**",
        field="content",
        settings={"allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS},
    ),
    Webhook.Kind.SLACK: ChatService(
        longest=3000,  # it advises under 4,000, and cuts at 40,000
        escaped=lambda text: escape(text, quote=False),
        heading="%s",
        field="text",
        # It has no way to escape * or _, so formatting is off altogether.
        settings={"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False},
    ),
}
