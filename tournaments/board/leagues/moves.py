"""Who went up or down after a season, read from where they play in the next."""

from collections.abc import Mapping

from tournaments.board.leagues.record import LeagueRecord
from tournaments.engine.leagues.promotion import Move
from tournaments.engine.names import name_key
from tournaments.models import Division, Season


def moves_made(
    record: LeagueRecord, division: Division, season: Season, following: Season
) -> dict[int, Move]:
    """By player. A place that someone already held in another division, such as a side series, is no move."""
    ladder, successors = list(season.divisions.all()), _successors(season, following)
    stayed = _members(record, successors[division]) if division in successors else set()
    left = record.players_in(division) - stayed
    moves: dict[int, Move] = {}
    for other in (other for other in ladder if other in successors):
        for player in left & (_members(record, successors[other]) - record.players_in(other)):
            moves.setdefault(player, "up" if other.position < division.position else "down")
    return moves


def _successors(season: Season, following: Season) -> Mapping[Division, Division]:
    """The division that continues each. Where names have changed, it goes by the order they were made in."""
    old = {name_key(one.name): one for one in season.divisions.all()}
    new = {name_key(one.name): one for one in sorted(following.divisions.all(), key=lambda one: one.pk)}
    if old.keys() <= new.keys() or new.keys() <= old.keys():
        return {old[name]: new[name] for name in old.keys() & new.keys()}
    return dict(zip(old.values(), new.values(), strict=False))


def _members(record: LeagueRecord, division: Division) -> set[int]:
    """Those who were put in it. Turning up at one event of a series isn't that."""
    if division.kind == Division.Kind.SERIES:
        return {player.pk for player in division.listed.all()}
    return record.players_in(division)
