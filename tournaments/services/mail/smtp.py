"""Hands one message to the mail server, and says why if that fails."""

import smtplib
from contextlib import suppress
from email.utils import parseaddr
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from tournaments.models import Mail
from tournaments.services.mail.outbox import one_line

_LONGEST_CAUSE = 300
_SIGN_IN_FIRST = 530


class Failure(NamedTuple):
    cause: str
    is_permanent: bool = False


def transmit(mail: Mail) -> Failure | None:
    """Wait for the server's answer, with no use of the database."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{mail.uuid}@{domain}>", "Auto-Submitted": "auto-generated"}
    server = None
    try:
        server = get_connection()
        server.open()
        EmailMessage(mail.subject, mail.body, to=[mail.to], headers=headers, connection=server).send()
    except smtplib.SMTPRecipientsRefused as refusal:
        return _refusal(*next(iter(refusal.recipients.values())))
    except (smtplib.SMTPSenderRefused, smtplib.SMTPDataError) as refusal:
        return _refusal(refusal.smtp_code, refusal.smtp_error)
    except smtplib.SMTPResponseException as refusal:  # of the connection or the password, not of the message
        return _refusal(refusal.smtp_code, refusal.smtp_error)._replace(is_permanent=False)
    except Exception as error:
        return Failure(one_line(f"{type(error).__name__}: {error}")[:_LONGEST_CAUSE])
    finally:
        with suppress(OSError):  # a message that was taken is sent, however the goodbye goes
            if server:
                server.close()
    return None


def _refusal(code: int, answer: bytes | str) -> Failure:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return Failure(one_line(f"{code} {text}")[:_LONGEST_CAUSE], code >= 500 and code != _SIGN_IN_FIRST)
