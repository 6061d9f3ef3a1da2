"""The organiser's hand in a Swiss round: swaps and late entries."""

from collections.abc import Iterable

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.matches import MatchState
from tournaments.engine.pairing import Note, Pairing
from tournaments.engine.pairing.stage import source_for
from tournaments.engine.paths import BYE, EntrantId, Occupant
from tournaments.models import LogEntry, Match, Side
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing, event_of_match
from tournaments.services.changed_sides import NewSides
from tournaments.services.pairing.boards import number_boards
from tournaments.services.pairing.first_rounds import add_pairings, log_pairings
from tournaments.services.pairing.planned_matches import name_side
from tournaments.services.pairing.proposals import paired_stage
from tournaments.services.pairing.rounds import latest_round, next_table
from tournaments.services.pairing.sit_outs import own_stage
from tournaments.services.results.advancing import apply_edits, tables_changed
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch
from tournaments.store.offers import bye_offers, unpaired


def swap_players(
    match_id: int, leaving: int, joining: int, *, by: Actor, confirm: Confirmation = False
) -> None:
    """`joining` changes places with `leaving`, who is in this match. A repeat changes nothing."""
    with changing(event_of_match(match_id), by=by, confirm=confirm) as change:
        own = change.stages[(match := change.match(match_id)).stage]
        stage = paired_stage(change.event, change.view(), own.name if own.kind.pairer else "")
        matches = latest_round(change, stage)
        if match not in matches:
            raise Conflict(_("Only the latest round can be changed."), code="not_latest")
        where: dict[int, StoredMatch] = {entrant: m for m in matches for entrant in m.state.entrants}
        if where.get(joining) is match and where.get(leaving) not in (None, match):
            return
        if where.get(leaving) is not match:
            raise BadInput({"leaving": _("That player isn't in this match.")})
        if where.get(joining) in (None, match):
            raise BadInput({"joining": _("Choose a player from another match of this round.")})
        other = where[joining]
        for begun in (match, other):
            if Note.AWARDED_BYE in begun.plan.notes:
                raise Conflict(
                    _("That bye was awarded. Take it back instead of swapping it."), code="awarded_bye"
                )
            if begun.state.result:
                raise Conflict(_("Match %d already has a result.") % begun.number, code="round_begun")
        one, two = EntrantId(leaving), EntrantId(joining)
        _reseat(change, [(match, one, two), (other, two, one)], Note.SWAPPED)


def take_bye(event_id: int, entrant_id: int, *, by: Actor, confirm: Confirmation = False) -> int:
    """Has a late entry play whoever holds the bye, and returns the match's id."""
    with changing(event_id, by=by, confirm=confirm) as change:
        entrant = change.entrant(entrant_id)
        for own in change.matches_of(entrant.sides.filter(match__group=None)):
            if Note.LATE_ENTRY in own.plan.notes:  # a knockout's was taken on entering
                return own.id
        stage = paired_stage(change.event, view := change.view(), own_stage(change, entrant))
        matches = latest_round(change, stage)
        if match := bye_offers(change.event, view, stage).get(entrant.pk):
            _reseat(change, [(match, BYE, EntrantId(entrant.pk))], Note.LATE_ENTRY)
            number_boards(change, stage, match.plan.round)
            return match.id
        for match in matches:
            if entrant.pk in match.state.entrants and Note.LATE_ENTRY in match.plan.notes:
                return match.id
        raise Conflict(_("There is no bye for %s to take in this round.") % entrant.name, code="no_bye")


def pair_latecomers(event_id: int, one: int, other: int, *, by: Actor) -> int:
    """Give two who have no match in the latest round one with each other, and return its id."""
    with changing(event_id, by=by) as change:
        entrant, pair = change.entrant(one), (EntrantId(one), EntrantId(change.entrant(other).pk))
        stage = paired_stage(change.event, view := change.view(), own_stage(change, entrant))
        if stage.kind.seater:
            raise Conflict(_("At tables of several, latecomers join the next round."), code="not_unpaired")
        matches = latest_round(change, stage)
        if not any(set(match.state.occupants) == set(pair) for match in matches):
            if one == other or not set(pair) <= set(unpaired(change.event, view, stage)):
                raise Conflict(_("Choose two who have no match in this round."), code="not_unpaired")
            pairing, number = Pairing(*pair, (Note.LATE_PAIR,)), matches[0].plan.round
            add_pairings(change, stage, number, [pairing], [next_table(matches)])
            log_pairings(change, stage, number, [pairing])
            tables_changed(change)
            fit_in(change)
        return next(match.id for match in latest_round(change, stage) if one in match.state.entrants)


def _reseat(change: Change, moves: Iterable[tuple[StoredMatch, Occupant, EntrantId]], note: Note) -> None:
    edits = {}
    for match, leaving, joining in moves:
        position = match.state.occupants.index(leaving)
        edits[match] = match.state.with_occupant(position, joining)
        names = dict(
            change.event.entrants.filter(pk__in=[*match.state.entrants, joining]).values_list("id", "name")
        )
        sides = NewSides.of(match.number, match.state, edits[match], names)
        change.log(LogEntry.Action.PAIRING_CHANGED, match_id=match.id, **sides._asdict())
        change.sides.told.add(match.number)
        pairer, is_a_repeat = (
            change.stages[match.stage].kind.pairer,
            _is_a_repeat(change, match, edits[match]),
        )
        Match.objects.filter(pk=match.id).update(
            notes=[pairer.note_for_a_swap_into_a_repeat if pairer and is_a_repeat else note]
        )
        name_side(match, position, source_for(change.view(), change.stages[match.stage])(joining))
    apply_edits(change, edits)


def _is_a_repeat(change: Change, match: StoredMatch, state: MatchState) -> bool:
    others = change.matches_of(Side.objects.filter(entrant_id__in=state.entrants))
    earlier = (one for one in others if one.stage == match.stage and one.plan.round < match.plan.round)
    return any(len(set(other.state.occupants) & set(state.occupants)) > 1 for other in earlier)
