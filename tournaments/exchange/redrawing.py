"""Makes a running event's bracket fit a file's rows: its lots, and the grounds of its first legs."""

from collections.abc import Collection, Mapping, Sequence

from tournaments.engine.hindsight import implied_upper_half
from tournaments.engine.paths import EntrantId
from tournaments.engine.stages.entry import lot_for_upper_half
from tournaments.exchange.placing import may_be_in
from tournaments.exchange.results_file import FileMatch
from tournaments.models import Event, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.pairing.legs import turn_round
from tournaments.services.pairing.lots import enter_lots
from tournaments.store.event import StoredEvent


def take_lots(
    event: Event, rows: Sequence[FileMatch], ids: Mapping[str, EntrantId], by: Actor, confirm: Confirmation
) -> bool:
    """Change the lots as the rows need, and return whether they are due yet. Ties that have begun stay."""
    state = StoredEvent(event)
    for stage in state.stages:
        if not ((entry := stage.rules.entry) and entry.lots and (berths := state.berths(stage)).are_known):
            continue
        earlier = (match for one in state.stages[: stage.position] for match in state.matches_in(one))
        met_before = {frozenset(match.state.entrants) for match in earlier}
        own = [
            (row, [ids[key] for key in row.name_keys])
            for row in rows
            if may_be_in(row, stage.position, stage)
        ]
        met = [sides for row, sides in own if row.in_knockout or frozenset(sides) not in met_before]
        played = [match for match in state.matches_in(stage) if match.state.result]
        named = {entrant for sides in met for entrant in sides}
        upper_now = (
            one.entrant
            for _number, one in berths.in_seed_order()
            for index, lot in [lot_for_upper_half(one.seed, "file")]
            if lot.swapped == entry.lots[index].swapped
        )
        upper = implied_upper_half(berths, [*(match.state.entrants for match in played), *met], upper_now)
        lots = dict(lot_for_upper_half(one.seed, "file") for one in upper)
        changed = {index for index, lot in lots.items() if lot.swapped != entry.lots[index].swapped}
        if changed:
            seeds = {one.entrant: one.seed for one in berths.holders.values()}
            changed |= {lot_for_upper_half(seeds[one], "file")[0] for one in named if one in seeds}
            given = [one.entrant for one in upper if lot_for_upper_half(one.seed, "file")[0] in changed]
            hosts = {match.state.entrants for match in played if match.plan.leg == 1}
            enter_lots(event.pk, given, by=by, confirm=confirm, taken_from="file")
            play_first_legs_at(event, hosts, by, confirm)  # results have moved to ties of the usual way round
        return True
    return False


def play_first_legs_at(
    event: Event, home_and_away: Collection[tuple[EntrantId, ...]], by: Actor, confirm: Confirmation
) -> None:
    with changing(event.pk, by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        for match in change.matches(change.event.matches.filter(leg=1)):
            if match.state.occupants[::-1] in home_and_away and match.state.occupants not in home_and_away:
                turn_round(change, match)
