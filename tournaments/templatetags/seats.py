"""Template filters for a person's own page."""

from django import template

register = template.Library()


@register.filter
def in_words(key: str) -> str:
    return key.replace("_", " ")
