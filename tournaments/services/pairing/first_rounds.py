"""Stores a paired round, and pairs a stage's first as soon as its entrants are known."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress

from common.errors import Conflict
from common.phrases import joined
from common.phrases import phrase as _
from tournaments.engine.event import LiveStage
from tournaments.engine.fixtures import round_label
from tournaments.engine.pairing.pairer import Meeting
from tournaments.engine.pairing.stage import round_plans
from tournaments.engine.paths import BYE
from tournaments.models import LogEntry, Match, Result, SitOut
from tournaments.services.change import Change
from tournaments.services.changed_sides import sides_in_words
from tournaments.services.games.dealing import retire_plays
from tournaments.services.pairing.boards import number_boards
from tournaments.services.pairing.planned_matches import add_matches
from tournaments.services.pairing.proposals import at_hand
from tournaments.services.scheduling.calendar_entries import call_off
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch


def pair_first_rounds(change: Change, refilled: Collection[int]) -> None:
    """Until a stage has had a result, other entrants get a new first round."""
    for stage in (change.stages[position] for position in refilled):
        row = change.stage_rows[stage.position]
        if not stage.kind.pairer or Result.objects.filter(match__round__stage=row).exists():
            continue
        delete_matches(change, change.matches(Match.objects.filter(round__stage=row)))
        row.rounds.all().delete()
        with suppress(Conflict):  # raised before anything is written
            pair_at_once(change, stage)


def pair_at_once(change: Change, stage: LiveStage, number: int = 1) -> None:
    if proposal := at_hand(None, change, stage, number):
        store_round(change, stage, number, proposal.pairings)
        fit_in(change)


def store_round(change: Change, stage: LiveStage, number: int, pairings: Sequence[Meeting]) -> None:
    if number > 1:
        change.event.timer_ends_at = None  # it was the last round's
    add_pairings(change, stage, number, pairings)
    finish_round(change, stage, number, pairings)
    log_pairings(change, stage, number, pairings)


def finish_round(change: Change, stage: LiveStage, number: int, pairings: Sequence[Meeting]) -> None:
    """For a round that is just paired, or paired again. Those who have left lose their half-point byes."""
    number_boards(change, stage, number, pairings)
    if stage.kind.takes_half_byes(stage.rules):
        own = SitOut.objects.filter(entrant__event=change.event, stage=stage.position, round_number=number)
        own.filter(kind=SitOut.Kind.HALF_BYE).exclude(entrant__departure="").delete()


def add_pairings(
    change: Change,
    stage: LiveStage,
    number: int,
    pairings: Sequence[Meeting],
    tables: Iterable[int] | None = None,
    numbers: Mapping[int, int] | None = None,
) -> None:
    add_matches(change, stage, round_plans(change.view(), stage, number, pairings, tables), numbers)


def delete_matches(change: Change, matches: Collection[StoredMatch]) -> None:
    """They have no results that stand."""
    ids = {match.id for match in matches}
    retire_plays(change, ids)
    call_off(change, {match.id: match.state.entrants for match in matches})
    Match.objects.filter(pk__in=ids).delete()
    change.forget_matches(ids)
    for entry in (entry for entry in change.entries if entry.match_id in ids):
        entry.match_id = entry.result_before_id = None


def log_pairings(change: Change, stage: LiveStage, number: int, pairings: Sequence[Meeting]) -> None:
    names: dict[object, str] = dict(change.event.entrants.values_list("id", "name"))
    names[BYE] = _("Bye")
    tables = [[names[occupant] for occupant in pairing.occupants] for pairing in pairings]
    subject = joined(", ", [stage.name if stage.position else "", round_label(number)])
    change.log(
        LogEntry.Action.PAIRED,
        subject=subject,
        after=joined("; " if any(sides[2:] for sides in tables) else ", ", map(sides_in_words, tables)),
    )
