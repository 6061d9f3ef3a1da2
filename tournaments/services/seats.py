"""The organiser's say over people's seats."""

from django.utils.translation import gettext as _

from games.core.errors import Conflict
from tournaments.models import LogEntry, Participant
from tournaments.models.keys import new_key
from tournaments.services.actors import Actor
from tournaments.services.change import changing
from tournaments.services.dealing import deal_matches
from tournaments.services.play_upkeep import seats_changed


def revoke_link(event_id: int, participant_id: int, *, by: Actor) -> Participant:
    """The old link stops working, and the person gets a new one."""
    with changing(event_id, by=by) as change:
        person = change.person(pk=participant_id)
        person.key = new_key()
        person.save()
        change.log(LogEntry.Action.SEAT_CHANGED, subject=person.name, after=_("New link"))
        return person


def hand_over(event_id: int, participant_id: int, kind: Participant.Kind, *, by: Actor) -> Participant:
    """To a bot, or back to the person."""
    with changing(event_id, by=by) as change:
        person = change.person(pk=participant_id)
        if not (change.host and change.host.is_refereed):
            raise Conflict(_("A bot can only take a seat in an online game."), code="not_refereed")
        if person.entrant and person.entrant.departure and kind == Participant.Kind.HUMAN:
            raise Conflict(_("%s has withdrawn. Reinstate them instead.") % person.name, code="withdrawn")
        if person.kind != kind:
            before, person.kind = person.get_kind_display(), kind
            person.save()
            change.log(LogEntry.Action.SEAT_CHANGED, subject=person.name, before=before, after=kind.label)
            seats_changed(change, seats__participant=person)
            change.stirred.update([person.entrant_id] if person.entrant_id else ())
            deal_matches(change)
        return person
