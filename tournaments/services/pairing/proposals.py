"""Works out a Swiss round from the stored event, without writing anything."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.engine.pairing import Note, Pairing, Player, pair_players
from tournaments.engine.paths import EntrantId
from tournaments.engine.resolver import OPEN
from tournaments.engine.roster import EVERYONE
from tournaments.models import Event, SitOut, Stage
from tournaments.services.change import Change
from tournaments.store.matches import StoredMatch, load_matches
from tournaments.store.snapshot import snapshot
from tournaments.store.tables import read_ledger


@dataclass(frozen=True, slots=True)
class Proposal:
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


def propose_ahead_of_the_lock(
    event_id: int, number: int = 0, *, unless_paired: bool = False
) -> Proposal | None:
    """A large field takes a while, and SQLite has one writer. Refusals are left to the write path."""
    with snapshot(), suppress(Conflict):
        for event in Event.objects.filter(pk=event_id):
            stage = swiss_stage(event)
            due = stage.rounds.count() + 1
            if number in (0, due) or (number == due - 1 and not unless_paired):
                return _propose(event, stage, number or due)
    return None


def still_good(proposal: Proposal | None, change: Change, stage: Stage, number: int) -> Proposal:
    if proposal and (proposal.event_version, proposal.round) == (change.event.version, number):
        return proposal
    return _propose(change.event, stage, number)


def _propose(event: Event, stage: Stage, number: int) -> Proposal:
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
    return Proposal(event.version, number, pairings + byes)


def _check_all_played(event: Event, earlier: Sequence[StoredMatch], number: int) -> None:
    for match in earlier:
        if match.state.status in OPEN:
            names = event.entrants.in_bulk(match.state.entrants)
            sides = " v ".join(names[entrant].name for entrant in match.state.entrants)
            message = _("Round %(round)d can't be paired: match %(match)d, %(sides)s, has no result.")
            raise Conflict(
                message % {"round": number, "match": match.number, "sides": sides}, code="round_open"
            )
