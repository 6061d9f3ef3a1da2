from django.db import models
from django.utils import timezone

from tournaments.models.events import Event


class Forecast(models.Model):
    """An event's latest forecast. It follows from the event, so it is no part of its history or board."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    event_version = models.PositiveIntegerField()
    runs = models.PositiveIntegerField()
    hurdle = models.CharField(max_length=20)
    chances = models.JSONField()  # the fields of `Chances`, by entrant's id
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.event}, version {self.event_version}"
