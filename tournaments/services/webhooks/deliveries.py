"""Stores deliveries for a worker to send, drops them, and clears old ones away."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from tournaments.models import Delivery, Webhook
from tournaments.services.jobs.dispatch import send_outgoing

KEPT_FOR = timedelta(days=14)
MOST_KEPT = 1000  # for each webhook, besides those that are pending
_BATCH = 500


def store(deliveries: Iterable[Delivery]) -> None:
    """Call it under the event's lock, so that their ids are in the order in which things happened."""
    if Delivery.objects.bulk_create(deliveries, batch_size=_BATCH):
        transaction.on_commit(send_outgoing)


def disable(webhook: Webhook, because: str = "") -> None:
    """Switch it off, and give up what was waiting for it."""
    webhook.deliveries.filter(status=Delivery.Status.PENDING).update(status=Delivery.Status.FAILED)
    webhook.enabled, webhook.disabled_because = False, because
    webhook.save(update_fields=["enabled", "disabled_because"])


def prune_deliveries() -> None:
    over = Delivery.objects.filter(~Q(status=Delivery.Status.PENDING) | Q(webhook__enabled=False))
    _delete(over.filter(created_at__lt=timezone.now() - KEPT_FOR))
    crowded = over.order_by().values("webhook").annotate(count=Count("id")).filter(count__gt=MOST_KEPT)
    for webhook in list(crowded.values_list("webhook", flat=True)):
        own = over.filter(webhook=webhook)
        for newest_to_go in own.order_by("-id").values_list("id", flat=True)[MOST_KEPT : MOST_KEPT + 1]:
            _delete(own.filter(pk__lte=newest_to_go))


def _delete(deliveries: QuerySet[Delivery]) -> None:
    """A few at a time, so that no desk waits long for SQLite's lock."""
    while ids := list(deliveries.order_by().values_list("id", flat=True)[:_BATCH]):
        Delivery.objects.filter(pk__in=ids).delete()
