"""A real SMTP server on loopback, which keeps what it is sent."""

import asyncio
import email
import email.policy
import re
import threading
from dataclasses import dataclass
from email.message import EmailMessage

from aiosmtpd.smtp import SMTP

from config.mail import mail_settings

SENDER = "cups@example.org"


@dataclass
class Received:
    recipients: list[str]  # of the envelope
    message: EmailMessage

    @property
    def subject(self):
        return str(self.message["Subject"]).lstrip()  # a long one may begin on the next line

    @property
    def body(self):
        return self.message.get_content().replace("\r\n", "\n")

    @property
    def links(self):
        return re.findall(r"https?://\S+", self.body)


class MailServer:
    """Use it in a `with`. Call `use(settings)` for this process, or give another its `environment`.

    `refusals` maps MAIL, RCPT or DATA to the answer that it gets, such as "550 No such user".
    Clearing `answering` makes it hang once it has a message. Other options go to aiosmtpd's `SMTP`.
    """

    def __init__(self, *, ssl=None, **options):
        self.received, self.refusals = [], {}
        self.answering, self.has_a_message = threading.Event(), threading.Event()
        self.answering.set()
        self._arrival = threading.Condition()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()  # first, since Playwright may have a loop running on this thread
        self._server = self._run(
            self._loop.create_server(
                lambda: SMTP(self, hostname="localhost", loop=self._loop, **options), "127.0.0.1", 0, ssl=ssl
            )
        )
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.environment = {"EMAIL_URL": self.url, "CUPBOARD_MAIL_FROM": SENDER}

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _stop(self):
        self._server.close()
        sessions = asyncio.all_tasks() - {asyncio.current_task()}
        for session in sessions:
            session.cancel()
        await asyncio.gather(*sessions, return_exceptions=True)

    def use(self, settings, url=None):
        """Point pytest-django's `settings` at this server."""
        settings.CUPBOARD_SENDS_MAIL = True
        for name, value in mail_settings(url or self.url, SENDER, "").items():
            setattr(settings, name, value)
        return self

    def to(self, address):
        return [one for one in self.received if address in one.recipients]

    def wait_for(self, address, count=1, seconds=30):
        """Return the address's messages once it has that many."""
        with self._arrival:
            assert self._arrival.wait_for(lambda: len(self.to(address)) >= count, seconds), self.received
        return self.to(address)

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = None if "MAIL" in self.refusals else address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.has_a_message.set()
        while not self.answering.is_set():
            await asyncio.sleep(0.02)
        if "DATA" not in self.refusals:
            message = email.message_from_bytes(envelope.content, policy=email.policy.default)
            with self._arrival:
                self.received.append(Received(envelope.rcpt_tos, message))
                self._arrival.notify_all()
        return self.refusals.get("DATA", "250 OK")
