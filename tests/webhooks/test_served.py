"""Deliveries from real servers and workers, to receivers on loopback."""

import re
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.production.certificates import write_certificate
from tests.support.installation import eventually
from tests.support.receiver import Receiver, drip, hang
from tournaments.services.webhooks import addresses, posting

pytestmark = pytest.mark.processes

MANUAL = Path(__file__).parents[2] / "docs" / "webhooks.md"


def serve(installation, token):
    """With Redis, it has two workers."""
    server = installation.serve()
    if installation.env["REDIS_URL"]:
        installation.start("worker", "--concurrency", "1")
    server.token = token
    return server


def start_the_manuals_receiver(installation, port, secret):
    [code] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    printed = installation.folder / "printed"
    with printed.open("w") as output:
        environment = installation.env | {"WEBHOOK_SECRET": secret, "PORT": str(port)}
        process = subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=output)
    installation.callback(process.wait)
    installation.callback(process.kill)
    return printed


def test_deliveries_keep_their_order_and_ids_past_dead_endpoints_and_a_kill(installation):
    installation.env |= Receiver.ENV
    server = serve(installation, token := installation.output("token", "organiser"))
    entrants = [{"name": name, "kind": "bank"} for name in "abcdefgh"]
    server.api("POST", "events/", {"name": "Cup", "format": "single-elimination", "entrants": entrants})

    def add(url):
        return server.api("POST", "events/cup/webhooks/", {"url": url})[1]

    dead = installation.enter_context(Receiver(*[hang, drip] * 10))
    for _ in range(20):
        add(dead.url)
    healthy, flaky = (installation.enter_context(Receiver(*answers)) for answers in ([], [503, hang]))
    for receiver in (healthy, flaky):
        receiver.secret = add(receiver.url)["secret"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    printed = start_the_manuals_receiver(installation, port, add(f"http://127.0.0.1:{port}/")["secret"])

    server.api("POST", "events/cup/start/")
    told = healthy.wait_for("event.finished")
    eventually(lambda: len(dead.requests) >= 20 and len(flaky.requests) >= 2)
    installation.kill_everything()
    installation.output(
        "shell", "--command", "Webhook.objects.update(leased_until=None)"
    )  # to spare the wait
    server = serve(installation, token)

    assert flaky.wait_for("event.finished") == told
    ids = [request.id for request in flaky.requests]
    assert (len(set(ids[:3])), len(ids)) == (1, len(told) + 2)
    versions = [message["data"]["event_version"] for message in told]
    results = [message["data"]["match"] for message in told if message["type"] == "match.finished"]
    assert (told[0]["type"], versions) == ("event.started", sorted(versions))
    assert (
        sorted(results, key=lambda match: match["number"])
        == server.finished_board("cup")["stages"][0]["matches"]
    )
    lines = ["{0[name]} {0[score]}, {1[name]} {1[score]}".format(*match["sides"]) for match in results]
    eventually(lambda: printed.read_text().splitlines() == lines)


def test_a_certificate_is_checked_against_the_name_and_not_the_address(
    tmp_path, monkeypatch, loopback_allowed
):
    write_certificate(tmp_path)  # for 127.0.0.1
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    loopback = addresses.look_up("127.0.0.1")
    monkeypatch.setattr(addresses, "look_up", lambda _host: loopback)

    def post(host, seconds=30):
        url = f"https://{host}:{receiver.server_port}/"
        return posting.post(url, {}, b"{}", deadline=time.monotonic() + seconds)

    with Receiver(204, drip, tls=tls) as receiver:
        with pytest.raises(posting.NoAnswer, match="certificate"):
            post("127.0.0.1")
        trusting = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
        monkeypatch.setattr(posting, "_certificates", lambda: trusting)
        with pytest.raises(posting.NoAnswer, match="certificate"):
            post("another.test")
        assert post("127.0.0.1").status == 204
        with pytest.raises(posting.NoAnswer, match="in time"):
            post("127.0.0.1", seconds=0.3)
