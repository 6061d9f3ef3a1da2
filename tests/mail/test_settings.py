import traceback

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.mail import mail_settings


def test_a_server_is_read_with_its_usual_port_and_a_timeout():
    read = mail_settings("smtp+tls://ann%40example.org:p%2Fw@mail.example.org", "", "")
    assert read["EMAIL_USE_TLS"]
    assert [read[f"EMAIL_{name}"] for name in ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "TIMEOUT")] == [
        *("mail.example.org", 587, "ann@example.org", "p/w", 10)
    ]
    read = mail_settings("smtp+ssl://mail.example.org?timeout=3", "", "")
    assert (read["EMAIL_USE_SSL"], read["EMAIL_PORT"], read["EMAIL_TIMEOUT"]) == (True, 465, 3)
    assert mail_settings("", "cups@example.org", "") == {}


def test_the_sender_is_the_one_given_or_the_likeliest():
    for url, given, public, sender in [
        ("smtp://a%40b.org:p@h", "Cups, Inc <c@d.org>", "", '"Cups, Inc" <c@d.org>'),
        ("smtp://a%40b.org:p@h", "", "https://cups.org", "a@b.org"),
        ("smtp://apikey:p@h", "", "https://cups.org:8443", "cupboard@cups.org"),
        ("smtp://h", "", "", "cupboard@localhost"),
    ]:
        assert mail_settings(url, given, public)["DEFAULT_FROM_EMAIL"] == sender
    for wrong in ("cups", "a@b.org, c@d.org", "A\nBcc: e@f.org <a@b.org>"):
        with pytest.raises(ImproperlyConfigured, match="CUPBOARD_MAIL_FROM"):
            mail_settings("smtp://h", wrong, "")


def test_a_bad_server_is_refused_without_its_password():
    for url in [
        *("ann:hunter2@host", "hunter2:x@host", "http://ann:hunter2@host", "smtp://ann:hunter2@"),
        *("smtp://ann:hunter2/x@host", "smtp://ann:12/hunter2@host", "smtp://ann:12#hunter2@host"),
        *("smtp://ann:hunter2@host:99999", "smtp://ann:hunter2@[host", "smtp://ann:hunter2é@host"),
        *("smtp://ann:hunter2@host?tls=1", "smtp://ann:hunter2@host?timeout=0", "smtp://:hunter2@host"),
        "smtp+ssl://ann:hunter2@host?email_use_tls=1",
    ]:
        with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as refusal:
            mail_settings(url, "", "")
        assert "hunter2" not in "".join(traceback.format_exception(refusal.value))
