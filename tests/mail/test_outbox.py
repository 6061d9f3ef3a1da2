import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from common.errors import BadInput
from tournaments.links import mail_origin
from tournaments.models import Mail, MailCount
from tournaments.services.mail.addresses import checked_address
from tournaments.services.mail.allowances import forget_old_counts
from tournaments.services.mail.outbox import queue_mail


def test_an_address_is_one_address_and_nothing_more():
    assert checked_address("email", " O'Neil+cup@Bücher.Example ") == "O'Neil+cup@xn--bcher-kva.example"
    for text in [
        *("", "ann", "ann@", "ann@host", "ann@[127.0.0.1]", "ann@127.0.0.1", "ann@x.org.", "a..n@x.org"),
        *("a@x.org,b@x.org", "a@x.org b@x.org", "a@x.org\nBcc: b@x.org", "a\0@x.org", "a@x\u2028.org"),
        *("Ann <a@x.org>", '"a@y.org"@x.org', "a%y.org@x.org", "=?utf-8?q?b=40y.org=2C?=@x.org"),
        *("a@x.org\uff0cb\uff20y.org", "é@x.org", "a" * 250 + "@x.org", "a@" + "x" * 64 + ".org"),
    ]:
        with pytest.raises(BadInput) as refusal:
            checked_address("email", text)
        assert list(refusal.value.errors) == ["email"]


def test_no_header_chooses_where_links_point(rf, settings):
    settings.ALLOWED_HOSTS = ["*"]
    headers = {"Host": "cups.lan:6666", "X-Forwarded-Host": "evil.example", "X-Forwarded-Proto": "https"}
    for public, network, allowed, socket, origin in [
        ("https://cups.org", "", ["cups.lan"], "10.0.0.2", "https://cups.org"),
        ("", "http://192.168.1.5:8000", [], "127.0.0.1", "http://192.168.1.5:8000"),
        ("", "", ["*", ".lan", "localhost", "cups.lan"], "10.0.0.2", "http://cups.lan:8000"),
        ("", "", ["*", ".lan"], "10.0.0.2", "http://10.0.0.2:8000"),
        ("", "", [], "::1", "http://[::1]:8000"),
    ]:
        settings.CUPBOARD_URL, settings.CUPBOARD_NETWORK_URL = public, network
        settings.CUPBOARD_ALLOWED_HOSTS = allowed
        assert mail_origin(rf.get("/", headers=headers, SERVER_NAME=socket, SERVER_PORT="8000")) == origin


def test_nothing_is_stored_without_mail_or_an_address_or_after_a_rollback(db, settings):
    assert not queue_mail("ann@example.org", "Hello", "Text", once="cup")
    settings.CUPBOARD_SENDS_MAIL = True
    assert not queue_mail("", "Hello", "Text")
    with transaction.atomic():
        assert queue_mail("ann@example.org", "Hello", "Text", once="cup")
        transaction.set_rollback(True)
    assert not Mail.objects.exists()
    assert queue_mail("ann@example.org", "Hello", "Text", once="cup")


def test_a_mailbox_gets_one_message_for_an_occasion_and_five_a_day(with_mail):
    def queued(address, occasion):
        return queue_mail(address, "Hello", "Text", once=occasion)

    assert queued("annlee@gmail.com", "cup 0")
    assert not any(queued(one, "cup 0") for one in ("Ann.Lee@GMAIL.com", "annlee+2@googlemail.com"))
    assert [queued(f"annlee+{n}@gmail.com", f"cup {n}") for n in range(1, 6)] == [True] * 4 + [False]
    assert all(queued(one, "cup 0") for one in ("ann.lee@example.org", "annlee@example.org"))
    assert queued("annlee@gmail.com", "")
    assert "annlee" not in str(list(MailCount.objects.values()))
    MailCount.objects.update(created_at=timezone.now() - timedelta(hours=25))
    forget_old_counts()
    assert (queued("annlee@gmail.com", "cup 0"), queued("annlee@gmail.com", "cup 5")) == (False, True)


@pytest.mark.sweep
@pytest.mark.parametrize(("occasions", "stored"), [("aaaaaaaa", 1), ("abcdefgh", 5), ("abcde", 5)])
def test_the_limits_hold_for_requests_at_once(transactional_db, settings, occasions, stored):
    settings.CUPBOARD_SENDS_MAIL = True
    start = threading.Barrier(len(occasions))

    def request(occasion):
        with closing(connection):
            connection.ensure_connection()
            start.wait()
            with transaction.atomic():
                return queue_mail("ann@example.org", "Hello", "Text", once=occasion)

    with ThreadPoolExecutor(len(occasions)) as pool:
        assert sum(pool.map(request, occasions)) == stored == Mail.objects.count()
