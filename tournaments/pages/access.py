"""Who may see a public page: anyone, or for a private one its organisers and whoever has its display key."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.models import Event, League


def visible_event(request: HttpRequest, slug: str) -> Event:
    return get_object_or_404(Event.objects.visible_to(request.user, request.GET.get("key", "")), slug=slug)


def visible_league(request: HttpRequest, slug: str) -> League:
    return get_object_or_404(League.objects.visible_to(request.user, request.GET.get("key", "")), slug=slug)
