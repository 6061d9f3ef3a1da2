"""Pairs Swiss rounds. Once a round has a result its pairings are facts, and nothing makes them again."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from tournaments.board.matches import StoredMatch, load_matches
from tournaments.board.snapshot import snapshot
from tournaments.board.tables import read_ledger
from tournaments.engine.errors import BadInput, Conflict
from tournaments.engine.pairing import Note, Pairing, Player, pair_players
from tournaments.engine.paths import EntrantId, Named, Nobody
from tournaments.engine.plan import MatchPlan
from tournaments.engine.resolver import OPEN, Status
from tournaments.engine.roster import EVERYONE
from tournaments.models import Event, LogEntry, Match, SitOut, Stage
from tournaments.services.actors import Actor
from tournaments.services.advancing import apply_edits, only_computers, tables_changed
from tournaments.services.change import Change, changing
from tournaments.services.planned_matches import next_table_numbers, store_matches


@dataclass(frozen=True, slots=True)
class _Proposal:
    event_version: int
    round: int
    pairings: list[Pairing]


def swiss_stage(event: Event) -> Stage:
    if event.status == Event.Status.DRAFT:
        raise Conflict(_("Start the event first. That pairs round 1."), code="not_started")
    if event.closed:
        raise Conflict(_("The event was finished early. Reopen it first."), code="closed")
    for stage in event.stages.all():
        if stage.rules.swiss_rounds:
            return stage
    raise Conflict(_("Only a Swiss event is paired round by round."), code="not_swiss")


def pair_round(event_id: int, number: int, *, by: Actor) -> None:
    """Asking for a round that is already paired changes nothing."""
    proposal = _propose_ahead_of_the_lock(event_id, only_round=number)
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
    return partial(_pair_if_still_due, proposal=_propose_ahead_of_the_lock(event_id))


def _pair_if_still_due(change: Change, proposal: _Proposal | None) -> None:
    if only_computers(change.event):
        with suppress(Conflict):  # raised before anything is written
            pair_next_round(change, proposal)


def pair_next_round(change: Change, proposal: _Proposal | None = None) -> None:
    stage = swiss_stage(change.event)
    if proposal is None or proposal.event_version != change.event.version:
        proposal = _propose(change.event, stage, stage.rounds.count() + 1)
    _keep_walkovers(change)
    _store(change, stage, proposal)


def pair_again(event_id: int, number: int, *, by: Actor) -> None:
    with changing(event_id, by=by) as change:
        pair_round_again(change, number)


def pair_round_again(change: Change, number: int) -> None:
    """Pair the latest round afresh, from the tables and the field as they now stand."""
    stage = swiss_stage(change.event)
    matches = latest_round(change, stage, number)
    if played := [match for match in matches if match.state.result]:
        message = _("Round %(round)d can't be paired again: match %(match)d has a result.")
        raise Conflict(message % {"round": number, "match": played[0].number}, code="round_begun")
    proposal = _propose(change.event, stage, number)
    if _plans(number, proposal.pairings) != [match.plan for match in matches]:
        Match.objects.filter(pk__in=[match.id for match in matches]).delete()
        _store(change, stage, proposal)


def latest_round(change: Change, stage: Stage, number: int | None = None) -> list[StoredMatch]:
    latest = stage.rounds.latest("number")
    if number not in (None, latest.number):
        raise Conflict(_("Only the latest round, %d, can be changed.") % latest.number, code="not_latest")
    return change.matches(latest.matches.all())


def _propose_ahead_of_the_lock(event_id: int, only_round: int | None = None) -> _Proposal | None:
    """A large field takes a while, and SQLite has one writer. Refusals are left to the write path."""
    with snapshot(), suppress(Conflict):
        for event in Event.objects.filter(pk=event_id):
            stage = swiss_stage(event)
            if only_round in (None, number := stage.rounds.count() + 1):
                return _propose(event, stage, number)
    return None


def _propose(event: Event, stage: Stage, number: int) -> _Proposal:
    if number > stage.rules.swiss_rounds:
        raise Conflict(_("All the rounds are paired."), code="not_due")
    earlier = [
        match for match in load_matches(event.matches.exclude(group=None)) if match.plan.round < number
    ]
    _check_all_played(event, earlier, number)
    ledger = read_ledger(stage, earlier, EVERYONE)
    still_in = event.entrants.filter(departure="").values_list("id", "seed")
    field = [Player.from_ledger(EntrantId(pk), seed, ledger) for pk, seed in still_in]
    sit_outs = SitOut.objects.filter(entrant__event=event, round_number=number)
    reasons = dict(sit_outs.values_list("entrant", "kind"))
    playing = [player for player in field if player.id not in reasons]
    if len(playing) < 2:
        message = _(
            "Round %d can't be paired: fewer than two are left to play. Reinstate someone, or finish now."
        )
        raise Conflict(message % number, code="too_few")
    absent = [player for player in field if reasons.get(player.id) == SitOut.Kind.ABSENCE]
    awarded = [
        replace(player, met=player.met + Counter([None]))
        for player in field
        if reasons.get(player.id) == SitOut.Kind.BYE
    ]
    pairings = pair_players(
        playing, rounds_after=stage.rules.swiss_rounds - number, sitting_out=absent + awarded
    )
    byes = [Pairing(player.id, None, (Note.AWARDED_BYE,)) for player in awarded]
    return _Proposal(event.version, number, pairings + byes)


def _check_all_played(event: Event, earlier: Sequence[StoredMatch], number: int) -> None:
    for match in earlier:
        if match.state.status in OPEN:
            names = event.entrants.in_bulk(match.state.entrants)
            sides = " v ".join(names[entrant].name for entrant in match.state.entrants)
            message = _("Round %(round)d can't be paired: match %(match)d, %(sides)s, has no result.")
            raise Conflict(
                message % {"round": number, "match": match.number, "sides": sides}, code="round_open"
            )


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


def _plans(number: int, pairings: Sequence[Pairing]) -> list[MatchPlan]:
    return [
        MatchPlan(
            f"S{number}-{table}",
            number,
            _("Round %d") % number,
            (Named(home), Nobody() if away is None else Named(away)),
            group="",
            notes=notes,
        )
        for table, (home, away, notes) in enumerate(pairings, 1)
    ]


def _store(change: Change, stage: Stage, proposal: _Proposal) -> None:
    entrants = change.event.entrants.in_bulk()
    plans = _plans(proposal.round, proposal.pairings)
    store_matches(change, stage, plans, entrants, next_table_numbers(change), {"": stage.groups.get().pk})
    pairs = (
        f"{entrants[home].name} v {entrants[away].name if away else _('Bye')}"
        for home, away, _notes in proposal.pairings
    )
    change.log(LogEntry.Action.PAIRED, subject=plans[0].label, after=", ".join(pairs))
    tables_changed(change)
