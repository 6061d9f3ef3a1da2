"""Tells the organiser which matches have other sides, since their players may be at the table."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.services.changed_sides import NewSides

_MOST_NAMED = 8


def say_new_sides(changed: Sequence[NewSides]) -> list[str]:
    """Return a sentence for each of the first few, and one for the rest."""
    now, gone = _("%(subject)s is now %(after)s."), _("%(subject)s, %(before)s, is off.")
    told = [(now if one.after else gone) % one._asdict() for one in changed[:_MOST_NAMED]]
    if more := len(changed) - len(told):
        told.append(ngettext("%d more match changes too.", "%d more matches change too.", more) % more)
    return told
