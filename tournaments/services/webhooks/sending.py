"""Sends each webhook its stored deliveries, oldest first and one at a time, whichever worker has it."""

import logging
import time
from datetime import datetime, timedelta
from importlib.metadata import version

import httpx
import standardwebhooks
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from common.phrases import phrase as _
from tournaments.models import Delivery, Webhook
from tournaments.services.jobs.outgoing import Record, using_database
from tournaments.services.webhooks.addresses import service_at
from tournaments.services.webhooks.deliveries import disable
from tournaments.services.webhooks.posting import Answer, NoAnswer, post
from tournaments.services.webhooks.verdicts import Verdict, judge

ANSWER_WITHIN = timedelta(seconds=10)
_TO_NOTE_THE_ANSWER = timedelta(seconds=5)  # the rest of a lease
_LONGEST_NAP_SECONDS = 2  # after a longer pause, the sweep finds the webhook again
_USER_AGENT = f"Cupboard/{version('cupboard-tournaments')}"

logger = logging.getLogger(__name__)
_records: dict[int, Record] = {}  # by webhook, as far as this process has seen


def due_webhooks() -> list[int]:
    """Return those with something to send now. Any that have just been failing come last."""
    pending = Delivery.objects.filter(webhook=OuterRef("pk"), status=Delivery.Status.PENDING)
    return list(_free().filter(Exists(pending)).order_by("due_at").values_list("pk", flat=True))


def _free() -> QuerySet[Webhook]:
    now = timezone.now()
    return Webhook.objects.filter(
        Q(leased_until=None) | Q(leased_until__lte=now), enabled=True, due_at__lte=now
    )


def send_deliveries(webhook_id: int) -> None:
    while (pause := send_next(webhook_id)) is not None and pause <= _LONGEST_NAP_SECONDS:
        time.sleep(pause)


def send_next(webhook_id: int) -> float | None:
    """Try the oldest pending delivery, and return the seconds to wait before the next, or None if idle."""
    with using_database(_records.get(webhook_id, Record.UNKNOWN)):
        if (delivery := _take(webhook_id)) is None:
            return None
    answer = _ask(delivery)
    verdict = judge(delivery.webhook.kind, answer, delivery.tries + 1)
    record = _records[webhook_id] = Record.FAILING if verdict.problem else Record.ANSWERING
    with using_database(record):
        _note(delivery, answer, verdict)
    return verdict.pause


def _take(webhook_id: int) -> Delivery | None:
    """Lease the webhook. If this worker dies, the lease runs out, and the same delivery is tried again."""
    pending = Delivery.objects.filter(webhook=webhook_id, status=Delivery.Status.PENDING).order_by("id")
    if not pending.exists():
        return None
    with transaction.atomic():
        lease = timezone.now() + ANSWER_WITHIN + _TO_NOTE_THE_ANSWER
        if not _free().filter(pk=webhook_id).update(leased_until=lease):
            return None
        # Read only now, or another worker might have sent it meanwhile.
        delivery = pending.select_related("webhook").first()
        transaction.set_rollback(delivery is None)
        return delivery


def _ask(delivery: Delivery) -> Answer | NoAnswer:
    webhook, now = delivery.webhook, timezone.now()
    assert webhook.leased_until
    deadline = time.monotonic() + (webhook.leased_until - _TO_NOTE_THE_ANSWER - now).total_seconds()
    try:
        return post(_address(webhook), _headers(delivery, now), delivery.body.encode(), deadline=deadline)
    except NoAnswer as silence:
        return silence
    except Exception as error:  # it counts as a try, or the webhook would be taken up again for ever
        logger.error(
            "Delivery %d failed with %s", delivery.pk, type(error).__name__
        )  # its text may be secret
        return NoAnswer(_("Cupboard couldn't make the request."))


def _address(webhook: Webhook) -> str:
    if service_at(webhook.url) == Webhook.Kind.DISCORD:  # which otherwise answers before it has saved
        return str(httpx.URL(webhook.url).copy_set_param("wait", "true"))
    return webhook.url


def _headers(delivery: Delivery, now: datetime) -> dict[str, str]:
    signer = standardwebhooks.Webhook(delivery.webhook.secret)
    return {
        "Content-Type": "application/json",
        "User-Agent": _USER_AGENT,
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(delivery.message_id, now, delivery.body),
    }


@transaction.atomic
def _note(delivery: Delivery, answer: Answer | NoAnswer, verdict: Verdict) -> None:
    """Store how it went, unless the lease has passed to another worker, whose try then counts instead."""
    taken, now = delivery.webhook, timezone.now()
    # Deliveries are locked before their webhook, in the order in which an event's rows are deleted.
    stored = Delivery.objects.select_for_update().filter(pk=delivery.pk).first()
    leased = Webhook.objects.select_for_update(no_key=True).filter(
        pk=taken.pk, leased_until=taken.leased_until
    )
    if stored is None or (webhook := leased.first()) is None:
        return
    if webhook.url != taken.url and verdict.status != Delivery.Status.DELIVERED:
        leased.update(leased_until=None)  # what the old address said is nothing against the new one
        return
    if verdict.status != Delivery.Status.PENDING:  # one that was dropped meanwhile stays so
        stored.status = verdict.status
    stored.tries, stored.tried_at, stored.problem = stored.tries + 1, now, verdict.problem
    stored.http_status = answer.status if isinstance(answer, Answer) else None
    stored.save(update_fields=["status", "tries", "tried_at", "problem", "http_status"])
    due_at = now + timedelta(seconds=verdict.pause) if verdict.pause else webhook.due_at
    leased.update(leased_until=None, due_at=due_at)
    if verdict.disables:
        disable(webhook, verdict.disables)
