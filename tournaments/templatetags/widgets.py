"""Writes a control's attributes at once. Django's loop over them is most of what a large form costs."""

from collections.abc import Mapping

from django import template
from django.utils.safestring import SafeString

from tournaments.forms import escaped

register = template.Library()


@register.filter
def attributes(named: Mapping[str, object]) -> SafeString:
    return SafeString(
        "".join(
            f" {escaped(name)}" if value is True else f' {escaped(name)}="{escaped(value)}"'
            for name, value in dict(named).items()
            if value is not False
        )
    )
