"""Pairing round 6 of 1,000 players, against npm's tournament-pairings on the same position."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from benchmarks.measuring import Finding, ask_peer, seconds_for
from common.chance import Chance
from tournaments.engine.ledger import Ledger
from tournaments.engine.matches import MatchState, Outcome, settle
from tournaments.engine.pairing import Player, pair_players
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Points
from tournaments.engine.scores import Scoreline

_PLAYERS, _ROUND, _ROUNDS = 1000, 6, 10


def _position() -> list[Player]:
    """After five rounds in which each side scores 0 to 4 at random, so one match in five is drawn."""
    chance, played = Chance("benchmark"), list[MatchState]()

    def standing() -> list[Player]:
        ledger = Ledger(played, Points(3, 1, 0))
        return [Player.from_ledger(EntrantId(seed), seed, ledger) for seed in range(1, _PLAYERS + 1)]

    for _ in range(_ROUND - 1):
        for home, away, _notes in pair_players(standing()):
            assert away, "an even field has no bye"
            played.append(
                settle((home, away), Outcome((home, away), Scoreline.of(chance.below(5), chance.below(5))))
            )
    return standing()


def _total_gap(players: Sequence[Player], pairs: Iterable[Sequence[EntrantId | None]]) -> float:
    by_id: dict[EntrantId | None, Player] = {player.id: player for player in players}
    seated = [(by_id.pop(home), by_id.pop(away)) for home, away in pairs]
    assert not by_id, "everyone is paired"
    assert not any(home.met[away.id] for home, away in seated), "there is no rematch"
    return sum(abs(home.points - away.points) for home, away in seated)


def pairing() -> Iterator[Finding]:
    players = _position()
    ours = median(seconds_for(lambda: pair_players(players, rounds_after=_ROUNDS - _ROUND)) for _ in range(7))
    our_gap = _total_gap(
        players, (pairing[:2] for pairing in pair_players(players, rounds_after=_ROUNDS - _ROUND))
    )
    position = [{"id": player.id, "score": player.points, "avoid": list(player.met)} for player in players]
    peer = ask_peer("swiss.js", {"players": position, "round": _ROUND})
    theirs, their_gap = peer["seconds"], _total_gap(players, peer["pairs"])
    work = "Swiss round 6 of 1,000, against tournament-pairings"
    measured = f"{theirs / ours:.0f} times as fast ({ours:.3f} s, {theirs:.1f} s)"
    yield Finding(work, measured, "at least 100", theirs >= 100 * ours)
    yield Finding(
        work, f"total score gap {our_gap:g} against {their_gap:g}", "no larger", our_gap <= their_gap
    )
