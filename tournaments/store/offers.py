"""An entrant with no match in the latest paired round is offered whoever holds its bye."""

from collections.abc import Sequence

from tournaments.engine.event import LiveStage
from tournaments.engine.matches import Status
from tournaments.engine.pairing import Note
from tournaments.engine.view import EventView
from tournaments.models import Event, SitOut
from tournaments.store.matches import StoredMatch


def bye_offers(event: Event, view: EventView, stage: LiveStage) -> dict[int, StoredMatch]:
    """By entrant. A bye that the organiser awarded is not on offer."""
    latest = [] if stage.kind.seater else _latest_round(event, view, stage)
    byes = [m for m in latest if m.state.status is Status.BYE and Note.AWARDED_BYE not in m.plan.notes]
    bye = next((match for match in byes if match.state.winner not in view.event.leavers), None)
    return dict.fromkeys(unpaired(event, view, stage), bye) if bye else {}


def unpaired(event: Event, view: EventView, stage: LiveStage) -> list[int]:
    """Return those who could play in the latest round, but have no match in it."""
    if not (latest := _latest_round(event, view, stage)):
        return []
    busy = {entrant for match in latest for entrant in match.state.entrants} | view.event.leavers.keys()
    free = [one for members in view.tables(stage).groups.values() for one in members if one not in busy]
    sit_outs = SitOut.objects.filter(
        entrant__event=event, stage=stage.position, round_number=latest[0].plan.round
    )
    sitting_out = set(sit_outs.values_list("entrant", flat=True)) if free else set()
    return [entrant for entrant in free if entrant not in sitting_out]


def _latest_round(event: Event, view: EventView, stage: LiveStage) -> Sequence[StoredMatch]:
    if event.status != Event.Status.RUNNING or not stage.kind.pairer:
        return []
    matches = view.event.matches_in(stage)
    number = max((match.plan.round for match in matches), default=0)
    return [match for match in matches if match.plan.round == number]
