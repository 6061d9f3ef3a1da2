"""Refusals that only stored events can give."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.errors import Conflict, Refusal


class NotFound(Refusal):
    """Unknown, or private to someone else: the two must look the same."""

    code = "not_found"

    def __init__(self, detail: str = "") -> None:
        super().__init__(detail or _("Not found."))


class Forbidden(Refusal):
    code = "forbidden"


class Stale(Conflict):
    code = "stale"


class VoidsResults(Conflict):
    """The change would undo played matches, and nobody has agreed to that yet."""

    code = "voids_results"

    def __init__(self, voids: Mapping[int, str]) -> None:
        self.voids = voids  # each match's id and description
        message = ngettext(
            "This voids %(count)d played match: %(matches)s. Confirm to go ahead.",
            "This voids %(count)d played matches: %(matches)s. Confirm to go ahead.",
            len(voids),
        )
        super().__init__(message % {"count": len(voids), "matches": "; ".join(voids.values())})
