"""The round timer as it stands when a page is made. timer.js counts on from there."""

from datetime import datetime
from math import ceil
from typing import NamedTuple

from django import template
from django.utils import timezone

register = template.Library()


class Countdown(NamedTuple):
    now: str
    left: str  # m:ss, or empty once it is over


@register.filter
def countdown(ends_at: str) -> Countdown:
    now = timezone.now()
    seconds = ceil((datetime.fromisoformat(ends_at) - now).total_seconds())
    left = f"{seconds // 60}:{seconds % 60:02}" if seconds > 0 else ""
    return Countdown(now.isoformat(timespec="milliseconds"), left)
