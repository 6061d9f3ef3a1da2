"""Works out a paired round from the stored event, or leaves that to a worker if it takes long."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict, Refusal
from tournaments.engine.event import LiveStage
from tournaments.engine.names import name_key
from tournaments.engine.pairing.pairer import Meeting
from tournaments.engine.pairing.stage import field_to_pair, mend_round, pair_round, rounds_due
from tournaments.engine.view import EventView
from tournaments.models import Event, Job, SitOut
from tournaments.services.change import Change
from tournaments.store.event import StoredEvent
from tournaments.store.pairing_jobs import Asked, pairing_jobs
from tournaments.store.snapshot import snapshot


@dataclass(frozen=True, slots=True)
class Proposal:
    event_version: int
    stage: int
    round: int
    pairings: list[Meeting]
    basis: Hashable = None  # of a worker's: all that it follows from


def stage_named(stages: Sequence[LiveStage], name: str | int) -> LiveStage:
    """Its position will do too, since the board's sit-outs and adjustments give that."""
    named = [stage for stage in stages if isinstance(name, str) and name_key(stage.name) == name_key(name)]
    for stage in named or [stage for stage in stages if str(stage.position) == str(name)]:
        return stage
    raise BadInput({"stage": _("Choose one of: %s.") % ", ".join(stage.name for stage in stages)})


def paired_stage(event: Event, view: EventView, name: str | int = "") -> LiveStage:
    """Return the stage of that name or position, or else the only one that could be meant."""
    if event.status == Event.Status.DRAFT:
        raise Conflict(_("Start the event first. That pairs round 1."), code="not_started")
    if event.closed:
        raise Conflict(_("The event was finished early. Reopen it first."), code="closed")
    if not (stages := [stage for stage in view.stages if stage.kind.pairer]):
        raise Conflict(_("Only Swiss and pods are paired round by round."), code="not_swiss")
    if name != "" or not stages[1:]:
        return stage_named(stages, name) if name != "" else stages[0]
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
                is_wanted = number in (0, due) or (number == due - 1 and not unless_paired)
                if is_wanted and _long_basis(event, view, stage, number or due) is None:
                    return _propose(event, view, stage, number or due)
    return None


def propose_on_a_worker(event_id: int, asked: Asked, *, in_haste: bool) -> Proposal | None:
    with snapshot(), suppress(Refusal):
        for event in Event.objects.filter(pk=event_id):
            view = EventView(StoredEvent(event))
            stage = paired_stage(event, view, asked.stage)
            basis = _long_basis(event, view, stage, asked.round)
            make = partial(pair_round, in_haste=in_haste and basis is not None)
            return replace(_propose(event, view, stage, asked.round, make), basis=basis)
    return None


def at_hand(proposal: Proposal | None, change: Change, stage: LiveStage, number: int) -> Proposal | None:
    """Return the proposal if it still holds, or else a new one. With none, a worker has been asked."""
    if proposal and (proposal.stage, proposal.round) != (stage.position, number):
        proposal = None
    if proposal and proposal.event_version == change.event.version:
        return proposal
    if (basis := _long_basis(change.event, view := change.view(), stage, number)) is None:
        return _propose(change.event, view, stage, number)
    if proposal and proposal.basis == basis:
        return proposal
    _ask_a_worker(change, Asked(stage.position, number, again=number <= view.event.rounds_in(stage)))
    return None


def _ask_a_worker(change: Change, asked: Asked) -> None:
    if job := pairing_jobs(change.event, asked.stage).get(asked):
        if job.status == Job.Status.PENDING:
            return
        job.delete()
    change.enqueue(Job.Kind.PAIR_ROUND, None, **asked._asdict())
    change.moved = True  # the board says so


def _long_basis(event: Event, view: EventView, stage: LiveStage, number: int) -> Hashable:
    """Return all that a round follows from, if it takes long to pair. It refuses as pairing would."""
    assert stage.kind.pairer
    if (task := stage.kind.pairer.long_task(view, stage, number)) is None:
        return None
    sit_outs = _sit_outs(event, stage, number)
    field = field_to_pair(view, stage, number, sit_outs)
    return task, tuple(player.id for player in field), frozenset(sit_outs.items())


def _sit_outs(event: Event, stage: LiveStage, number: int) -> dict[int, str]:
    sit_outs = SitOut.objects.filter(entrant__event=event, stage=stage.position, round_number=number)
    return dict(sit_outs.values_list("entrant", "kind"))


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
    reasons = _sit_outs(event, stage, number)
    awarded = {pk for pk in reasons if reasons[pk] == SitOut.Kind.BYE}
    absent = reasons.keys() - awarded
    return Proposal(event.version, stage.position, number, make(view, stage, number, absent, awarded))
