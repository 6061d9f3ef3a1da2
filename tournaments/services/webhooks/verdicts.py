"""What an answer means for a delivery: whether it is done, tried again or given up, and how long to wait."""

import json
import math
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from django.utils import timezone

from common.phrases import phrase as _
from tournaments.models import Delivery, Webhook
from tournaments.services.webhooks.posting import Answer, NoAnswer

MOST_TRIES = 150  # which take about a day
_TRIES_IF_REJECTED = 5
_LONGEST_PAUSE = 600
_LONGEST_ASKED_FOR = 3600
_CHAT_PAUSE = 1  # Slack takes a message a second
_REJECTED = (400, 413, 415, 422)  # the fault is in this message, so the next may get through
# Discord bars a server that goes on using a deleted webhook, and Slack says not to repeat such a request.
_CHANNEL_GONE = (401, 403, 404, 410)


class Verdict(NamedTuple):
    status: Delivery.Status
    pause: float = 0  # seconds, before this webhook is sent anything more
    problem: str = ""
    disables: str = ""  # why the webhook is switched off


def judge(kind: str, answer: Answer | NoAnswer, tries: int) -> Verdict:
    """`tries` counts the one that has just been made."""
    if isinstance(answer, NoAnswer):
        return _again(tries, answer.problem)
    is_chat, status = kind != Webhook.Kind.JSON, answer.status
    pace = max(_CHAT_PAUSE, _until_allowance_returns(answer)) if is_chat else 0
    if 200 <= status < 300:
        return Verdict(Delivery.Status.DELIVERED, pace)
    problem = _("It answered %d.") % status
    if 300 <= status < 400:
        problem = _("It answered %d, a redirect. None is followed, so give the final address.") % status
    if status in (_CHANNEL_GONE if is_chat else [410]):
        reason = _("It answered %d, so the address is wrong or no longer in use.") % status
        return Verdict(Delivery.Status.FAILED, problem=problem, disables=reason)
    if status in _REJECTED and (is_chat or tries >= _TRIES_IF_REJECTED):
        return Verdict(Delivery.Status.FAILED, pace, problem)
    return _again(tries, problem, max(pace, _retry_after(answer)))


def _again(tries: int, problem: str, asked_for: float = 0) -> Verdict:
    if tries >= MOST_TRIES:
        return Verdict(Delivery.Status.FAILED, problem=problem, disables=_("Nothing got through for a day."))
    return Verdict(Delivery.Status.PENDING, max(min(2**tries, _LONGEST_PAUSE), asked_for), problem)


def _until_allowance_returns(answer: Answer) -> float:
    is_spent = answer.headers.get("x-ratelimit-remaining") == "0"
    return _seconds(answer.headers.get("x-ratelimit-reset-after", "")) if is_spent else 0


def _retry_after(answer: Answer) -> float:
    """The header has seconds or a date. Discord says it in the body too."""
    if header := answer.headers.get("retry-after"):
        with suppress(ValueError, TypeError, OverflowError):
            return _seconds((parsedate_to_datetime(header) - timezone.now()).total_seconds())
        return _seconds(header)
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return _seconds(json.loads(answer.body)["retry_after"])
    return 0


def _seconds(given: str | float) -> float:
    with suppress(ValueError, OverflowError):
        if math.isfinite(seconds := float(given)):
            return min(max(seconds, 0), _LONGEST_ASKED_FOR)
    return 0
