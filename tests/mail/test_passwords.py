import logging
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import call_command
from django.db import connection
from django.test import Client

from config.redaction import RedactingFormatter
from tournaments.models import Mail, MailCount, User
from tournaments.services.errors import TooMany
from tournaments.services.mail.resets import mail_reset_links, reset_path
from tournaments.services.mail.sending import send_due_mail

ANN, OLD, NEW = "Ann@example.org", "the old password", "a new long password"


@pytest.fixture
def ann(db):
    return User.objects.create_user("ann", ANN, OLD, is_staff=True)


def choose(link, password=NEW):
    return Client().post(link, {"new_password1": password, "new_password2": password})


def sign_in(password):
    return Client().post("/admin/login/", {"username": "ann", "password": password}).status_code


def lock_out(settings):
    settings.AXES_FAILURE_LIMIT = 1
    assert (sign_in("wrong"), sign_in(OLD)) == (429, 429)


def test_a_mailed_link_works_once_and_ends_sessions_and_the_lockout(smtp, ann, client, settings):
    settings.ALLOWED_HOSTS, settings.CUPBOARD_NETWORK_URL = ["*"], "http://192.168.1.5:8000"
    elsewhere = Client()
    elsewhere.force_login(ann)
    lock_out(settings)
    assert "/forgot-password/" in client.get("/admin/login/").text
    answers = [
        client.post("/forgot-password/", {"email": address}, headers={"Host": "evil.example"})
        for address in ("nobody@example.org", "aNN@example.org", ANN)
    ]
    assert len({(one.status_code, one.url, one.content, str(one.cookies)) for one in answers}) == 1
    send_due_mail()
    [mail] = smtp.received
    [link] = mail.links
    assert (mail.recipients, link.startswith("http://192.168.1.5:8000/reset/")) == ([ANN], True)
    assert "no-store" in client.get(link)["Cache-Control"]
    assert "too common" in choose(link, "password").text
    assert [choose(link).status_code for _tap in range(2)] == [302, 302]
    assert (choose(link, "yet another one").status_code, client.get(link).status_code) == (404, 404)
    assert (elsewhere.get("/admin/").status_code, sign_in(NEW)) == (302, 302)


def test_a_link_dies_with_time_or_a_change_and_opens_no_other_account(ann, stranger, client, monkeypatch):
    link = reset_path(ann)
    for wrong in (link.replace(f"/{ann.pk}-", f"/{stranger.pk}-"), "/reset/-/", f"/reset/{'9' * 30}-a-b/"):
        assert client.get(wrong).status_code == 404
    for minutes, status in [(121, 404), (119, 200)]:
        later = datetime.now() + timedelta(minutes=minutes)  # noqa: DTZ005 - as Django's tokens count
        monkeypatch.setattr(default_token_generator, "_now", lambda later=later: later)
        assert client.get(link).status_code == status
    for change in ({"is_active": False}, {"is_active": True, "email": "new@example.org"}):
        User.objects.update(**change)
        assert choose(link).status_code == 404


def test_links_are_limited_for_each_mailbox_and_each_network(with_mail, ann):
    for number in range(7):
        User.objects.update(password=f"changed {number}")
        mail_reset_links(ANN, network=f"10.0.0.{number}", origin="")
    assert Mail.objects.count() == 5
    for _request in range(9):
        mail_reset_links("nobody@example.org", network="10.0.0.0", origin="")
    with pytest.raises(TooMany):
        mail_reset_links("nobody@example.org", network="10.0.0.0", origin="")
    assert Client(REMOTE_ADDR="10.0.0.0").post("/forgot-password/", {"email": ANN}).status_code == 429
    assert not re.search(r"example|10\.0\.0", str(list(MailCount.objects.values("holder", "occasion"))))


def test_one_message_has_a_link_for_each_account_that_could_sign_in(with_mail, ann):
    User.objects.create_user("second", ANN, OLD, is_staff=True)
    User.objects.create_user("inactive", ANN, OLD, is_staff=True, is_active=False)
    User.objects.create_user("tokens", ANN, None, is_staff=True)
    mail_reset_links(ANN, network="", origin="")
    assert re.findall(r"(\w+):\n/reset/", Mail.objects.get().body) == ["ann", "second"]


def test_without_mail_an_administrator_makes_the_link(ann, client):
    page = client.get("/admin/login/").text
    assert ("Ask an administrator" in page, "/forgot-password/" in page) == (True, False)
    client.force_login(User.objects.create_superuser("boss"))
    assert [client.get(page).status_code for page in ("/forgot-password/", "/admin/email/")] == [404, 404]
    shown = client.post(f"/admin/tournaments/user/{ann.pk}/reset-link/").text
    choose(re.search(r"<code>(http.*?)</code>", shown)[1])
    assert sign_in(NEW) == 302


def test_the_command_ends_the_lockout_too(ann, settings, monkeypatch):
    lock_out(settings)
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "ann")
    assert sign_in(NEW) == 302


def test_ones_own_address_takes_ones_password(with_mail, ann, client):
    client.force_login(ann)
    for address, password, stored in [
        ("new@example.org", "wrong", ANN),
        ("new@example.org, bo@example.org", OLD, ANN),
        ("new@example.org", OLD, "new@example.org"),
        ("", OLD, ""),
    ]:
        client.post("/admin/email/", {"email": address, "password": password})
        assert User.objects.get().email == stored


def test_an_administrator_sets_an_address_that_mail_can_go_to(ann, client):
    client.force_login(User.objects.create_superuser("boss"))
    for address, stored in [("ann@localhost", ANN), ("new@example.org", "new@example.org")]:
        client.post(f"/admin/tournaments/user/{ann.pk}/change/", {"username": "ann", "email": address})
        assert User.objects.get(pk=ann.pk).email == stored


def test_a_link_is_hidden_in_the_log(ann):
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {reset_path(ann)}"})
    assert RedactingFormatter().format(record) == "Internal Server Error: /reset/[hidden]/"


@pytest.mark.sweep
def test_of_several_uses_of_a_link_at_once_one_counts(transactional_db, ann):
    link, start, passwords = reset_path(ann), threading.Barrier(4), [f"{NEW} {number}" for number in range(4)]

    def use(password):
        with closing(connection):
            start.wait()
            return choose(link, password).status_code

    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(use, passwords))
    assert sorted(statuses) == [302, 404, 404, 404]
    assert User.objects.get().check_password(passwords[statuses.index(302)])
