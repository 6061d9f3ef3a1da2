"""Standings from matches of several sides."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from statistics import fmean

from common.text import gettext_noop
from tournaments.engine.criteria import POINTS
from tournaments.engine.departures import Departures
from tournaments.engine.ledger import Ledger, Measure, Record, tidy
from tournaments.engine.matches import MatchState, Outcome, Status
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import PlaceRules, Points, Ranking

SHARE, STRENGTH = "score-share", "opponent-points"
PLACE_TITLES = {
    SHARE: gettext_noop("Share of the table’s score"),
    STRENGTH: gettext_noop("Opponents’ points a round"),
}
RANKING = Ranking(criteria=(POINTS, "wins", SHARE, STRENGTH))


@cache
def points_at(full: tuple[float, ...], size: int) -> tuple[float, ...]:
    """Return the points for each place at a table of this size.

    They are spread evenly along a full table's, and drawn towards one end until their average is the same.
    """
    if size == len(full) or size < 2:
        return full[:size]
    spread = []
    for place in range(size):
        above, part = divmod(place * (len(full) - 1), size - 1)
        spread.append(full[above] - (part and (full[above] - full[above + 1]) * part / (size - 1)))
    end = full[-1] if fmean(spread) > fmean(full) else full[0]
    scale = (fmean(full) - end) / (fmean(spread) - end)
    return tuple(end + (points - end) * scale for points in spread)


def points_for(full: tuple[float, ...], places: Sequence[int | None]) -> list[float]:
    """Return the points of those at one table. A place of None is a forfeit."""
    taken = [place for place in places if place]
    worth = points_at(full, len(taken))
    return [
        fmean(worth[place - 1 : place - 1 + taken.count(place)]) if place else min(0, *full)
        for place in places
    ]


def shares_of(scores: Sequence[int | None], *, lowest_wins: bool) -> list[float]:
    """Return each one's share, counted from the lowest score if that is negative. They sum to 1."""
    floor = min(0, *(score or 0 for score in scores))
    lifted = [(score or 0) - floor for score in scores]
    if not any(lifted) or len(scores) < 2:
        return [1 / len(scores)] * len(scores)
    shares = [score / sum(lifted) for score in lifted]
    return [(1 - share) / (len(shares) - 1) for share in shares] if lowest_wins else shares


class PlaceLedger(Ledger):
    def __init__(
        self,
        matches: Iterable[MatchState],
        rules: PlaceRules,
        adjustments: Mapping[EntrantId, float],
        departures: Departures,
        more_rounds: bool,
    ) -> None:
        super().__init__((), Points(0, 0, 0), adjustments, departures, more_rounds)
        self._rules, self._waiting = rules, set[EntrantId]()
        # By entrant, one item for each round.
        self._points: dict[EntrantId, list[float]] = defaultdict(list)
        self._shares: dict[EntrantId, list[float]] = defaultdict(list)
        self._wins, self._scored = defaultdict[EntrantId, int](int), defaultdict[EntrantId, int](int)
        self._met: dict[EntrantId, list[EntrantId]] = defaultdict(list)
        self._tables = defaultdict[EntrantId, int](int)
        for match in matches:
            if match.status is Status.BYE:
                self._points[match.entrants[0]].append(fmean(rules.points))
            elif match.outcome is None:
                self._waiting.update(match.entrants)
            else:
                self._enter_table(match.outcome)
        rates = {entrant: fmean(points) for entrant, points in self._points.items()}
        strengths = {
            entrant: fmean(rates[other] for other in met) for entrant, met in self._met.items() if met
        }
        shares = {entrant: fmean(own) for entrant, own in self._shares.items()}
        self.measures = {SHARE: _measure(shares), STRENGTH: _measure(strengths)}

    def _enter_table(self, outcome: Outcome) -> None:
        lines = dict(zip(outcome.entrants, outcome.scoreline.lines, strict=True))
        taken = [None if line.forfeit else line.place or 1 for line in lines.values()]
        for entrant, points in zip(lines, points_for(self._rules.points, taken), strict=True):
            self._points[entrant].append(points)
            self._tables[entrant] += 1
        if not (lines := {entrant: line for entrant, line in lines.items() if not line.forfeit}):
            return
        places, seats = list(filter(None, taken)), len(self._rules.points)
        shares = shares_of([line.score for line in lines.values()], lowest_wins=self._rules.lowest_wins)
        for (entrant, line), place, share in zip(lines.items(), places, shares, strict=True):
            self._shares[entrant].append(
                share * len(lines) / seats
            )  # so an even share is the same at any table
            self._wins[entrant] += place == 1
            self._scored[entrant] += line.score or 0
            self._met[entrant] += (other for other in lines if other != entrant)

    def record(self, entrant: EntrantId) -> Record:
        if entrant not in self._records:
            points, won = self._points.get(entrant, ()), self._wins[entrant]
            total = tidy(sum(points) + self._adjustments.get(entrant, 0))
            lost = self._tables[entrant] - won
            self._records[entrant] = Record(len(points), won, 0, lost, self._scored[entrant], 0, 0, total)
        return self._records[entrant]

    def have_finished(self, group: Collection[EntrantId]) -> bool:
        return not self._more_rounds and self._waiting.isdisjoint(group)


def _measure(values: Mapping[EntrantId, float]) -> Measure:
    return Measure({entrant: tidy(value) for entrant, value in values.items()}, otherwise=0)
