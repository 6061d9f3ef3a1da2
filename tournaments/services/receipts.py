"""Makes a request that would otherwise add something twice safe to repeat."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar, cast

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.models import Receipt, User

JSON = TypeVar("JSON")

_KEPT_FOR = timedelta(days=1)


@transaction.atomic
def only_once(user: User, key: str, request: str, act: Callable[[], JSON]) -> JSON:
    """A repeat that arrives meanwhile waits on the receipt's unique key. A refusal leaves no receipt."""
    receipt, is_new = Receipt.objects.get_or_create(
        user=user, key_digest=_digest(key), defaults={"request_digest": _digest(request)}
    )
    if is_new:
        receipt.answer = act()
        receipt.save()
        Receipt.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
    elif receipt.request_digest != _digest(request):
        raise Conflict(_("This key was used for a different request."), code="key_reused")
    return cast(JSON, receipt.answer)


def earlier_answer(user: User, key: str) -> Any:
    """Return what was answered under this key, or None."""
    return Receipt.objects.filter(user=user, key_digest=_digest(key)).values_list("answer", flat=True).first()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
