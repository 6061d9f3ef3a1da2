from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Event


class JobQuerySet(models.QuerySet["Job"]):
    def due(self) -> Self:
        return self.filter(status=Job.Status.PENDING, due_at__lte=timezone.now())

    def for_play(self) -> Self:
        """Those that an event waits for. A forecast has another queue, and is never run in their turn."""
        return self.exclude(kind=Job.Kind.FORECAST)

    def forecasts(self) -> Self:
        return self.filter(kind=Job.Kind.FORECAST)


class Job(models.Model):
    """Work for a worker, stored with its cause, because a broker can lose a message. Once done, it goes."""

    class Kind(models.TextChoices):
        SIMULATE = "simulate", _("Simulating a match")
        DRAW_LOTS = "draw-lots", _("Drawing lots")
        PAIR_ROUND = "pair-round", _("Pairing a round")
        PLAY = "play", _("Moving the bots")
        END_NOTICE = "end-notice", _("Taking down the notice")
        FORECAST = "forecast", _("Making the forecast")

    class Status(models.TextChoices):
        PENDING = "pending"
        FAILED = "failed"

    event = models.ForeignKey(Event, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=20, choices=Kind)
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    failures = models.PositiveSmallIntegerField(default=0)
    last_error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(name="pending_jobs", fields=["id"], condition=Q(status="pending")),
            models.Index(name="failed_jobs", fields=["id"], condition=Q(status="failed")),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_pending_forecast", fields=["event"], condition=Q(kind="forecast", status="pending")
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.arguments}"
