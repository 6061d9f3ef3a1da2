"""Template filters for a person's own page."""

from django import template
from django.forms import BoundField

register = template.Library()


@register.filter
def in_words(key: str) -> str:
    return key.replace("_", " ")


@register.filter
def as_copy(field: BoundField, name: str) -> str:
    """Draw a field that the page has twice, with an id of its own."""
    return field.as_widget(attrs={"id": f"{field.auto_id}-{name}"})
