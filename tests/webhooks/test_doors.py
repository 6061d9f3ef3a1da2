"""Webhooks in the API and the admin, and where they must and mustn't travel."""

import re

import pytest
from django.test import Client

from tests.support.cup import Cup
from tests.support.webhooks import Listener
from tournaments.exchange.backups import restore_backup, write_backup
from tournaments.models import Delivery, Event, Webhook
from tournaments.services.webhooks import editing

CHANNEL = "https://discord.com/api/webhooks/123456789012345678/" + "private" * 9 + "wxyz"


def sent(client, method, address, body=None, **headers):
    answer = getattr(client, method)(address, body or {}, content_type="application/json", headers=headers)
    return answer.status_code, answer.json() if answer.content else None


def test_the_api_manages_a_webhook_and_shows_its_secrets_once(api, owner, monkeypatch):
    cup = Cup.draft("round-robin", "ab", owner=owner)
    every, new = f"/api/v1/events/{cup.slug}/webhooks/", {"url": CHANNEL, "kind": "discord"}
    (status, made), (_status, repeat) = (sent(api, "post", every, new, idempotency_key="1") for _ in "12")
    assert (status, made.pop("secret")) == (201, repeat["secret"])
    assert (api.get(every).json(), made["url"]) == ([made], "https://discord.com/…wxyz")
    assert "url" in sent(api, "post", every, {"url": "http://10.0.0.1/"})[1]["errors"]
    monkeypatch.setattr(editing, "MOST_WEBHOOKS", 1)
    assert sent(api, "post", every, new)[1]["code"] == "too_many_webhooks"

    own = f"{every}{made['id']}/"
    status, test = sent(api, "post", f"{own}test/")
    assert (status, api.get(f"{own}deliveries/").json()["results"]) == (202, [test])
    assert sent(api, "patch", own, made | {"enabled": False}) == (200, made | {"enabled": False})
    assert (
        sent(api, "post", again := f"{own}deliveries/{test['id']}/resend/")[1]["code"] == "webhook_disabled"
    )
    assert sent(api, "patch", own, {"kind": "json", "enabled": True})[0] == 400
    sent(api, "patch", own, {"enabled": True})
    assert sent(api, "post", again)[1]["message_id"] == test["message_id"]
    assert list(Delivery.objects.values_list("status", flat=True)) == ["pending", "failed"]
    secret = sent(api, "post", f"{own}secret/")[1]["secret"]
    assert (secret != repeat["secret"], Webhook.objects.values_list("url", "secret").get()) == (
        True,
        (CHANNEL, secret),
    )
    assert (api.delete(own).status_code, Delivery.objects.count()) == (204, 0)


@pytest.mark.sweep
def test_the_admin_shows_a_secret_once_and_a_channels_address_never(desk, owner):
    cup = Cup.draft("round-robin", "ab", owner=owner)
    every = f"/admin/tournaments/event/{cup.id}/webhooks/"
    assert "private or local" in desk.post(every, {"kind": "json", "url": "http://localhost/"}).text
    page = desk.post(every, {"kind": "json", "url": "https://example.org/"}, follow=True)
    assert re.findall(r"whsec_[^<]+", page.text) == [Webhook.objects.get().secret]
    assert "whsec_" not in desk.get(page.request["PATH_INFO"]).text
    own = desk.post(every, {"kind": "discord", "url": CHANNEL}).url
    desk.post(f"{own}change/", {"url": "https://discord.com/…wxyz", "enabled": "on"})
    pages = desk.post(own, follow=True).text + desk.get(every).text + desk.get(f"{own}change/").text
    assert ("will appear here" in pages, "privateprivate" in pages) == (True, False)
    assert Webhook.objects.last().url == CHANNEL
    for _tap in "12":
        assert desk.post(f"{own}delete/", {"csrfmiddlewaretoken": "same"}).url == every
    assert Webhook.objects.count() == 1


@pytest.mark.sweep
def test_a_backup_has_them_and_an_export_and_the_history_dont(api, owner, tmp_path):
    webhook = Listener(cup := Cup.started("round-robin", "ab", owner=owner), "discord", CHANNEL).webhook
    cup.play("a 1-0 b")
    for route in ("export/?as=json", "history/"):
        text = api.get(f"/api/v1/events/{cup.slug}/{route}").text
        assert ("Webhook" in text, "discord.com" in text, webhook.secret in text) == (True, False, False)
    before = list(Webhook.objects.values()), list(Delivery.objects.values())
    write_backup(tmp_path / "backup")
    webhook.delete()
    restore_backup(tmp_path / "backup", overwrite=True)
    assert (list(Webhook.objects.values()), list(Delivery.objects.values())) == before


def test_a_match_is_read_as_the_board_has_it(db):
    [match] = Cup.started("round-robin", "ab").matches()
    assert Client().get(f"/api/v1/matches/{match['id']}/").json() == match
    Event.objects.update(visibility="unlisted")  # or counting up the ids would find it
    assert Client().get(f"/api/v1/matches/{match['id']}/").status_code == 404


@pytest.mark.sweep
def test_a_sign_up_is_told_once_it_has_a_place_and_without_its_address_or_key(api, client):
    event = {"name": "Cup", "format": "swiss", "sign_up": {"open": True, "capacity": 2}}
    sent(api, "post", "/api/v1/events/", event)
    listener = Listener(Cup(Event.objects.get()))
    people = [{"name": name, "email": f"{name}@example.org"} for name in "abc"]
    keys = [sent(client, "post", "/api/v1/events/cup/sign-ups/", one)[1]["key"] for one in people]
    assert listener.told() == ["entrant.added a", "entrant.added b"]
    client.delete(f"/api/v1/sign-ups/{keys[0]}/")
    assert listener.told() == ["entrant.left a", "entrant.added c"]
    everything = "".join(Delivery.objects.values_list("body", flat=True))
    assert not [secret for secret in ("@example.org", *keys) if secret in everything]


@pytest.mark.sweep
def test_deleting_the_event_takes_its_webhooks_along(api, owner):
    Listener(cup := Cup.started("round-robin", "ab", owner=owner))
    cup.play("a 1-0 b")
    assert api.delete(f"/api/v1/events/{cup.slug}/").status_code == 204
    assert (Webhook.objects.count(), Delivery.objects.count()) == (0, 0)


def test_tonight_names_a_webhook_once_a_second_try_has_failed(desk, owner):
    webhook = Webhook.objects.create(event_id=Cup.draft("swiss", "ab", owner=owner).id, url=CHANNEL)
    shown = []
    for tries in (1, 2):
        webhook.deliveries.create(tries=tries)
        shown.append("aren’t getting through" in desk.get("/admin/").text)
    assert shown == [False, True]
