"""Stores, inside a change, the messages that tell the event's webhooks what it did."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from functools import cache

from django.conf import settings
from django.utils import translation

from tournaments.engine.limits import MAX_ENTRANTS
from tournaments.models import Delivery, Event, Webhook
from tournaments.services.webhooks.chat_lines import chat_posts, trial_post
from tournaments.services.webhooks.chat_services import CHAT_SERVICES
from tournaments.services.webhooks.deliveries import store
from tournaments.services.webhooks.news import News, Type
from tournaments.services.webhooks.outline import NotedMatches, Outliner, WholeEvent
from tournaments.services.webhooks.payloads import json_body, json_messages

MOST_OF_A_TYPE = MAX_ENTRANTS  # entrants or matches, in one change: any round of any field fits
_MOST_FOR_ALL_WEBHOOKS = 50_000  # since the event stays locked while they are stored


def outliner_for(event: Event, *, notes_its_matches: bool) -> Outliner | None:
    """Call it before the change, on the event from `locked_event`. With no webhook it reads nothing."""
    if not vars(event)["has_webhooks"]:
        return None
    with _as_the_board():
        return NotedMatches(event) if notes_its_matches else WholeEvent(event)


def tell_webhooks(event: Event, outliner: Outliner, actions: Collection[str]) -> None:
    with _as_the_board():
        webhooks = list(event.webhooks.filter(enabled=True))
        most_of_a_type = min(MOST_OF_A_TYPE, _MOST_FOR_ALL_WEBHOOKS // (len(webhooks) or 1))
        news = News(event, *outliner.before_and_after(event), actions, most_of_a_type)
        messages = cache(lambda kind: list(_messages(news, kind)))
        store(
            Delivery(webhook=webhook, type=of_type, body=body)
            for webhook in webhooks
            for of_type, body in messages(webhook.kind)
        )


def _messages(news: News, kind: str) -> Iterator[tuple[Type, str]]:
    if kind == Webhook.Kind.JSON:
        return json_messages(news)
    return ((post.type, body) for post in chat_posts(news) for body in CHAT_SERVICES[kind].bodies(post))


def trial_message(event: Event, kind: str) -> str:
    if kind == Webhook.Kind.JSON:
        return json_body(event, Type.TEST, {"name": event.name})
    with _as_the_board():
        return next(CHAT_SERVICES[kind].bodies(trial_post(event)))


def _as_the_board() -> AbstractContextManager[None]:
    """A message is not in the language of whoever happened to make the change."""
    return translation.override(settings.LANGUAGE_CODE)
