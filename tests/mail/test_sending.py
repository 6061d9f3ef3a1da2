"""Against a real SMTP server on loopback."""

import socket
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from tests.support.installation import eventually
from tests.support.smtp import SENDER, MailServer
from tournaments.models import Mail, User
from tournaments.services.mail import sending
from tournaments.services.mail.outbox import queue_mail
from tournaments.services.mail.sending import MAIL_OUTBOX, send_due_mail

ANN = "ann@example.org"
FIFTEEN_SECONDS_PASS = """
from datetime import timedelta
Mail.objects.update(due_at=Mail.objects.get().due_at - timedelta(seconds=15))
"""


def try_again_now():
    Mail.objects.update(due_at=timezone.now())
    send_due_mail()


def test_a_message_arrives_as_text_for_one_recipient_and_is_then_forgotten(smtp):
    queue_mail(
        ANN, "Cup\r\nBcc: bo@example.org\u2028=?utf-8?q?=0A?= Ünï", "Grüße\0\n.\nRCPT TO:<bo@example.org>\n"
    )
    assert MAIL_OUTBOX.waiting()
    send_due_mail()
    [mail] = smtp.received
    assert (mail.recipients, mail.message["From"], mail.message["Bcc"]) == ([ANN], SENDER, None)
    assert mail.subject == "Cup Bcc: bo@example.org = ?utf-8?q?=0A?= Ünï"
    assert mail.body == "Grüße\n.\nRCPT TO:<bo@example.org>\n"
    assert (Mail.objects.count(), MAIL_OUTBOX.waiting()) == (0, [])


def test_a_passing_refusal_is_tried_again_after_growing_pauses_under_one_id(smtp, monkeypatch, caplog):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(seconds=1))
    smtp.refusals["RCPT"] = f"451 {ANN} is greylisted"
    queue_mail(ANN, "Hello", "Text")
    stored, pauses = Mail.objects.get(), []
    for failures in (0, 1, 2, 500):
        Mail.objects.update(failures=failures)
        try_again_now()
        pauses.append((Mail.objects.get().due_at - timezone.now()).total_seconds())
    assert pauses == [5, 10, 20, 1800]
    assert "451 [address] is greylisted" in caplog.text
    smtp.refusals.clear()
    send_due_mail()
    assert not smtp.received
    try_again_now()
    assert [one.message["Message-ID"] for one in smtp.received] == [f"<{stored.uuid}@example.org>"]


def test_a_permanent_refusal_is_given_up_at_once_and_deleted_a_week_later(smtp):
    for step in ("MAIL", "RCPT", "DATA"):
        smtp.refusals = {step: f"550 No {step}"}
        queue_mail(ANN, step, "Text")
        send_due_mail()
    assert list(Mail.objects.order_by("id").values_list("status", "body", "failures", "last_error")) == [
        ("failed", "", 1, f"550 No {step}") for step in ("MAIL", "RCPT", "DATA")
    ]
    assert Mail.objects.first().due_at > timezone.now() + timedelta(days=6)
    smtp.refusals.clear()
    try_again_now()
    assert (Mail.objects.count(), smtp.received) == (0, [])


def test_mail_past_its_time_is_given_up_even_once_the_server_is_taken_away(smtp, settings):
    queue_mail(ANN, "Old", "Text", within=timedelta())
    queue_mail(ANN, "New", "Text")
    settings.CUPBOARD_SENDS_MAIL = False
    assert MAIL_OUTBOX.waiting()
    send_due_mail()
    assert dict(Mail.objects.values_list("subject", "body")) == {"Old": "", "New": "Text"}
    assert (MAIL_OUTBOX.waiting(), smtp.received) == ([], [])


def test_an_administrator_sends_a_test_and_sees_why_it_fails(smtp, desk):
    boss = Client()
    boss.force_login(User.objects.create_superuser("boss"))
    smtp.refusals["RCPT"] = "550 <b>No relaying</b>"
    assert boss.post("/admin/mail/", {"email": ANN}).status_code == 302
    assert b"Some mail" not in boss.get("/admin/").content
    send_due_mail()
    for page in ("/admin/", "/admin/mail/"):
        assert b"550 &lt;b&gt;No relaying" in boss.get(page).content
    assert b"No relaying" not in desk.get("/admin/").content
    boss.post("/admin/mail/clear/")
    assert not Mail.objects.exists()


