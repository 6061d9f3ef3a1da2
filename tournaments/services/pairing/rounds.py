"""Pairs Swiss rounds. Once a round has a result its pairings are facts, and nothing makes them again."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict
from tournaments.engine.fixtures import check_match_count
from tournaments.engine.pairing import Pairing
from tournaments.engine.paths import BYE, EntrantId, Named, Nobody
from tournaments.engine.plan import MatchPlan
from tournaments.engine.resolver import MatchState, Status
from tournaments.models import LogEntry, Match, Stage
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.games.dealing import retire_plays
from tournaments.services.pairing.planned_matches import name_side, next_table_numbers, store_matches
from tournaments.services.pairing.proposals import (
    Proposal,
    propose_ahead_of_the_lock,
    still_good,
    swiss_stage,
)
from tournaments.services.results.advancing import apply_edits, only_computers, tables_changed
from tournaments.services.scheduling.calendar_entries import call_off
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch


def pair_round(event_id: int, number: int, *, by: Actor) -> None:
    """Asking for a round that is already paired changes nothing."""
    proposal = propose_ahead_of_the_lock(event_id, number, unless_paired=True)
    with changing(event_id, by=by) as change:
        if number < 1:
            raise BadInput({"round": _("Rounds are numbered from 1.")})
        stage = swiss_stage(change.event)
        paired = stage.rounds.count()
        if number > stage.rules.swiss_rounds:
            raise Conflict(_("This event has only %d rounds.") % stage.rules.swiss_rounds, code="not_due")
        if number > paired + 1:
            raise Conflict(_("Round %d must be paired first.") % (paired + 1), code="not_due")
        if number > paired:
            pair_next_round(change, proposal)


def prepare_due_round(event_id: int) -> Callable[[Change], None]:
    """For the job by which an event of computer entrants pairs itself."""
    return partial(_pair_if_still_due, proposal=propose_ahead_of_the_lock(event_id))


def _pair_if_still_due(change: Change, proposal: Proposal | None) -> None:
    if only_computers(change.event):
        with suppress(Conflict):  # raised before anything is written
            pair_next_round(change, proposal)


def pair_next_round(change: Change, proposal: Proposal | None = None) -> None:
    stage = swiss_stage(change.event)
    number = stage.rounds.count() + 1
    pairings = still_good(proposal, change, stage, number).pairings
    if number > 1:
        change.event.timer_ends_at = None  # it was the last round's
    _keep_walkovers(change)
    _add(change, stage, number, pairings)
    _log(change, number, pairings)
    tables_changed(change)
    fit_in(change)


def pair_again(event_id: int, number: int, *, by: Actor) -> None:
    proposal = propose_ahead_of_the_lock(event_id, number)
    with changing(event_id, by=by) as change:
        pair_round_again(change, number, proposal)


def pair_round_again(change: Change, number: int, proposal: Proposal | None = None) -> None:
    """Pair the latest round afresh, from the tables and the field as they now stand."""
    stage = swiss_stage(change.event)
    matches = latest_round(change, stage, number)
    if played := [match for match in matches if match.state.result]:
        message = _("Round %(round)d can't be paired again: match %(match)d has a result.")
        raise Conflict(message % {"round": number, "match": played[0].number}, code="round_begun")
    pairings = still_good(proposal, change, stage, number).pairings
    if _rewrite(change, stage, matches, pairings):
        _log(change, number, pairings)


def give_byes(event_id: int, byes: Sequence[tuple[int, EntrantId]], *, by: Actor) -> None:
    """To an event whose rounds came from a file, before its results. Each is a round and an entrant."""
    with changing(event_id, by=by) as change:
        stage, entrants = swiss_stage(change.event), change.event.entrants.in_bulk()
        check_match_count(change.event.matches.count() + len(byes))
        plans = [
            MatchPlan(f"B-{index}", number, _("Round %d") % number, (Named(entrant), Nobody()), "")
            for index, (number, entrant) in enumerate(byes, 1)
        ]
        store_matches(change, stage, plans, entrants, next_table_numbers(change), {"": stage.groups.get().pk})
        for plan, (_number, entrant) in zip(plans, byes, strict=True):
            change.log(
                LogEntry.Action.PAIRED, subject=plan.label, after=f"{entrants[entrant].name} v {_('Bye')}"
            )


def _rewrite(
    change: Change, stage: Stage, matches: Sequence[StoredMatch], pairings: Sequence[Pairing]
) -> bool:
    """Reuses the round's matches, so a result being typed is good if its pair stays, and stale if not."""
    spare = {match.state.occupants: match for match in matches}
    seats = {pairing: spare.pop((pairing.home, pairing.away or BYE), None) for pairing in pairings}
    changed = bool(spare) or any(match is None or match.plan.notes != p.notes for p, match in seats.items())
    unused, edits, extra = deque(spare.values()), {}, []
    for pairing, match in seats.items():
        if match is None and unused:
            match = unused.popleft()
            name_side(match, 0, pairing.home)
            name_side(match, 1, pairing.away)
            edits[match] = MatchState((pairing.home, pairing.away or BYE))
        if match is None:
            extra.append(pairing)
        elif match.plan.notes != pairing.notes:
            Match.objects.filter(pk=match.id).update(notes=pairing.notes)
    retire_plays(change, [match.id for match in unused])
    call_off(change, {match.id: match.state.entrants for match in unused})
    Match.objects.filter(pk__in=[match.id for match in unused]).delete()
    last_table = max(int(match.plan.key.rpartition("-")[2]) for match in matches)
    _add(change, stage, matches[0].plan.round, extra, first_table=last_table + 1)
    apply_edits(change, edits)
    tables_changed(change)
    fit_in(change)
    return changed


def latest_round(change: Change, stage: Stage, number: int | None = None) -> list[StoredMatch]:
    latest = stage.rounds.latest("number")
    if number not in (None, latest.number):
        raise Conflict(_("Only the latest round, %d, can be changed.") % latest.number, code="not_latest")
    return change.matches(latest.matches.all())


def _keep_walkovers(change: Change) -> None:
    """The next round is paired on them, so reinstating someone must no longer reopen them."""
    walkovers = change.matches(
        change.event.matches.exclude(group=None).filter(status=Status.DONE, result=None)
    )
    edits = {
        match: replace(match.state, outcome=replace(match.state.outcome, by_withdrawal=False))
        for match in walkovers
        if match.state.outcome
    }
    if edits:
        apply_edits(change, edits)


def _add(
    change: Change, stage: Stage, number: int, pairings: Sequence[Pairing], first_table: int = 1
) -> None:
    label = _("Round %d") % number
    plans = [
        MatchPlan(
            f"S{number}-{table}",
            number,
            label,
            (Named(home), Named(away) if away else Nobody()),
            "",
            notes=notes,
        )
        for table, (home, away, notes) in enumerate(pairings, first_table)
    ]
    entrants = change.event.entrants.in_bulk()
    store_matches(change, stage, plans, entrants, next_table_numbers(change), {"": stage.groups.get().pk})


def _log(change: Change, number: int, pairings: Sequence[Pairing]) -> None:
    names: dict[int | None, str] = dict(change.event.entrants.values_list("id", "name"))
    pairs = (f"{names[home]} v {names.get(away, _('Bye'))}" for home, away, _notes in pairings)
    change.log(LogEntry.Action.PAIRED, subject=_("Round %d") % number, after=", ".join(pairs))
