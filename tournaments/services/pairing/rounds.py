"""Pairs rounds. Once a round has a result its pairings are facts, and nothing makes them again."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import MatchState, Status
from tournaments.engine.pairing.pairer import Meeting
from tournaments.engine.pairing.stage import rounds_due, source_for
from tournaments.models import Match, PlayerReport
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.follow_ups import only_computers
from tournaments.services.pairing.first_rounds import (
    add_pairings,
    delete_matches,
    finish_round,
    log_pairings,
    store_round,
)
from tournaments.services.pairing.planned_matches import name_side
from tournaments.services.pairing.proposals import (
    Proposal,
    at_hand,
    mended,
    paired_stage,
    propose_ahead_of_the_lock,
)
from tournaments.services.results.advancing import apply_edits, tables_changed
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch


def pair_round(event_id: int, number: int, *, by: Actor, stage_name: str = "") -> bool:
    """Return whether it is done, and not left to a worker. A round that is already paired stays as it is."""
    proposal = propose_ahead_of_the_lock(event_id, number, stage_name, unless_paired=True) if number else None
    with changing(event_id, by=by) as change:
        if number < 1:
            raise BadInput({"round": _("Rounds are numbered from 1.")})
        stage = paired_stage(change.event, view := change.view(), stage_name)
        paired = view.event.rounds_in(stage)
        if number > stage.rules.paired_rounds:
            raise Conflict(_("This event has only %d rounds.") % stage.rules.paired_rounds, code="not_due")
        if number > paired + 1:
            raise Conflict(_("Round %d must come first.") % (paired + 1), code="not_due")
        return number <= paired or pair_next_round(change, stage, proposal)


def prepare_due_round(event_id: int) -> Callable[[Change], None]:
    """For the job by which an event of computer entrants pairs itself."""
    return partial(_pair_if_still_due, proposal=propose_ahead_of_the_lock(event_id))


def _pair_if_still_due(change: Change, proposal: Proposal | None) -> None:
    for stage in rounds_due(change.view()) if only_computers(change.event) else ():
        with suppress(Conflict):  # raised before anything is written
            pair_next_round(change, stage, proposal)


def pair_next_round(change: Change, stage: LiveStage, proposal: Proposal | None = None) -> bool:
    number = change.state().rounds_in(stage) + 1
    if (proposal := at_hand(proposal, change, stage, number)) is None:
        return False
    _keep_walkovers(change, stage)
    store_round(change, stage, number, proposal.pairings)
    tables_changed(change)
    fit_in(change)
    return True


def pair_again(event_id: int, number: int, *, by: Actor, stage_name: str = "") -> bool:
    """Return whether it is done, and not left to a worker."""
    proposal = propose_ahead_of_the_lock(event_id, number, stage_name) if number else None
    with changing(event_id, by=by) as change:
        stage = paired_stage(change.event, change.view(), stage_name)
        return pair_round_again(change, stage, number, proposal)


def pair_round_again(
    change: Change, stage: LiveStage, number: int, proposal: Proposal | None = None, *, mend: bool = False
) -> bool:
    """Pair the latest round for the field as it now stands. If it can be mended, `mend` moves the fewest."""
    matches = latest_round(change, stage, number)
    if played := [match for match in matches if match.state.result]:
        message = _("Round %(round)d can't be changed: match %(match)d has a result.")
        raise Conflict(message % {"round": number, "match": played[0].number}, code="round_begun")
    proposal = at_hand(mended(change, stage, number) if mend else proposal, change, stage, number)
    if proposal and _rewrite(change, stage, matches, proposal.pairings):
        log_pairings(change, stage, number, proposal.pairings)
    return proposal is not None


def follow_the_field(change: Change, *, afresh: bool = False) -> None:
    """After a change in who plays or how they sit, seat a round again if it hasn't begun."""
    stages = [one for one in change.stages if one.kind.seater]
    if change.event.closed or change.event.timer_ends_at:
        return
    for stage in stages:
        with suppress(Conflict):  # raised before anything is written
            matches = latest_round(change, stage)
            reports = PlayerReport.objects.standing().filter(match__in=[match.id for match in matches])
            if not any(match.state.status is Status.PLAYING for match in matches) and not reports.exists():
                pair_round_again(change, stage, matches[0].plan.round, mend=not afresh)


def _rewrite(
    change: Change, stage: LiveStage, matches: Sequence[StoredMatch], pairings: Sequence[Meeting]
) -> bool:
    """Reuses the round's matches, so a result being typed is good if its sides stay, and stale if not."""
    spare, source = {match.state.occupants: match for match in matches}, source_for(change.view(), stage)
    kept = {pairing: spare.pop(pairing.occupants, None) for pairing in pairings}
    changed = bool(spare) or any(match is None or match.plan.notes != p.notes for p, match in kept.items())
    heirs, unused = _heirs([pairing for pairing, match in kept.items() if not match], list(spare.values()))
    edits, extra, new_tables = {}, {}, count(next_table(matches))
    numbers = {}  # of the matches that are made again with more sides or fewer
    for pairing in pairings:
        match = kept[pairing] or heirs.get(pairing)
        if match is None or len(match.plan.sources) != len(pairing.occupants):
            extra[pairing] = _table_of(match) if match else next(new_tables)
            if match:
                unused.append(match)
                numbers[len(extra) - 1] = match.number
            continue
        if match.state.occupants != pairing.occupants:
            for position, occupant in enumerate(pairing.occupants):
                name_side(match, position, source(occupant))
            edits[match] = MatchState(pairing.occupants)
        if match.plan.notes != pairing.notes:
            Match.objects.filter(pk=match.id).update(notes=pairing.notes)
    delete_matches(change, unused)
    add_pairings(change, stage, matches[0].plan.round, list(extra), extra.values(), numbers)
    apply_edits(change, edits)
    finish_round(change, stage, matches[0].plan.round, pairings)
    tables_changed(change)
    fit_in(change)
    return changed


def _heirs(
    pairings: Sequence[Meeting], spare: Sequence[StoredMatch]
) -> tuple[dict[Meeting, StoredMatch], list[StoredMatch]]:
    """Return the match that each takes over, and those left. Where several stay together, they stay put."""
    free, heirs = dict.fromkeys(spare), {}
    was_at = {entrant: match for match in spare for entrant in match.state.entrants}
    for pairing in pairings:
        for match, staying in Counter(was_at[one] for one in pairing.occupants if one in was_at).most_common(
            1
        ):
            if staying > 1 and match in free:
                heirs[pairing] = match
                del free[match]
    left = deque(free)
    heirs |= {pairing: left.popleft() for pairing in pairings if left and pairing not in heirs}
    return heirs, list(left)


def next_table(matches: Sequence[StoredMatch]) -> int:
    return 1 + max(map(_table_of, matches))


def _table_of(match: StoredMatch) -> int:
    """Return the number that ends its key."""
    return int(match.plan.key.rpartition("-")[2])


def latest_round(change: Change, stage: LiveStage, number: int | None = None) -> list[StoredMatch]:
    if (latest := change.stage_rows[stage.position].rounds.last()) is None:
        raise Conflict(_("“%s” has no round yet.") % stage.name, code="not_latest")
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
