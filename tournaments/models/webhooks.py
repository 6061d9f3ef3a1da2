"""Addresses that are told what happens in an event, and the messages to each."""

import base64
import secrets
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Event
from tournaments.models.phrases import PhraseField

LONGEST_URL = 1000


def new_secret() -> str:
    """Return a signing secret, as Standard Webhooks writes them."""
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def new_message_id() -> str:
    return f"msg_{secrets.token_hex(16)}"


class Webhook(models.Model):
    class Kind(models.TextChoices):
        JSON = "json", _("Signed JSON")
        DISCORD = "discord", _("Discord")
        SLACK = "slack", _("Slack")

    event = models.ForeignKey(Event, models.CASCADE, related_name="webhooks")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.JSON)
    url = models.CharField(max_length=LONGEST_URL)
    secret = models.CharField(max_length=60, default=new_secret)
    enabled = models.BooleanField(default=True)
    disabled_because = PhraseField(default=str, blank=True)  # if Cupboard switched it off
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)  # nothing is sent before
    leased_until = models.DateTimeField(null=True)  # by the worker that is sending to it

    class Meta:
        verbose_name = _("webhook")
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def shown_url(self) -> str:
        """Whoever has a channel's address can post there, so only its ends are ever shown again."""
        if self.kind == Webhook.Kind.JSON:
            return self.url
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc}/…{parts.path[-4:] if parts.path[40:] else ''}"


class Delivery(models.Model):
    """A message to one webhook, stored with its cause. Pending ones go in the order of their ids."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Not delivered")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    message_id = models.CharField(max_length=40, default=new_message_id)  # the same when it is sent again
    type = models.CharField(max_length=30)
    body = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    tries = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True)
    http_status = models.PositiveSmallIntegerField(null=True)
    problem = PhraseField(default=str, blank=True)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(name="pending_deliveries", fields=["webhook", "id"], condition=Q(status="pending"))
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.message_id}"
