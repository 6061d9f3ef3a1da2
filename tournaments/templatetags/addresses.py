"""Query strings for the public pages' own links."""

from django import template

from tournaments.links import key_query

register = template.Library()


@register.simple_tag(takes_context=True)
def keyed(context: template.Context, **parameters: object) -> str:
    return key_query(context.get("request"), **parameters)


@register.simple_tag(takes_context=True)
def turned_to(context: template.Context, parameter: str, number: int) -> str:
    """The same page, with one of its lists turned to another page."""
    query = context["request"].GET.copy()
    query[parameter] = str(number)
    return f"?{query.urlencode()}"
