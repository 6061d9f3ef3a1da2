"""Template tags for the date, place, description, colour and logo of an event or a league.

Their subject is a board or a league's document. The filter `announced` makes one of a stored row.
"""

from collections.abc import Mapping
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments.board.announcements import announced_date, date_and_place, heading_of
from tournaments.board.wording import format_title
from tournaments.links import address_for_others, query_with
from tournaments.looks.colours import palette_of
from tournaments.looks.descriptions import as_html, as_plain_text
from tournaments.looks.logos import PALE, hash_of
from tournaments.looks.previews import HEIGHT, WIDTH
from tournaments.models import Event
from tournaments.parts import drawn_once

Subject = Mapping[str, Any]

_LONGEST_SUMMARY = 200

register = template.Library()
register.filter("announced", heading_of)
register.filter(announced_date)
register.filter(date_and_place)


@register.filter
def markdown(description: str) -> SafeString:
    return SafeString(as_html(description))


@register.filter
def summary(description: str) -> str:
    return _shortened(as_plain_text(description)) if description else ""


@register.filter
def has_a_pale_logo(subject: Subject) -> bool:
    return bool(subject["logo"].endswith(PALE))


@register.simple_tag
def colours(subject: Subject) -> str:
    """Belongs at the top of `main`, where a live page picks up a change to it."""
    if not (colour := subject["colour"]):
        return ""
    return drawn_once(
        ("colours", colour),
        lambda: render_to_string("pages/_colours.html", palette_of(colour)._asdict()).strip(),
    )


@register.simple_tag(takes_context=True)
def logo_address(context: template.Context, subject: Subject, seat: str = "") -> str:
    """With the key that opened the page, which a private one's logo needs too."""
    path, _mark, version = subject["logo"].partition("?v=")
    if subject["visibility"] != Event.Visibility.PRIVATE:
        return str(subject["logo"])
    if seat:
        return reverse("seat_logo", args=[seat]) + query_with("", v=version)
    return str(path) + query_with(context.get("display_key") or "", v=version)


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context, subject: Subject, kind: str = "event") -> str:
    """Open Graph's and Twitter's tags. A private one has none, so that no chat app takes a copy."""
    if subject["visibility"] == Event.Visibility.PRIVATE:
        return ""
    request, slug = context["request"], subject["slug"]
    words = " · ".join(filter(None, [date_and_place(subject), summary(subject["description"])]))
    look = hash_of(f"{subject['colour']} {subject['logo']}".encode())  # apps keep a picture by its address
    tags = {
        "name": subject["name"],
        "words": _shortened(words) or _without_a_description(subject),
        "url": address_for_others(request, request.path),
        "image": address_for_others(request, f"{reverse(f'{kind}_preview', args=[slug])}?v={look}"),
        "width": str(WIDTH),
        "height": str(HEIGHT),
    }
    return drawn_once(tags, lambda: render_to_string("pages/_link_preview.html", tags))


def _without_a_description(subject: Subject) -> str:
    if "format" in subject:
        return _("%s. Entrants, matches and results, as they happen.") % format_title(subject["format"])
    return _("Tables, fixtures and results, as they happen.")


def _shortened(text: str) -> str:
    return Truncator(text[: 2 * _LONGEST_SUMMARY]).chars(_LONGEST_SUMMARY)
