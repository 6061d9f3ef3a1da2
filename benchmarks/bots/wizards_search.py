"""Looks for one fixed team and order that beats a Wizards Cup bot."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from benchmarks.bots.wizards_games import Fixed, Played, Player, series
from common.chance import Chance
from games.wizards_cup.pack import SET_SIZE, TEAM_SIZE, WizardsPack
from games.wizards_cup.sparring import Lineup, Sparring
from games.wizards_cup.tactics import Trials, one_of, reordered, replaced

STEPS = 1000
_OPENING_CLIMBS, _FINALISTS = 3, 2
# A lineup plays each further batch of games only while it is no worse than the best so far.
_BATCHES = range(4), range(4, 16), range(16, 48)


def best_finds(bot: Player, openings: Sequence[Lineup], pack: WizardsPack) -> list[Lineup]:
    """The best answer to the bot's `openings`, and then the best that whole games lead to from there."""
    chance, trials = Chance("search"), Trials(Sparring(pack.wizards), Counter(openings))
    starts = [tuple(chance.shuffled(range(SET_SIZE))[:TEAM_SIZE]) for _climb in range(_OPENING_CLIMBS)]
    peaks = [trials.climb([start], lambda lineup: _changed(lineup, chance), STEPS) for start in starts]
    opener = max(peaks, key=trials.score)
    return list(dict.fromkeys([opener, *_climb_by_games(bot, opener, pack, chance)]))


def _changed(lineup: Lineup, chance: Chance) -> Lineup:
    """Mostly by one change, but sometimes by more, to get off a low peak."""
    if chance.below(2):
        lineup = reordered(lineup, chance)
    else:
        reserve = [card for card in range(SET_SIZE) if card not in lineup]
        lineup = replaced(lineup, one_of(lineup, chance), one_of(reserve, chance))
    return lineup if chance.below(3) else _changed(lineup, chance)


def _climb_by_games(bot: Player, best: Lineup, pack: WizardsPack, chance: Chance) -> list[Lineup]:
    def merit(lineup: Lineup, to_match: float) -> float | None:
        games = list[Played]()
        for batch in _BATCHES:
            if games and _merit(games) < to_match:
                return None
            games += series(Fixed(lineup), bot, "search", batch, pack)
        return _merit(games)

    merits, tried = {best: merit(best, 0) or 0}, {best}
    for _step in range(STEPS):
        lineup = best
        while lineup in tried:
            lineup = _changed(best, chance)
        tried.add(lineup)
        if (found := merit(lineup, merits[best])) is not None:
            merits[lineup] = found
            best = max(lineup, best, key=merits.__getitem__)
    return sorted(merits, key=merits.__getitem__, reverse=True)[:_FINALISTS]


def _merit(games: Sequence[Played]) -> float:
    """Rounds count as well as wins, so that a climb has a slope where wins are rare or nearly certain."""
    return fmean((game.result == 1) + fmean(game.rounds) for game in games)
