"""Results need only the database, so it alone decides the status code."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis, RedisError

from tournaments.models import Job

_BEHIND_AFTER = timedelta(minutes=1)
_BROKER_SECONDS = 1

# On a thread, because no socket timeout covers looking up the broker's name.
_pinger = ThreadPoolExecutor(1, "broker-ping")


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    broker = _broker() if settings.REDIS_URL else "embedded"
    try:
        return JsonResponse({"database": "ok", "broker": broker, "jobs": _backlog()})
    except Error:
        return JsonResponse({"database": "down", "broker": broker, "jobs": None}, status=503)


def _broker() -> str:
    ping = _pinger.submit(_ping)
    try:
        ping.result(_BROKER_SECONDS)
    except (RedisError, OSError):  # the wait's own TimeoutError is one
        ping.cancel()
        return "down"
    return "ok"


def _ping() -> None:
    with Redis.from_url(settings.REDIS_URL, socket_timeout=_BROKER_SECONDS) as broker:
        broker.ping()


def _backlog() -> dict[str, object]:
    due = Job.objects.due().aggregate(count=Count("id"), since=Min("due_at"))
    wait = timezone.now() - due["since"] if due["since"] else timedelta()
    return {
        "status": "behind" if wait > _BEHIND_AFTER else "ok",
        "waiting": due["count"],
        "longest_wait_seconds": int(wait.total_seconds()),
        "failed": Job.objects.filter(status=Job.Status.FAILED).count(),
    }
