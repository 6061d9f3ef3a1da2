"""What organisers do with an event's webhooks."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from common.errors import Conflict
from common.phrases import phrase as _
from tournaments.models import Delivery, LogEntry, Webhook
from tournaments.models.webhooks import new_secret
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.errors import NotFound
from tournaments.services.jobs.dispatch import send_outgoing
from tournaments.services.webhooks.addresses import checked_url
from tournaments.services.webhooks.deliveries import disable, store
from tournaments.services.webhooks.messages import trial_message
from tournaments.services.webhooks.news import Type

MOST_WEBHOOKS = 50  # of one event


def add_webhook(event_id: int, url: str, kind: str = Webhook.Kind.JSON, *, by: Actor) -> Webhook:
    url = checked_url(url, kind)
    with changing(event_id, by=by) as change:
        if change.event.webhooks.count() >= MOST_WEBHOOKS:
            message = _("An event can have %d webhooks. Delete one first.") % MOST_WEBHOOKS
            raise Conflict(message, code="too_many_webhooks")
        webhook = change.event.webhooks.create(url=url, kind=kind)
        _log(change, webhook, _("Added"))
        return webhook


def edit_webhook(
    event_id: int, webhook_id: int, *, by: Actor, url: str | None = None, enabled: bool | None = None
) -> Webhook:
    """What is waiting goes to a new address at once. The address as it is shown means no change."""
    with _changing(event_id, webhook_id, by) as (change, webhook):
        if enabled is False and webhook.enabled:
            disable(webhook)
            _log(change, webhook, _("Switched off"))
        if url is not None and url.strip() not in (webhook.url, webhook.shown_url):
            webhook.url = checked_url(url, webhook.kind)
            _hurry(webhook, "url")
            _log(change, webhook, _("New address"))
        if enabled and not webhook.enabled:
            webhook.enabled, webhook.disabled_because = True, ""
            _hurry(webhook, "enabled", "disabled_because")
            _log(change, webhook, _("Switched on"))
        return webhook


def replace_secret(event_id: int, webhook_id: int, *, by: Actor) -> Webhook:
    with _changing(event_id, webhook_id, by) as (change, webhook):
        webhook.secret = new_secret()
        webhook.save(update_fields=["secret"])
        _log(change, webhook, _("New secret"))
        return webhook


def delete_webhook(event_id: int, webhook_id: int, *, by: Actor) -> None:
    with _changing(event_id, webhook_id, by) as (change, webhook):
        _log(change, webhook, _("Deleted"))
        webhook.delete()


def send_test(event_id: int, webhook_id: int, *, by: Actor) -> Delivery:
    with _changing(event_id, webhook_id, by) as (change, webhook):
        test = Delivery(webhook=webhook, type=Type.TEST, body=trial_message(change.event, webhook.kind))
        return _send_unless_waiting(test, type=Type.TEST)


def send_again(event_id: int, webhook_id: int, delivery_id: int, *, by: Actor) -> Delivery:
    """It keeps its message's id and body, and joins the end of the line. One that is waiting is tried now."""
    with _changing(event_id, webhook_id, by) as (_change, webhook):
        if (old := webhook.deliveries.filter(pk=delivery_id).first()) is None:
            raise NotFound(_("This webhook has no such delivery."))
        copy = Delivery(webhook=webhook, message_id=old.message_id, type=old.type, body=old.body)
        return _send_unless_waiting(copy, message_id=old.message_id)


def _send_unless_waiting(delivery: Delivery, **alike: str) -> Delivery:
    """So a double tap sends one."""
    if not (webhook := delivery.webhook).enabled:
        raise Conflict(_("This webhook is switched off. Switch it on first."), code="webhook_disabled")
    _hurry(webhook)
    if waiting := webhook.deliveries.filter(status=Delivery.Status.PENDING, **alike).first():
        return waiting
    store([delivery])
    return delivery


def _hurry(webhook: Webhook, *changed: str) -> None:
    """Save it, and end any pause before its next try."""
    webhook.due_at = timezone.now()
    webhook.save(update_fields=["due_at", *changed])
    transaction.on_commit(send_outgoing)


@contextmanager
def _changing(event_id: int, webhook_id: int, by: Actor) -> Iterator[tuple[Change, Webhook]]:
    with changing(event_id, by=by) as change:
        if (webhook := change.event.webhooks.filter(pk=webhook_id).first()) is None:
            raise NotFound(_("This event has no such webhook."))
        yield change, webhook


def _log(change: Change, webhook: Webhook, what: str) -> None:
    """With no part of its address, since scorekeepers and exports have the history."""
    subject = _("Webhook (%s)") % webhook.get_kind_display()
    change.log(LogEntry.Action.ACCESS_CHANGED, subject=subject, after=what)
