"""Turns a two-legged tie round, so that its first leg is at the other ground."""

from dataclasses import replace

from django.db.models import F

from common.phrases import phrase as _
from tournaments.models import LogEntry, Side
from tournaments.services.change import Change
from tournaments.services.results.advancing import apply_edits
from tournaments.services.results.saving import describe_match
from tournaments.store.matches import StoredMatch


def turn_round(change: Change, first_leg: StoredMatch) -> None:
    """Its sides change places, with their paths and any scores. The second leg follows."""
    sides, occupants = Side.objects.filter(match_id=first_leg.id), first_leg.state.occupants[::-1]
    sides.update(position=F("position") + 2)  # out of the way, since they are unique
    sides.update(position=3 - F("position"))
    first_leg.plan = replace(first_leg.plan, sources=first_leg.plan.sources[::-1])
    away, home = (change.entrant(entrant).name for entrant in first_leg.state.entrants)
    after = _("%(home)s v %(away)s") % {"home": home, "away": away}
    change.log(
        LogEntry.Action.PAIRING_CHANGED, match_id=first_leg.id, subject=describe_match(first_leg), after=after
    )
    apply_edits(change, {first_leg: replace(first_leg.state, occupants=occupants)})
