"""Says where an export is damaged."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.exchange.reading.faults import shortened
from tournaments.exchange.reading.source import Source
from tournaments.services.errors import Forbidden


class Damaged(BadInput):
    pass


def damage(source: Source, place: str, error: Exception) -> Damaged:
    cause = _("%s is missing") % error if isinstance(error, KeyError) else str(error) or type(error).__name__
    message = _("The export is damaged, in %(place)s: %(cause)s")
    return Damaged({source.field: message % {"place": place, "cause": shortened(cause, 200)}})


@contextmanager
def naming_damage(source: Source, place: str) -> Iterator[None]:
    try:
        yield
    except (Damaged, Forbidden, OperationalError):
        raise
    except Exception as error:  # a wrong value can trip any of the code that reads the event
        raise damage(source, place, error) from error
