"""Both of Cupboard's Redis clients, against a Redis that speaks only TLS."""

import subprocess
from contextlib import ExitStack

import pytest
from kombu import Connection
from redis import ConnectionError as RedisConnectionError
from redis import Redis

from config.services import checked_redis_url
from tests.production.certificates import write_certificate
from tests.production.compose import program
from tests.production.stack import reserved_port
from tests.support.installation import eventually

pytestmark = pytest.mark.production


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tls")


@pytest.fixture(scope="module")
def url(folder):
    write_certificate(folder)
    with ExitStack() as closed:
        port, log = reserved_port(closed), folder / "log"
        listening = f"--bind 127.0.0.1 --port 0 --tls-port {port} --logfile log"
        tls = "--tls-cert-file certificate.pem --tls-key-file key.pem --tls-auth-clients no"
        command = [program("redis-server"), *listening.split(), *tls.split()]
        closed.callback(closed.enter_context(subprocess.Popen(command, cwd=folder)).kill)
        eventually(lambda: log.exists() and "Ready to accept" in log.read_text())
        yield f"rediss://127.0.0.1:{port}/0"


def ping(url):
    with Redis.from_url(url) as broker:
        return broker.ping()


def ping_as_celery(url):
    with Connection(url) as connection:
        return connection.channel().client.ping()


@pytest.mark.parametrize("client", [ping, ping_as_celery])
def test_an_unknown_certificate_is_refused_until_it_is_trusted_or_unchecked(url, folder, client):
    with pytest.raises(RedisConnectionError, match="CERTIFICATE_VERIFY_FAILED"):
        client(checked_redis_url(url))
    assert client(checked_redis_url(f"{url}?ssl_ca_certs={folder / 'certificate.pem'}"))
    assert client(checked_redis_url(f"{url}?ssl_cert_reqs=none"))
