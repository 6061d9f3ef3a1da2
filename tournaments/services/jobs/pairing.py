"""A worker pairs a round: one that takes long, or any in an event of computer entrants."""

from collections.abc import Callable, Sequence
from functools import partial

from celery.exceptions import SoftTimeLimitExceeded

from common.errors import Refusal
from common.phrases import phrase as _
from tournaments.engine.fixtures import round_label
from tournaments.models import Job, LogEntry
from tournaments.services.change import Change
from tournaments.services.pairing.proposals import Proposal, paired_stage, propose_on_a_worker
from tournaments.services.pairing.rounds import pair_next_round, pair_round_again, prepare_due_round
from tournaments.store.pairing_jobs import Asked


def prepare_pairings(jobs: Sequence[Job]) -> Callable[[Change], None]:
    event_id = jobs[0].event_id
    rounds = {Asked(**job.arguments): _has_had_its_time(job) for job in jobs if job.arguments}
    steps: list[Callable[[Change], None]] = [
        partial(_store, asked=asked, proposal=propose_on_a_worker(event_id, asked, in_haste=in_haste))
        for asked, in_haste in rounds.items()
    ]
    if not all(job.arguments for job in jobs):
        steps.append(prepare_due_round(event_id))

    def store(change: Change) -> None:
        for step in steps:
            step(change)

    return store


def _has_had_its_time(job: Job) -> bool:
    """A hall can't wait for ever. One try that was cut short may have been only a restart."""
    return job.failures > 1 or SoftTimeLimitExceeded.__name__ in job.last_error


def _store(change: Change, asked: Asked, proposal: Proposal | None) -> None:
    """If what the proposal follows from has changed meanwhile, this asks for a worker again."""
    change.moved = True  # the board no longer says that it is being paired
    try:
        stage = paired_stage(change.event, change.view(), asked.stage)
        if asked.again:
            pair_round_again(change, stage, asked.round, proposal)
        elif asked.round == change.state().rounds_in(stage) + 1:
            pair_next_round(change, stage, proposal)
    except Refusal as refusal:  # raised before anything is written
        after = _("Not paired. %s") % refusal.detail
        change.log(LogEntry.Action.PAIRING_CHANGED, subject=round_label(asked.round), after=after)
