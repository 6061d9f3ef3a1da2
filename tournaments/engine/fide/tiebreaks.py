"""Gives a chess table FIDE's values for the criteria that FIDE defines."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from tournaments.engine.fide import adapter
from tournaments.engine.fide.values import ABSENT, TIEBREAKS, Competitor, Result, Tournament
from tournaments.engine.ledger import Measure


class Tiebreaks(Mapping[str, Measure]):
    """They are worked out when one is first read, since most who ask for a ledger want only its points."""

    def __init__(self, criteria: Iterable[str], read: Callable[[], Tournament]) -> None:
        self._criteria, self._read = tuple(one for one in criteria if one in TIEBREAKS), read

    def __contains__(self, criterion: object) -> bool:
        return criterion in self._criteria

    def __iter__(self) -> Iterator[str]:
        return iter(self._criteria)

    def __len__(self) -> int:
        return len(self._criteria)

    def __getitem__(self, criterion: str) -> Measure:
        return self._measures[criterion]

    @cached_property
    def _measures(self) -> dict[str, Measure]:
        tournament = _as_far_as_known(self._read())
        entrants = [player.entrant for player in tournament.players]
        return {
            criterion: Measure(dict(zip(entrants, values, strict=True)), otherwise=0)
            for criterion, values in adapter.tiebreaks(tournament, self._criteria).items()
        }


def _as_far_as_known(tournament: Tournament) -> Tournament:
    """A Swiss leaves out a round that is still in play, and a round robin each game that is."""
    if tournament.is_swiss:
        is_in_play = any(
            game.result is Result.PENDING for one in tournament.players for game in one.games[-1:]
        )
        return tournament.after(tournament.rounds_so_far - 1) if is_in_play else tournament

    def played(player: Competitor) -> Competitor:
        return player._replace(games=tuple(ABSENT if g.result is Result.PENDING else g for g in player.games))

    return tournament._replace(players=tuple(map(played, tournament.players)))
