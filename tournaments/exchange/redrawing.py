"""Makes a running event's bracket fit a file's rows: its lots, and the grounds of its first legs."""

from collections.abc import Collection, Mapping, Sequence

from tournaments.engine.event import LiveStage
from tournaments.engine.implied_orders import implied_upper_half
from tournaments.engine.paths import EntrantId
from tournaments.engine.stages.entry import lot_for_upper_half
from tournaments.exchange.placing import may_be_in
from tournaments.exchange.results_file import FileMatch
from tournaments.models import Event, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.pairing.legs import turn_round
from tournaments.services.pairing.lots import enter_lots
from tournaments.services.scheduling.dates import store_slots
from tournaments.store.event import StoredEvent
from tournaments.store.matches import StoredMatch


def take_lots(
    event: Event, rows: Sequence[FileMatch], ids: Mapping[str, EntrantId], by: Actor, confirm: Confirmation
) -> bool:
    """Change the lots as the rows need, and return whether they are due yet. Ties that have begun stay."""
    state = StoredEvent(event)
    stage = next(one for one in state.stages if one.rules.entry and one.rules.entry.lots)
    if not state.berths(stage).are_known:
        return False
    earlier = (match for one in state.stages[: stage.position] for match in state.matches_in(one))
    met_before = {frozenset(match.state.entrants) for match in earlier}
    own = [
        (row, [ids[key] for key in row.name_keys]) for row in rows if may_be_in(row, stage.position, stage)
    ]
    met = [sides for row, sides in own if row.in_knockout or frozenset(sides) not in met_before]
    if upper_half := _new_upper_half(state, stage, met):
        enter_lots(event.pk, upper_half, by=by, confirm=confirm, taken_from="file")
        _keep_grounds_and_times(event, state.matches_in(stage), by, confirm)
    return True


def _new_upper_half(
    state: StoredEvent, stage: LiveStage, met: Sequence[Sequence[EntrantId]]
) -> list[EntrantId]:
    """Nobody if the lots fit as they are. Otherwise, one for each lot that changes or that the rows show."""
    assert stage.rules.entry
    lots, berths = stage.rules.entry.lots, state.berths(stage)
    if_upper = {one.entrant: lot_for_upper_half(one.seed, "file") for _number, one in berths.in_seed_order()}
    upper_now = [entrant for entrant, (at, lot) in if_upper.items() if lot.swapped == lots[at].swapped]
    played = [match.state.entrants for match in state.matches_in(stage) if match.state.result]
    upper = [one.entrant for one in implied_upper_half(berths, [*played, *met], upper_now)]
    if set(upper) <= set(upper_now):
        return []
    shown = {if_upper[entrant][0] for sides in met for entrant in sides if entrant in if_upper}
    return [entrant for entrant in upper if entrant not in upper_now or if_upper[entrant][0] in shown]


def _keep_grounds_and_times(
    event: Event, before: Sequence[StoredMatch], by: Actor, confirm: Confirmation
) -> None:
    """New lots move a tie to other matches, and only its results follow by themselves."""
    paired = {match.state.entrants: match for match in before if len(match.state.entrants) == 2}
    play_first_legs_at(event, {sides for sides in paired if paired[sides].plan.leg == 1}, by, confirm)
    with changing(event.pk, by=by) as change:
        matches = change.matches(change.event.matches.filter(pk__in=[match.id for match in before]))
        store_slots(
            change, {m.id: paired[m.state.entrants].slot for m in matches if m.state.entrants in paired}
        )
        change.moved = True  # which raises the version


def play_first_legs_at(
    event: Event, home_and_away: Collection[tuple[EntrantId, ...]], by: Actor, confirm: Confirmation
) -> None:
    with changing(event.pk, by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        for match in change.matches(change.event.matches.filter(leg=1)):
            if match.state.occupants[::-1] in home_and_away and match.state.occupants not in home_and_away:
                turn_round(change, match)
