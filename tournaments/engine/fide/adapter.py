"""Asks gacrux for FIDE's Dutch pairings and tiebreaks."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.tiebreak import tiebreak

from tournaments.engine.fide.values import TIEBREAKS, Colour, Game, Result, Tournament
from tournaments.engine.ledger import tidy

_RULES_OF_2026 = "/V2026"  # or it would go by the tournament's date

# Its letter for each, and whether it takes that for played. An absence is whatever it isn't told.
_RESULTS = {
    Result.WIN: ("W", True),
    Result.DRAW: ("D", True),
    Result.LOSS: ("L", True),
    Result.FORFEIT_WIN: ("W", False),
    Result.FORFEIT_LOSS: ("Z", False),
    Result.PAIRING_BYE: ("P", True),
    Result.AWARDED_BYE: ("W", False),
    Result.HALF_BYE: ("D", False),
    Result.PENDING: ("Z", True),
}


def next_round(tournament: Tournament, playing: Collection[int]) -> list[tuple[int, int]] | None:
    """Return each board's White and Black by start rank, with any bye last and against 0.

    It is None if the rules allow no pairing.
    """
    from gacrux.pairingdutch import pairing_dutch  # noqa: PLC0415 (its networkx is slow to import)

    document = _document(tournament)
    # It keeps scores below 0 for the bye, so everyone is raised alike.
    lowest = min(0, *(tournament.score(one) + one.adjustment for one in tournament.players))
    for competitor, player in zip(document["competitors"], tournament.players, strict=True):
        competitor["present"] = competitor["cid"] in playing
        competitor["adjust"] = [{"round": 0, "pairing": True, "points": _exact(player.adjustment - lowest)}]
    engine = pairing_dutch(document, tournament.rounds_so_far + 1, {"experimental": [], "verbose": 0})
    try:
        pairs = [pair for bracket in engine.compute_pairing(False) for pair in bracket["pairs"]]
    except GacruxNoLegalPairing:
        return None
    return [(pair["w"], pair["b"]) for pair in sorted(pairs, key=lambda pair: pair["board"])]


@lru_cache(maxsize=16)  # all through a round, each board asks the same
def tiebreaks(tournament: Tournament, criteria: tuple[str, ...]) -> Mapping[str, tuple[float, ...]]:
    """Return each criterion's values, by start rank."""
    if not tournament.rounds_so_far:
        return dict.fromkeys(criteria, (0,) * len(tournament.players))
    document = _document(tournament)
    asked = {
        "swiss" if tournament.is_swiss else "pre_determined": True,
        "tiebreak": [TIEBREAKS[criterion] + _RULES_OF_2026 for criterion in criteria],
        "check": False,
    }
    rows = tiebreak(document, tournament.rounds_so_far, asked).compute_tiebreaks(document, asked)[
        "competitors"
    ]
    return {
        criterion: tuple(tidy(float(row["tiebreakScore"][at])) for row in rows)
        for at, criterion in enumerate(criteria)
    }


def _document(tournament: Tournament) -> dict[str, Any]:
    win, draw, loss = map(_exact, tournament.points)
    return {
        "tournamentType": "Swiss" if tournament.is_swiss else "Round robin",
        "teamTournament": False,
        "numRounds": tournament.rounds,
        "currentRound": tournament.rounds_so_far,
        "topColor": tournament.first_colour.value,
        "scoreSystem": {"game": {"W": win, "D": draw, "L": loss, "Z": Decimal(0), "P": "W"}},
        "competitors": [{"cid": rank, "random": rank} for rank in range(1, len(tournament.players) + 1)],
        "gameList": list(_games(tournament)),
    }


def _games(tournament: Tournament) -> Iterator[dict[str, Any]]:
    """Each is told once, from White's side. In a forfeit with no colours the better rank stands for White."""

    def side(rank: int, game: Game) -> dict[str, Any]:
        return {"cid": rank, "result": _RESULTS[game.result][0]}

    for rank, player in enumerate(tournament.players, 1):
        for at, game in enumerate(player.games):
            is_black = game.colour is Colour.BLACK if game.colour else 0 < game.opponent < rank
            if is_black or game.result is Result.ABSENCE:
                continue
            other = game.opponent and side(game.opponent, tournament.players[game.opponent - 1].games[at])
            played = _RESULTS[game.result][1]
            yield {"round": at + 1, "white": side(rank, game), "black": other or None, "played": played}


def _exact(points: float) -> Decimal:
    return Decimal(str(tidy(points)))
