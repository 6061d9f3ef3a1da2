"""Results written as on paper: `A 2-1 B`, or `A v B` for a match still to play."""

import re

from tournaments.engine.ledger import Ledger
from tournaments.engine.matches import Outcome, settle
from tournaments.engine.named_rankings import NAMED_RANKINGS
from tournaments.engine.paths import BYE
from tournaments.engine.ranking import rank
from tournaments.engine.rules import Points, Ranking
from tournaments.engine.scores import Line, Scoreline


def parse(text):
    """`A 1-1 B (4-3)` adds penalties, and an `F` for a score is a forfeit."""
    pattern = r"(\S+) (?:v|(\w+)-(\w+)) (\S+)(?: \((\d+)-(\d+)\))?"
    home, *scores, away, home_kicks, away_kicks = re.fullmatch(pattern, text).groups()
    if scores[0] is None:
        return home, away, None
    lines = (
        Line(int(score) if score.isdigit() else None, kicks and int(kicks), score == "F")
        for score, kicks in zip(scores, (home_kicks, away_kicks), strict=True)
    )
    return home, away, Scoreline(tuple(lines))


def _state(home, away, scoreline):
    if away == "bye":
        return settle((home, BYE), None)
    return settle((home, away), scoreline and Outcome((home, away), scoreline))


def ledger_of(*results, points=(3, 1, 0), adjustments=None):
    """The engine treats entrants as opaque, so names serve as their ids."""
    states = [_state(*parse(result)) for result in results]
    return Ledger(states, Points(*points), adjustments)


def ranked(*results, by="fifa", verdicts=(), **rules):
    names = sorted({name for result in results for name in parse(result)[:2]} - {"bye"})
    ranking = NAMED_RANKINGS[by] if isinstance(by, str) else Ranking(criteria=by)
    return rank(names, ledger_of(*results, **rules), ranking, verdicts).rows
