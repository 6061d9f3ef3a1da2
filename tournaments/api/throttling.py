from typing import Any

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from tournaments.services.write_limit import count_write


class WriteThrottle(BaseThrottle):
    """It raises the refusal that every door shares, in place of returning False."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if request.method not in SAFE_METHODS:
            count_write(view.writer)
        return True
