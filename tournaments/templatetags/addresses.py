"""Query strings for the public pages' own links."""

from urllib.parse import urlencode

from django import template

register = template.Library()


@register.simple_tag(takes_context=True)
def keyed(context: template.Context, **parameters: object) -> str:
    """These parameters, and the display key by which the page was opened."""
    request = context.get("request")
    carried = {"key": key} if request and (key := request.GET.get("key")) else {}
    return f"?{query}" if (query := urlencode(carried | parameters)) else ""


@register.simple_tag(takes_context=True)
def turned_to(context: template.Context, parameter: str, number: int) -> str:
    """The same page, with one of its lists turned to another page."""
    query = context["request"].GET.copy()
    query[parameter] = str(number)
    return f"?{query.urlencode()}"
