"""What a webhook may reach. The only servers are the tests' own, and the resolver is false."""

import time
from ipaddress import ip_address, ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured

from common.errors import BadInput
from config.settings import _networks
from tests.support.receiver import Receiver, drip, flood, hang
from tournaments.services.webhooks import addresses, posting
from tournaments.services.webhooks.addresses import checked_url, may_reach
from tournaments.services.webhooks.posting import Answer, NoAnswer

# From IANA's registries of special-purpose addresses.
NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.0.0.1 127.9.9.9 169.254.169.254 172.16.0.1
    172.31.255.255 192.0.0.192 192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:0:7f00:1 64:ff9b::7f00:1 64:ff9b::a9fe:a9fe
    64:ff9b:1::1 100::1 2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fd00:ec2::254 fe80::1 fec0::1 ff0e::1
"""


def post(url, seconds=30):
    return posting.post(url, {}, b"{}", deadline=time.monotonic() + seconds)


def refusal(url, kind="json"):
    with pytest.raises(BadInput) as refused:
        checked_url(url, kind)
    return refused.value.errors["url"][0]


def test_only_public_addresses_and_the_allowed_networks_may_be_reached(settings):
    def reached(text):
        return [one for one in text.split() if may_reach(ip_address(one))]

    public = "8.8.8.8 172.32.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808"
    assert reached(f"{NOT_PUBLIC} {public}") == public.split()
    settings.CUPBOARD_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32"), ip_network("192.168.1.0/24")]
    assert reached(NOT_PUBLIC) == ["127.0.0.1", "192.168.1.1", "::ffff:127.0.0.1"]


def test_an_address_that_is_plainly_local_or_no_address_is_refused_as_it_is_given():
    numbers = ("127.0.0.1", "127.1", "2130706433", "0x7f000001", "0", "[::1]", "[::ffff:7f00:1]")
    for host in (*numbers, "localhost", "LOCALHOST.", "a.localhost"):
        assert "private or local" in refusal(f"http://{host}:8000/hook")
    hosts = ["", "a b", "[::1", "a:0", "a:99999", "a..b", "a/…b", "xn--", "%31.1", "0177.0.0.1", "127.0.0.1."]
    hosts += ["\uff11\uff12\uff17.0.0.1", "a/\r\nHost: b", "a\\@127.0.0.1", "a/\ud800"]
    for url in ("", "example.org", "ftp://example.org", "file:///a", *(f"http://{one}/" for one in hosts)):
        assert "whole address" in refusal(url), url
    assert "password" in refusal("https://me:secret@example.org/")
    assert "longer than" in refusal("https://example.org/" + "a" * 1000)
    assert "Discord" in refusal("https://discord.com/api/webhooks/1/abc")
    assert checked_url(" https://bücher.example/a?b=c ", "json") == "https://bücher.example/a?b=c"


def test_a_name_that_leads_to_loopback_is_sent_nothing(names):
    names["inside.test"] = [["127.0.0.1"]]
    with Receiver() as receiver:
        for url in (receiver.url, receiver.url.replace("127.0.0.1", "inside.test")):
            with pytest.raises(NoAnswer, match="private or local"):
                post(url)
    assert receiver.requests == []


def test_the_request_goes_to_the_address_that_was_checked_whatever_the_name_says_next(names, monkeypatch):
    asked = []
    monkeypatch.setattr(posting, "_exchange", lambda request, _deadline: asked.append(request))
    names["turncoat.test"] = [["10.0.0.1", "8.8.8.8"], ["127.0.0.1"]]
    post("https://turncoat.test:8443/hook?a=1")
    [request] = asked
    assert (str(request.url), request.headers["Host"]) == (
        "https://8.8.8.8:8443/hook?a=1",
        "turncoat.test:8443",
    )
    assert request.extensions["sni_hostname"] == "turncoat.test"


def test_no_redirect_is_followed_and_no_proxy_is_used(loopback_allowed, names, monkeypatch):
    names["outside.test"] = [["::1", "127.0.0.1"]]
    with Receiver() as inside, Receiver((307, {"Location": inside.url})) as outside:
        for variable in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(variable, inside.url.removesuffix("/hook"))
        for variable in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(variable, raising=False)
        assert post(outside.url.replace("127.0.0.1", "outside.test")).status == 307
    assert ([one.path for one in outside.requests], inside.requests) == (["/hook"], [])


@pytest.mark.parametrize("answer", [hang, drip])
def test_an_answer_that_never_ends_is_cut_off(loopback_allowed, answer):
    with Receiver(answer) as receiver, pytest.raises(NoAnswer, match="in time"):
        post(receiver.url, seconds=0.08)


def test_an_endless_body_isnt_read(loopback_allowed):
    with Receiver(flood(200), flood(429)) as receiver:
        answers = [post(receiver.url), post(receiver.url)]
    assert [(answer.status, len(answer.body)) for answer in answers] == [(200, 0), (429, 2000)]


def test_nothing_is_sent_after_a_look_up_that_outlasts_the_deadline(loopback_allowed, monkeypatch):
    monkeypatch.setattr(addresses, "look_up", lambda _host: time.sleep(0.002) or [ip_address("127.0.0.1")])
    monkeypatch.setattr(posting, "_exchange", lambda *_arguments: Answer(200, {}, b""))
    with pytest.raises(NoAnswer, match="in time"):
        post("http://slow.test/", seconds=0.001)


def test_the_allowed_networks_are_read_from_the_environment(monkeypatch):
    monkeypatch.setenv("NETWORKS", "127.0.0.1, 192.168.1.7/24,")
    assert list(map(str, _networks("NETWORKS"))) == ["127.0.0.1/32", "192.168.1.0/24"]
    monkeypatch.setenv("NETWORKS", "localhost")
    with pytest.raises(ImproperlyConfigured, match="NETWORKS must look like"):
        _networks("NETWORKS")
