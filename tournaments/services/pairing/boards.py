"""Keeps a paired round's table or board numbers in order, where no timetable gives them."""

from collections.abc import Sequence
from itertools import count

from tournaments.board.timetable import pinned_table
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import is_a_bye
from tournaments.engine.pairing.pairer import Meeting
from tournaments.models import Match
from tournaments.services.change import Change
from tournaments.store.matches import load_matches


def number_boards(change: Change, stage: LiveStage, number: int, afresh: Sequence[Meeting] = ()) -> None:
    """Give the first free board to each game that has none, or to all in this order. A pin comes first."""
    pairer = stage.kind.pairer
    if change.event.day or stage.kind.seater or not (pairer and pairer.numbers_tables(stage.rules)):
        return
    stored = Match.objects.filter(round__stage=change.stage_rows[stage.position], round__number=number)
    matches, order = load_matches(stored), {one.occupants: at for at, one in enumerate(afresh)}
    games = [match for match in matches if not is_a_bye(match.state.occupants)]
    games.sort(key=lambda match: order.get(match.state.occupants, 0))
    boards = {match.id: match.slot.table for match in games if match.slot.table and not afresh}
    pinned = change.event.entrants.exclude(pinned_table=None).in_bulk()
    for match in games:
        pin = pinned_table(pinned[pk] for pk in match.state.entrants if pk in pinned)
        if pin and pin not in boards.values():
            boards.setdefault(match.id, pin)
    taken = set(boards.values())
    free = (board for board in count(stage.rules.tables_before + 1) if board not in taken)
    boards |= {match.id: next(free) for match in games if match.id not in boards}
    moved = [match for match in matches if match.slot.table != boards.get(match.id)]
    Match.objects.bulk_update([Match(pk=match.id, table=boards.get(match.id)) for match in moved], ["table"])
    change.moved |= bool(moved)
