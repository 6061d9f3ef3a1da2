"""The list of events, with the facts that the home page shows."""

from typing import Any

from rest_framework import serializers

from tournaments.board.listing import ListedEvent
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.models import Event


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_NAME_LENGTH,
        help_text="Words that its name or place must have, whatever their case and accents.",
    )


class EventSerializer(serializers.Serializer[ListedEvent]):
    slug = serializers.SlugField(source="event.slug")
    name = serializers.CharField(source="event.name")
    format = serializers.CharField(source="event.format")
    status = serializers.ChoiceField(Event.Status.choices, source="event.status")
    visibility = serializers.ChoiceField(Event.Visibility.choices, source="event.visibility")
    version = serializers.IntegerField(source="event.version")
    created_at = serializers.DateTimeField(source="event.created_at")
    changed_at = serializers.DateTimeField(source="event.changed_at")
    time_zone = serializers.CharField(source="event.time_zone")
    starts_at = serializers.DateTimeField(allow_null=True)
    location = serializers.CharField(allow_blank=True)
    date = serializers.DateField(
        allow_null=True,
        help_text="In its time zone: as announced, or else by its timetable, first dated match or start.",
    )
    entrant_count = serializers.IntegerField()
    winners = serializers.ListField(
        child=serializers.CharField(),
        allow_null=True,
        help_text="Null until it is finished, and for a moment after each change to a finished event.",
    )
    simulated = serializers.BooleanField()
