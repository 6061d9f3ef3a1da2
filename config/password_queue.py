"""Slows an address that sends many wrong passwords, whatever names it gives them.

Nothing is refused, since a whole hall may share the address. Each password waits before it is checked,
so that a guesser gains nothing by hanging up on a slow answer. It waits outside the gate, on no thread.
"""

from asyncio import Lock, get_running_loop, sleep
from contextlib import AsyncExitStack
from http import HTTPStatus
from weakref import WeakValueDictionary

from django.conf import settings
from django.urls import reverse
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from rest_framework.permissions import SAFE_METHODS

from tournaments.live.asgi import Application, Message, Receive, Scope, Send
from tournaments.networks import network_of

PAUSE_SECONDS = 2.0
# No pause takes a wait past this, or a guesser could keep the hall out by filling the queue.
LONGEST_WAIT_SECONDS = 20.0
# Every page that checks a password. Each redirects when it is right.
_PAGES = ("admin:login", "admin:password_change", "admin:own_address")


class PasswordQueue:
    """Lets the passwords from one address through one at a time, with a pause once many have been wrong."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._paths = {reverse(page) for page in _PAGES}
        self._queues: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._wrong = FixedWindowRateLimiter(MemoryStorage())
        # Twice one name's allowance, so that one forgetful person never slows the rest.
        self._allowed = RateLimitItemPerMinute(
            2 * settings.CUPBOARD_SIGN_IN_ATTEMPTS, settings.CUPBOARD_LOCKOUT_MINUTES
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] not in self._paths or scope["method"] in SAFE_METHODS:
            return await self._application(scope, receive, send)
        network = network_of(scope["client"][0] if scope.get("client") else "") or "unknown"
        queue = self._queues.setdefault(network, Lock())
        turn, has_a_turn = AsyncExitStack(), False

        # A turn begins once the form is in and ends before the answer leaves: a slow client holds none.
        async def queued() -> Message:
            nonlocal has_a_turn
            message = await receive()
            if message["type"] == "http.request" and not message.get("more_body"):
                loop = get_running_loop()
                deadline = loop.time() + LONGEST_WAIT_SECONDS
                await turn.enter_async_context(queue)
                has_a_turn = True
                if not self._wrong.test(self._allowed, network):
                    await sleep(min(PAUSE_SECONDS, deadline - loop.time()))
            return message

        async def counted(message: Message) -> None:
            if has_a_turn and message["type"] == "http.response.start":
                if message["status"] != HTTPStatus.FOUND:
                    self._wrong.hit(self._allowed, network)
                await turn.aclose()
            await send(message)

        async with turn:
            return await self._application(scope, queued, counted)
