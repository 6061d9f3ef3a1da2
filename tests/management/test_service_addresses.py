import pytest
from django.core.exceptions import ImproperlyConfigured

from config.services import checked_redis_url, database_at


@pytest.mark.parametrize(
    "url", ["", "redis://redis", "redis://127.0.0.1:6379/", "rediss://:p%2Fw@[::1]:1/15?ssl_cert_reqs=none"]
)
def test_a_redis_address_is_taken_as_it_is(url):
    assert checked_redis_url(url) == url


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:6379",
        "amqp://host",
        "redis://:secret/word@host",
        "redis://:secret;word@host",
        "redis://host/x",
    ],
)
def test_a_bad_redis_address_is_refused_and_not_quoted(url):
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL must look like") as refusal:
        checked_redis_url(url)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    [
        "redis://host?db=2",
        "redis://host/0?socket_timeout=5",
        "redis://host/0?ssl_cert_reqs=none",
        "rediss://host/0?ssl_cert_reqs=CERT_REQUIRED",
        "rediss://host/0?db=2",
    ],
)
def test_an_option_that_only_one_redis_client_takes_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL takes options only"):
        checked_redis_url(url)


def test_a_tls_key_without_its_certificate_is_refused():
    with pytest.raises(ImproperlyConfigured, match="needs ssl_certfile"):
        checked_redis_url("rediss://host/0?ssl_keyfile=key.pem")


@pytest.mark.parametrize("url", ["cupboard", "mysql://host/cups", "postgres://ann:secret/word@host/cups"])
def test_a_bad_database_address_is_refused_and_not_quoted(url, tmp_path):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must look like") as refusal:
        database_at(url, tmp_path)
    assert "secret" not in str(refusal.value)
