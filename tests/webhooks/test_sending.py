"""Order, retries and leases, against a receiver on loopback."""

from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone

from tests.support.cup import Cup
from tests.support.receiver import Receiver
from tests.support.webhooks import Listener
from tournaments.models import Delivery, Webhook
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.webhooks import deliveries, sending
from tournaments.services.webhooks.editing import edit_webhook, send_again, send_test
from tournaments.services.webhooks.posting import Answer, NoAnswer
from tournaments.services.webhooks.sending import due_webhooks, send_deliveries, send_next
from tournaments.services.webhooks.verdicts import MOST_TRIES, judge


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def webhook(db, loopback_allowed, receiver):
    """With three messages waiting."""
    webhook = Listener(Cup.draft("round-robin", "ab"), url=receiver.url).webhook
    deliveries.store(Delivery(webhook=webhook, type=name, body=f'{{"type": "{name}"}}') for name in "xyé")
    receiver.secret = webhook.secret
    return webhook


def states(webhook):
    return list(webhook.deliveries.order_by("id").values_list("status", "tries"))


def test_a_failure_holds_back_the_rest_and_is_retried_under_its_id(webhook, receiver):
    receiver.answers += [500, lambda handler: None]
    for pause in (2, 4):
        assert (due_webhooks(), send_next(webhook.pk)) == ([webhook.pk], pause)
        assert (due_webhooks(), send_next(webhook.pk)) == ([], None)
        Webhook.objects.update(due_at=timezone.now())
    send_deliveries(webhook.pk)
    assert (receiver.types, len({one.id for one in receiver.requests[:3]})) == (["x", "y", "é"], 1)
    assert (states(webhook), due_webhooks()) == ([("delivered", 3), ("delivered", 1), ("delivered", 1)], [])
    first = webhook.deliveries.last().pk
    assert len({send_again(webhook.event_id, webhook.pk, first, by=COMMAND_LINE).pk for _tap in "12"}) == 1
    send_deliveries(webhook.pk)
    assert [(one.id, one.body) for one in receiver.requests[5:]] == [
        (receiver.requests[0].id, b'{"type": "x"}')
    ]


def test_a_second_worker_waits_for_the_firsts_lease_and_then_the_first_counts_no_more(webhook, receiver):
    stalled = sending._take(webhook.pk)
    send_test(webhook.event_id, webhook.pk, by=COMMAND_LINE)  # which ends a pause, but no lease
    assert (due_webhooks(), send_next(webhook.pk), receiver.requests) == ([], None, [])
    Webhook.objects.update(leased_until=timezone.now())
    send_next(webhook.pk)
    sending._note(stalled, gone := Answer(410, {}, b""), judge("json", gone, 1))
    assert (receiver.requests[0].id, states(webhook)[0]) == (stalled.message_id, ("delivered", 1))
    assert due_webhooks() == [webhook.pk]


def test_410_switches_it_off_unless_its_address_was_changed_meanwhile(webhook, receiver):
    in_flight = sending._take(webhook.pk)
    edit_webhook(webhook.event_id, webhook.pk, url=f"{receiver.url}/new", by=COMMAND_LINE)
    sending._note(in_flight, gone := Answer(410, {}, b""), judge("json", gone, 1))
    receiver.answers.append(410)
    send_deliveries(webhook.pk)
    webhook.refresh_from_db()
    assert (webhook.enabled, "410" in webhook.disabled_because) == (False, True)
    assert [one.path for one in receiver.requests] == ["/hook/new"]
    assert states(webhook) == [("failed", 1), ("failed", 0), ("failed", 0)]


def test_old_and_surplus_deliveries_are_pruned_but_none_that_waits(webhook, monkeypatch):
    monkeypatch.setattr(deliveries, "MOST_KEPT", 2)
    deliveries.store(Delivery(webhook=webhook, type=name, status="delivered") for name in "abcd")
    Delivery.objects.filter(type__in="xd").update(created_at=timezone.now() - timedelta(days=15))
    deliveries.prune_deliveries()
    assert "".join(webhook.deliveries.order_by("id").values_list("type", flat=True)) == "xyébc"


def verdict(kind, status, headers=(), body=b"", tries=1):
    found = judge(kind, Answer(status, dict(headers), body), tries)
    return found.status, found.pause, bool(found.disables)


def test_pauses_grow_for_about_a_day():
    pauses = [judge("json", NoAnswer(""), tries).pause for tries in range(1, MOST_TRIES)]
    assert (pauses[:4], sorted(pauses), round(sum(pauses) / 86_400)) == ([2, 4, 8, 16], pauses, 1)
    assert verdict("json", 503, tries=MOST_TRIES) == ("failed", 0, True)


def test_each_kind_of_receiver_is_answered_by_its_own_rules():
    assert verdict("json", 404) == verdict("json", 302) == verdict("json", 400) == ("pending", 2, False)
    assert verdict("json", 400, tries=5) == ("failed", 0, False)
    for kind in ("discord", "slack"):
        assert {verdict(kind, status) for status in (401, 403, 404, 410)} == {("failed", 0, True)}
        assert (verdict(kind, 400), verdict(kind, 200)) == (("failed", 1, False), ("delivered", 1, False))
    spent = {"x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "7.5"}
    assert verdict("discord", 204, spent) == ("delivered", 7.5, False)
    assert verdict("discord", 429, body=b'{"retry_after": 6.5}') == ("pending", 6.5, False)


def test_retry_after_is_obeyed_within_reason():
    def pause(header):
        return verdict("slack", 429, {"retry-after": header})[1]

    assert list(map(pause, ["30", "0", "-5", "nan", "soon", "9" * 20])) == [30, 2, 2, 2, 2, 3600]
    assert pause(format_datetime(timezone.now() + timedelta(days=1), usegmt=True)) == 3600
    assert {verdict("discord", 429, body=body)[1] for body in (b"[]", b"\xff", b'{"retry_after": null}')} == {
        2
    }
