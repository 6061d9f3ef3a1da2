"""Addresses and query strings for the public pages' own links."""

from urllib.parse import urlencode

from django import template
from django.urls import reverse

from tournaments.links import address_for_others, as_subscription, key_query, query_with
from tournaments.models import Event

register = template.Library()


@register.simple_tag(takes_context=True)
def keyed(context: template.Context, **parameters: object) -> str:
    return query_with(context.get("display_key") or "", **parameters)


@register.simple_tag(takes_context=True)
def subscription(context: template.Context, visibility: str, feed: str, *arguments: object) -> str:
    """A feed's webcal address. It is empty for a private one without its key, as a calendar can't sign in."""
    request = context["request"]
    if visibility == Event.Visibility.PRIVATE and not key_query(request):
        return ""
    return as_subscription(address_for_others(request, reverse(feed, args=arguments) + key_query(request)))


@register.simple_tag(takes_context=True)
def turned_to(context: template.Context, parameter: str, number: int) -> str:
    """The same page, with one of its lists turned to another page."""
    asked = context["asked"] if "asked" in context else context["request"].GET.dict()
    return f"?{urlencode(asked | {parameter: number})}"
