"""Refusals that only stored events can give."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.errors import Conflict, Refusal
from tournaments.services.changed_sides import NewSides

_Row = TypeVar("_Row")


class NotFound(Refusal):
    """Unknown, or private to someone else: the two must look the same."""

    code = "not_found"

    def __init__(self, detail: str = "") -> None:
        super().__init__(detail or _("Not found."))


def first_found(rows: Iterable[_Row]) -> _Row:
    """Return the first row, or raise `NotFound`."""
    for row in rows:
        return row
    raise NotFound


class Forbidden(Refusal):
    code = "forbidden"


class TooMany(Refusal):
    """Past a limit, until `seconds` have gone by."""

    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__(detail)
        self.seconds = seconds


class TooManyWrites(TooMany):
    code = "too_many_writes"

    def __init__(self, seconds: int) -> None:
        message = ngettext(
            "Too many changes in one minute. This one wasn't saved: send it again in %d second.",
            "Too many changes in one minute. This one wasn't saved: send it again in %d seconds.",
            seconds,
        )
        super().__init__(message % seconds, seconds)


class LockedOut(TooMany):
    code = "too_many_sign_ins"

    def __init__(self, minutes: int) -> None:
        message = ngettext(
            "Too many wrong passwords for this name from this address. Try again in %d minute.",
            "Too many wrong passwords for this name from this address. Try again in %d minutes.",
            minutes,
        )
        super().__init__(message % minutes, minutes * 60)


class Stale(Conflict):
    code = "stale"


class VoidsResults(Conflict):
    """The change would undo played matches, and nobody has agreed to that yet."""

    code = "voids_results"

    def __init__(
        self, voids: Mapping[int, str], returning: Mapping[int, str], new_sides: Sequence[NewSides] = ()
    ) -> None:
        self.new_sides = new_sides  # of matches that are ready to play
        self.voids = voids  # each match's id and description
        self.returning = returning  # the same, for voided results that the change brings back
        message = ngettext(
            "This voids %(count)d played match: %(matches)s. Confirm to go ahead.",
            "This voids %(count)d played matches: %(matches)s. Confirm to go ahead.",
            len(voids),
        )
        told = message % {"count": len(voids), "matches": "; ".join(voids.values())}
        super().__init__(f"{told} {say_what_returns(returning.values())}".strip())


def say_what_returns(results: Collection[str]) -> str:
    message = ngettext(
        "%(count)d voided result returns: %(results)s.",
        "%(count)d voided results return: %(results)s.",
        len(results),
    )
    return message % {"count": len(results), "results": "; ".join(results)} if results else ""
