"""Pairs a chess stage's round by FIDE's Dutch system."""

from collections.abc import Collection, Sequence

from tournaments.engine.event import LiveStage
from tournaments.engine.fide import adapter
from tournaments.engine.fide.stage import tournament_of
from tournaments.engine.fide.values import Tournament
from tournaments.engine.pairing.players import Pairing
from tournaments.engine.paths import EntrantId
from tournaments.engine.view import EventView

PAIRED_AT_ONCE = 100  # players
MOST_PLAYERS = 1000  # gacrux holds every possible pair in memory


def before_round(view: EventView, stage: LiveStage, number: int) -> Tournament:
    return tournament_of(view, stage, [one for one in view.matches_in(stage) if one.plan.round < number])


def takes_long(tournament: Tournament) -> bool:
    return PAIRED_AT_ONCE < len(tournament.players) <= MOST_PLAYERS and not _is_level(tournament)


def dutch_round(tournament: Tournament, playing: Collection[EntrantId]) -> list[Pairing] | None:
    """Return the round, top board first, or None if the Dutch system can't pair it."""
    ranks = [rank for rank, player in enumerate(tournament.players, 1) if player.entrant in playing]
    if _is_level(tournament):
        boards: list[tuple[int, int]] | None = _top_half_against_bottom(ranks)
    else:
        boards = (
            adapter.next_round(tournament, set(ranks)) if len(tournament.players) <= MOST_PLAYERS else None
        )
    if boards is None:
        return None
    entrants = [player.entrant for player in tournament.players]
    return [Pairing(entrants[white - 1], entrants[black - 1] if black else None) for white, black in boards]


def _is_level(tournament: Tournament) -> bool:
    return not tournament.rounds_so_far and not any(player.adjustment for player in tournament.players)


def _top_half_against_bottom(ranks: Sequence[int]) -> list[tuple[int, int]]:
    """The system's first round needs no search, so an event of any size starts at once."""
    half = len(ranks) // 2
    boards = [(ranks[at], ranks[half + at]) for at in range(half)]
    coloured = [(low, high) if at % 2 else (high, low) for at, (high, low) in enumerate(boards)]
    return coloured + [(rank, 0) for rank in ranks[2 * half :]]
