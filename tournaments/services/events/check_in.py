"""Who has turned up."""

from common.errors import Conflict
from common.phrases import phrase as _
from tournaments.models import Entrant, LogEntry, Participant
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing, changing_from_seat


def check_in(event_id: int, participant_id: int, *, present: bool = True, by: Actor) -> None:
    with changing(event_id, by=by) as change:
        _mark(change, change.person(pk=participant_id), present)


def check_in_from_seat(key: str, *, present: bool = True) -> None:
    with changing_from_seat(key) as (change, person):
        _mark(change, person, present)


def _mark(change: Change, person: Participant, present: bool) -> None:
    if not change.event.is_checking_in:
        raise Conflict(_("Check-in isn't open."), code="no_check_in")
    if person.checked_in != present:
        person.checked_in = present
        person.save()
        change.log(
            LogEntry.Action.CHECKED_IN, subject=person.name, after=_("Here") if present else _("Not here")
        )


def drop_no_shows(change: Change) -> None:
    """An entrant is withdrawn, which leaves them out of the draw. One member is enough for a party."""
    event = change.event
    absent = event.participants.filter(kind=Participant.Kind.HUMAN, checked_in=False)
    present = event.participants.filter(checked_in=True).exclude(entrant=None).values("entrant")
    no_shows = event.entrants.filter(pk__in=absent.values("entrant"), departure="").exclude(pk__in=present)
    managers = absent.filter(entrant=None)
    if names := [*no_shows.values_list("name", flat=True), *managers.values_list("name", flat=True)]:
        change.log(LogEntry.Action.CHECKED_IN, subject=", ".join(names), after=_("Didn't check in"))
        no_shows.update(departure=Entrant.Departure.WITHDRAWN)
        managers.delete()
