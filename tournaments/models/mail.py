"""Mail that waits to be sent, and the counts that limit it."""

import uuid
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class MailQuerySet(models.QuerySet["Mail"]):
    def waiting(self) -> Self:
        return self.filter(status=Mail.Status.WAITING)

    def due(self) -> Self:
        return self.waiting().filter(due_at__lte=timezone.now())


class Mail(models.Model):
    """A plain-text message, stored with its cause. Once sent, it goes."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        FAILED = "failed", _("Given up")

    uuid = models.UUIDField(default=uuid.uuid4)  # its Message-ID, by which a mailbox knows a repeat
    to = models.CharField(max_length=254)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    failures = models.PositiveSmallIntegerField(default=0)
    last_error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()  # when it is no longer worth sending

    objects = MailQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(name="mail_by_turn", fields=["status", "due_at"])]

    def __str__(self) -> str:
        return self.subject


class MailCount(models.Model):
    """One use of an allowance. It has keyed digests only, so it doesn't say whose, or for what."""

    holder = models.CharField(max_length=64)
    number = models.PositiveIntegerField()
    occasion = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - or they would clash
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_mail_count_per_number", fields=["holder", "number"])]

    def __str__(self) -> str:
        return f"{self.holder} {self.number}"
