"""Works out a paired round from the stored event, without writing anything."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict, Refusal
from tournaments.engine.event import LiveStage
from tournaments.engine.names import name_key
from tournaments.engine.pairing.pairer import Meeting
from tournaments.engine.pairing.stage import mend_round, pair_round, rounds_due
from tournaments.engine.view import EventView
from tournaments.models import Event, SitOut
from tournaments.services.change import Change
from tournaments.store.event import StoredEvent
from tournaments.store.snapshot import snapshot


@dataclass(frozen=True, slots=True)
class Proposal:
    event_version: int
    stage: int
    round: int
    pairings: list[Meeting]


def stage_named(stages: Sequence[LiveStage], name: str) -> LiveStage:
    """Its position will do too, since the board's sit-outs and adjustments give that."""
    named = [stage for stage in stages if name_key(stage.name) == name_key(name)]
    for stage in named or [stage for stage in stages if str(stage.position) == name]:
        return stage
    raise BadInput({"stage": _("Choose one of: %s.") % ", ".join(stage.name for stage in stages)})


def paired_stage(event: Event, view: EventView, name: str = "") -> LiveStage:
    """Return the stage of that name, or else the only one that could be meant."""
    if event.status == Event.Status.DRAFT:
        raise Conflict(_("Start the event first. That pairs round 1."), code="not_started")
    if event.closed:
        raise Conflict(_("The event was finished early. Reopen it first."), code="closed")
    if not (stages := [stage for stage in view.stages if stage.kind.pairer]):
        raise Conflict(_("Only Swiss and pods are paired round by round."), code="not_swiss")
    if name or not stages[1:]:
        return stage_named(stages, name) if name else stages[0]
    filled = [stage for stage in stages if view.is_filled(stage)]
    in_play = [s for s in filled if s.kind.has_more_to_come(view, s) or view.event.count_open(1, s)]
    if in_play[1:]:
        message = _("Say which stage is meant: %s.") % ", ".join(stage.name for stage in in_play)
        raise BadInput({"stage": message})
    return next(iter(in_play or filled[::-1] or stages))


def propose_ahead_of_the_lock(
    event_id: int, number: int = 0, stage_name: str = "", *, unless_paired: bool = False
) -> Proposal | None:
    """A large field takes a while, and SQLite has one writer. Refusals are left to the write path.

    With no number, it is for the first stage that has a round due.
    """
    with snapshot(), suppress(Refusal):
        for event in Event.objects.filter(pk=event_id):
            view = EventView(StoredEvent(event))
            for stage in [paired_stage(event, view, stage_name)] if number else rounds_due(view):
                due = view.event.rounds_in(stage) + 1
                if number in (0, due) or (number == due - 1 and not unless_paired):
                    return _propose(event, view, stage, number or due)
    return None


def still_good(proposal: Proposal | None, change: Change, stage: LiveStage, number: int) -> Proposal:
    wanted = change.event.version, stage.position, number
    if proposal and (proposal.event_version, proposal.stage, proposal.round) == wanted:
        return proposal
    return _propose(change.event, change.view(), stage, number)


def mended(change: Change, stage: LiveStage, number: int) -> Proposal | None:
    """Return the least change to a round that is seated. Any other is paired afresh."""
    if not stage.kind.seater:
        return None
    return _propose(change.event, change.view(), stage, number, mend_round)


def _propose(
    event: Event,
    view: EventView,
    stage: LiveStage,
    number: int,
    make: Callable[..., list[Meeting]] = pair_round,
) -> Proposal:
    sit_outs = SitOut.objects.filter(entrant__event=event, stage=stage.position, round_number=number)
    reasons = dict(sit_outs.values_list("entrant", "kind"))
    awarded = {pk for pk in reasons if reasons[pk] == SitOut.Kind.BYE}
    absent = reasons.keys() - awarded
    return Proposal(event.version, stage.position, number, make(view, stage, number, absent, awarded))