def test_the_command_sends_a_test_or_says_why_not(smtp, settings):
    call_command("sendtestemail", ANN)
    assert smtp.to(ANN)[0].subject == "A test from Cupboard"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = deaf.getsockname()[1]
        with pytest.raises(CommandError, match="ConnectionRefused"):
            call_command("sendtestemail", ANN)
    settings.CUPBOARD_SENDS_MAIL = False
    with pytest.raises(CommandError, match="EMAIL_URL"):
        call_command("sendtestemail", ANN)


@pytest.mark.processes
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_password_goes_only_to_a_trusted_server_and_a_wrong_one_loses_no_mail(
    db, settings, tmp_path, monkeypatch, scheme
):
    key, certificate, tried = tmp_path / "key", tmp_path / "certificate", []
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)

    def check(_server, _session, _envelope, _mechanism, given):
        tried.append(given.password)
        return AuthResult(success=given.password == b"p/w", handled=False)

    tls = {"tls_context": context} if scheme == "smtp+tls" else {"ssl": context, "auth_require_tls": False}
    with MailServer(authenticator=check, **tls) as server:
        server.use(settings, f"{scheme}://cups:wrong@127.0.0.1:{server.port}")
        queue_mail(ANN, "Hello", "Text")
        send_due_mail()
        assert ("CERTIFICATE_VERIFY_FAILED" in Mail.objects.get().last_error, tried) == (True, [])
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        try_again_now()
        assert Mail.objects.waiting().get().last_error.startswith("535")
        server.use(settings, f"{scheme}://cups:p%2Fw@127.0.0.1:{server.port}")
        try_again_now()
        assert len(server.to(ANN)) == 1


@pytest.mark.sweep
def test_workers_at_once_send_each_message_once_and_keep_a_slow_one_claimed(
    transactional_db, smtp, monkeypatch
):
    monkeypatch.setattr(sending, "_RENEW_EVERY_SECONDS", 0.05)
    start = threading.Barrier(3)

    def work(_number):
        with closing(connection):
            start.wait()
            send_due_mail()

    for number in range(12):
        queue_mail(ANN, str(number), "Text")
    smtp.answering.clear()
    with ThreadPoolExecutor(3) as pool:
        done = pool.map(work, range(3))
        try:
            eventually(lambda: Mail.objects.due().count() == 9)
            claimed_until = Mail.objects.order_by("id").first().due_at
            eventually(lambda: Mail.objects.order_by("id").first().due_at > claimed_until)
        finally:
            smtp.answering.set()
        list(done)
    assert sorted(int(one.subject) for one in smtp.received) == list(range(12))


@pytest.mark.processes
def test_a_hanging_mail_server_holds_up_no_match_and_a_killed_worker_loses_no_mail(installation):
    with MailServer() as smtp:
        installation.env |= smtp.environment | {"EMAIL_URL": f"{smtp.url}?timeout=60"}
        smtp.answering.clear()
        server = installation.serve()
        server.token = installation.output("token", "owner")
        board = server.started("single-elimination", [{"name": "a"}, {"name": "b"}])
        body = {"role": "scorekeeper", "email": ANN}
        status, invitation = server.api("POST", f"events/{board['slug']}/invitations/", body)
        assert (status, smtp.has_a_message.wait(60)) == (201, True)
        server.api("POST", f"matches/{board['stages'][0]['matches'][0]['id']}/simulate/")
        server.finished_board(board["slug"])
        assert not smtp.received
        installation.kill_everything()
    with MailServer() as smtp:
        installation.env |= smtp.environment
        installation.output("shell", "--command", FIFTEEN_SECONDS_PASS)
        installation.start(*["worker"] if installation.env["REDIS_URL"] else ["serve", "--port", "0"])
        assert smtp.wait_for(ANN, seconds=90)[0].links == [invitation["url"]]
