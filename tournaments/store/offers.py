"""A Swiss entrant with no match in the latest round is offered whoever holds its bye."""

from collections.abc import Sequence

from tournaments.engine.pairing import Note
from tournaments.engine.resolver import Status
from tournaments.models import Event
from tournaments.store.matches import StoredMatch


def bye_offers(event: Event, swiss_matches: Sequence[StoredMatch]) -> dict[int, StoredMatch]:
    """By entrant. A bye that the organiser awarded is not on offer."""
    if event.status != Event.Status.RUNNING or not swiss_matches:
        return {}
    number = max(match.plan.round for match in swiss_matches)
    latest = [match for match in swiss_matches if match.plan.round == number]
    byes = [m for m in latest if m.state.status is Status.BYE and Note.AWARDED_BYE not in m.plan.notes]
    available = event.entrants.filter(departure="").exclude(sit_outs__round_number=number)
    ids = list(available.values_list("id", flat=True))
    bye = next((match for match in byes if match.state.winner in ids), None)
    paired = {entrant for match in latest for entrant in match.state.entrants}
    return {entrant: bye for entrant in ids if entrant not in paired} if bye else {}
