"""Pairs Swiss rounds. Once a round has a result its pairings are facts, and nothing makes them again."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import MatchState, Status
from tournaments.engine.pairing import Pairing
from tournaments.engine.pairing.stage import rounds_due, source_for
from tournaments.engine.paths import BYE
from tournaments.models import Match
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.follow_ups import only_computers
from tournaments.services.pairing.first_rounds import add_pairings, delete_matches, log_pairings
from tournaments.services.pairing.planned_matches import name_side
from tournaments.services.pairing.proposals import (
    Proposal,
    paired_stage,
    propose_ahead_of_the_lock,
    still_good,
)
from tournaments.services.results.advancing import apply_edits, tables_changed
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch


def pair_round(event_id: int, number: int, *, by: Actor, stage_name: str = "") -> None:
    """Asking for a round that is already paired changes nothing."""
    proposal = propose_ahead_of_the_lock(event_id, number, stage_name, unless_paired=True) if number else None
    with changing(event_id, by=by) as change:
        if number < 1:
            raise BadInput({"round": _("Rounds are numbered from 1.")})
        stage = paired_stage(change.event, view := change.view(), stage_name)
        paired = view.event.rounds_in(stage)
        if number > stage.rules.paired_rounds:
            raise Conflict(_("This event has only %d rounds.") % stage.rules.paired_rounds, code="not_due")
        if number > paired + 1:
            raise Conflict(_("Round %d must be paired first.") % (paired + 1), code="not_due")
        if number > paired:
            pair_next_round(change, stage, proposal)


def prepare_due_round(event_id: int) -> Callable[[Change], None]:
    """For the job by which an event of computer entrants pairs itself."""
    return partial(_pair_if_still_due, proposal=propose_ahead_of_the_lock(event_id))


def _pair_if_still_due(change: Change, proposal: Proposal | None) -> None:
    for stage in rounds_due(change.view()) if only_computers(change.event) else ():
        with suppress(Conflict):  # raised before anything is written
            pair_next_round(change, stage, proposal)


def pair_next_round(change: Change, stage: LiveStage, proposal: Proposal | None = None) -> None:
    number = change.state().rounds_in(stage) + 1
    pairings = still_good(proposal, change, stage, number).pairings
    if number > 1:
        change.event.timer_ends_at = None  # it was the last round's
    _keep_walkovers(change, stage)
    add_pairings(change, stage, number, pairings)
    log_pairings(change, stage, number, pairings)
    tables_changed(change)
    fit_in(change)


def pair_again(event_id: int, number: int, *, by: Actor, stage_name: str = "") -> None:
    proposal = propose_ahead_of_the_lock(event_id, number, stage_name) if number else None
    with changing(event_id, by=by) as change:
        pair_round_again(change, paired_stage(change.event, change.view(), stage_name), number, proposal)


def pair_round_again(change: Change, stage: LiveStage, number: int, proposal: Proposal | None = None) -> None:
    """Pair the latest round afresh, from the tables and the field as they now stand."""
    matches = latest_round(change, stage, number)
    if played := [match for match in matches if match.state.result]:
        message = _("Round %(round)d can't be paired again: match %(match)d has a result.")
        raise Conflict(message % {"round": number, "match": played[0].number}, code="round_begun")
    pairings = still_good(proposal, change, stage, number).pairings
    if _rewrite(change, stage, matches, pairings):
        log_pairings(change, stage, number, pairings)


def _rewrite(
    change: Change, stage: LiveStage, matches: Sequence[StoredMatch], pairings: Sequence[Pairing]
) -> bool:
    """Reuses the round's matches, so a result being typed is good if its pair stays, and stale if not."""
    spare, source = {match.state.occupants: match for match in matches}, source_for(change.view(), stage)
    seats = {pairing: spare.pop((pairing.home, pairing.away or BYE), None) for pairing in pairings}
    changed = bool(spare) or any(match is None or match.plan.notes != p.notes for p, match in seats.items())
    unused, edits, extra = deque(spare.values()), {}, []
    for pairing, match in seats.items():
        if match is None and unused:
            match = unused.popleft()
            name_side(match, 0, source(pairing.home))
            name_side(match, 1, source(pairing.away))
            edits[match] = MatchState((pairing.home, pairing.away or BYE))
        if match is None:
            extra.append(pairing)
        elif match.plan.notes != pairing.notes:
            Match.objects.filter(pk=match.id).update(notes=pairing.notes)
    delete_matches(change, unused)
    add_pairings(change, stage, matches[0].plan.round, extra, first_table=next_table(matches))
    apply_edits(change, edits)
    tables_changed(change)
    fit_in(change)
    return changed


def next_table(matches: Sequence[StoredMatch]) -> int:
    """Return the number that ends the key of one more match in this round."""
    return 1 + max(int(match.plan.key.rpartition("-")[2]) for match in matches)


def latest_round(change: Change, stage: LiveStage, number: int | None = None) -> list[StoredMatch]:
    if (latest := change.stage_rows[stage.position].rounds.last()) is None:
        raise Conflict(_("No round of “%s” has been paired yet.") % stage.name, code="not_latest")
    if number not in (None, latest.number):
        raise Conflict(_("Only the latest round, %d, can be changed.") % latest.number, code="not_latest")
    return change.matches(latest.matches.all())


def _keep_walkovers(change: Change, stage: LiveStage) -> None:
    """The next round is paired on them, so reinstating someone must no longer reopen them."""
    own = change.event.matches.filter(round__stage=change.stage_rows[stage.position])
    edits = {
        match: replace(match.state, outcome=replace(match.state.outcome, by_withdrawal=False))
        for match in change.matches(own.filter(status=Status.DONE, result=None))
        if match.state.outcome
    }
    if edits:
        apply_edits(change, edits)
