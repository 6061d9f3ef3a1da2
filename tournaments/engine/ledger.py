"""Each entrant's matches in a stage's tables, and the sums over them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any, NamedTuple

from tournaments.engine.departures import NOBODY_LEFT, Departures
from tournaments.engine.matches import MatchState, Status
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Points
from tournaments.engine.scores import Scoreline
from tournaments.engine.scoring.base import Count
from tournaments.engine.scoring.terms import Terms

_IN_A_TABLE = Terms(needs_winner=False)


class Fate(IntEnum):
    WON = auto()
    DRAWN = auto()
    LOST = auto()
    FORFEITED = auto()


class Figures(NamedTuple):
    """What only some sports count."""

    close_wins: int = 0  # in overtime, or in a deciding set
    close_losses: int = 0
    points_for: int = 0  # within sets
    points_against: int = 0
    tries_for: int = 0
    tries_against: int = 0
    drawn_games: int = 0
    bonus: int = 0


NO_FIGURES = Figures()


class Appearance(NamedTuple):
    opponent: EntrantId | None  # None for a bye
    fate: Fate
    scored: float
    conceded: float
    away: bool
    points: float
    was_played: bool  # and wasn't a bye or a forfeit
    figures: Figures = NO_FIGURES


@dataclass(slots=True)  # not frozen, which would make it several times slower to build
class Record:
    played: int
    won: int
    drawn: int
    lost: int
    scored: float
    conceded: float
    away_goals: float
    points: float
    away_wins: int = 0
    figures: Figures = NO_FIGURES

    @property
    def difference(self) -> float:
        return self.scored - self.conceded


@dataclass(frozen=True, slots=True)
class Measure:
    """A criterion that a game works out. It is passed over in a tie with anyone whose value isn't known."""

    values: Mapping[EntrantId, float]
    lower_wins: bool = False
    otherwise: float | None = None  # for anyone who has no value


class Ledger:
    def __init__(
        self,
        matches: Iterable[MatchState],
        points: Points,
        adjustments: Mapping[EntrantId, float] | None = None,
        departures: Departures = NOBODY_LEFT,
        more_rounds: bool = False,
        terms: Terms = _IN_A_TABLE,
    ) -> None:
        self.departures, self.points, self.terms = departures, points, terms
        self.measures: Mapping[str, Measure] = {}
        self.unranked: Collection[EntrantId] = ()
        self.without_a_final: Collection[EntrantId] = ()  # those of a game that is won outright
        self._more_rounds = more_rounds
        self._adjustments = adjustments or {}
        self._worth = {Fate.WON: points.win, Fate.DRAWN: points.draw, Fate.LOST: points.loss}
        self._appearances: dict[EntrantId, list[Appearance]] = defaultdict(list)
        self._still_to_meet: dict[EntrantId, set[EntrantId]] = defaultdict(set)
        self._plain_results: dict[object, list[tuple[Any, ...]]] = {}
        self._records: dict[EntrantId, Record] = {}
        self._opponents: dict[EntrantId, list[tuple[Record, Fate]]] = {}
        for match in matches:
            if departures.struck.isdisjoint(match.occupants):
                self._enter(match)

    def _enter(self, match: MatchState) -> None:
        if match.status is Status.BYE:
            games = self.terms.to_win * self.terms.sport.bye_is_a_clean_win
            bye = Appearance(None, Fate.WON, games, 0, False, self.points.win, was_played=False)
            self._appearances[match.entrants[0]].append(bye)
        elif match.outcome is None:
            home, away = match.entrants
            self._still_to_meet[home].add(away)
        else:
            (home, away), scoreline = match.entrants, match.outcome.scoreline
            won = None if match.winner is None else int(match.winner != home)
            first, second = self._both_sides(scoreline, won)
            self._appearances[home].append(Appearance(away, *first))
            self._appearances[away].append(Appearance(home, *second))

    def _both_sides(self, scoreline: Scoreline, won: int | None) -> list[tuple[Any, ...]]:
        """Return each side's appearance, less its opponent. Most results are one of a few plain scores."""
        home, away = scoreline.lines
        is_plain = not (scoreline.games or home.details or home.has_given_up or away.has_given_up)
        key = home.score, away.score, won, scoreline.extra_time, scoreline.drawn_games
        if is_plain and key in self._plain_results:
            return self._plain_results[key]
        count, sides = self.terms.counted(scoreline), []
        for own, line in enumerate(scoreline.lines):
            fate = Fate.DRAWN if won is None else Fate.WON if won == own else Fate.LOST
            fate = Fate.FORFEITED if line.forfeit else fate
            points, figures = self._earned(count, own, fate)
            scores = count.scores[own], count.scores[1 - own]
            figures = NO_FIGURES if figures == NO_FIGURES else figures
            sides.append((fate, *scores, own == 1, points, not scoreline.forfeited, figures))
        if is_plain:
            self._plain_results[key] = sides
        return sides

    def enter_half_bye(self, entrant: EntrantId) -> None:
        self._appearances[entrant].append(Appearance(None, Fate.DRAWN, 0, 0, False, self.points.draw, False))

    def _earned(self, count: Count, own: int, fate: Fate) -> tuple[float, Figures]:
        sport, other, has_lost = self.terms.sport, 1 - own, fate is Fate.LOST
        points = 0 if has_lost and count.loser_earns_nothing else self._worth.get(fate, 0)
        if count.is_close and sport.close_points and fate is not Fate.DRAWN:
            points = sport.close_points[has_lost]
        bonus = (0 < sport.try_bonus <= count.tries[own]) + (
            has_lost and 0 < count.scores[other] - count.scores[own] <= sport.losing_bonus
        )
        return points + bonus, Figures(
            int(count.is_close and fate is Fate.WON),
            int(count.is_close and has_lost),
            count.points_in_sets[own],
            count.points_in_sets[other],
            count.tries[own],
            count.tries[other],
            count.drawn_games,
            bonus,
        )

    def record(self, entrant: EntrantId) -> Record:
        if entrant not in self._records:
            self._records[entrant] = self._sum(self._appearances[entrant], self._adjustments.get(entrant, 0))
        return self._records[entrant]

    def record_against(self, entrant: EntrantId, rivals: Collection[EntrantId]) -> Record:
        """The entrant's line in a head-to-head table, which ignores adjustments."""
        return self._sum([seen for seen in self._appearances[entrant] if seen.opponent in rivals], 0)

    def appearances(self, entrant: EntrantId) -> list[Appearance]:
        return self._appearances[entrant]

    def opponents(self, entrant: EntrantId) -> list[tuple[Record, Fate]]:
        """For each match, the opponent's record and how it went for the entrant."""
        if entrant not in self._opponents:
            met = self._appearances[entrant]
            self._opponents[entrant] = [
                (self.record(seen.opponent), seen.fate) for seen in met if seen.opponent is not None
            ]
        return self._opponents[entrant]

    def have_finished(self, group: Collection[EntrantId]) -> bool:
        return not self._more_rounds and not any(self._still_to_meet[entrant] for entrant in group)

    def have_all_met(self, rivals: Collection[EntrantId]) -> bool:
        return all(self._still_to_meet[entrant].isdisjoint(rivals) for entrant in rivals)

    def _sum(self, appearances: list[Appearance], adjustment: float) -> Record:
        fates = [appearance.fate for appearance in appearances]
        won, drawn = fates.count(Fate.WON), fates.count(Fate.DRAWN)
        scored: float = 0
        conceded, away_goals, away_wins, points = scored, scored, 0, adjustment
        for seen in appearances:
            scored, conceded, points = scored + seen.scored, conceded + seen.conceded, points + seen.points
            if seen.away:
                away_goals, away_wins = away_goals + seen.scored, away_wins + (seen.fate is Fate.WON)
        noted = [seen.figures for seen in appearances if seen.figures is not NO_FIGURES]
        figures = Figures(*map(sum, zip(*noted, strict=True))) if noted else NO_FIGURES
        lost = len(fates) - won - drawn
        return Record(
            len(fates), won, drawn, lost, scored, conceded, away_goals, tidy(points), away_wins, figures
        )


class GameLedger(Ledger):
    """A table whose figures come from a game's own scoring, not from points for a win."""

    def __init__(
        self,
        records: Mapping[EntrantId, Record],
        measures: Mapping[str, Measure],
        unfinished: Collection[EntrantId],
        departures: Departures,
        *,
        unranked: Collection[EntrantId] = (),
        without_a_final: Collection[EntrantId] = (),
    ) -> None:
        super().__init__((), Points(0, 0, 0), departures=departures)
        self.measures, self._unfinished = measures, frozenset(unfinished)
        self.unranked, self.without_a_final = unranked, without_a_final
        self._records.update(records)

    @classmethod
    def together(cls, games: Sequence["GameLedger"], departures: Departures) -> "GameLedger":
        """Return one ledger for games that are played side by side."""
        measures: dict[str, Measure] = {}
        for name, one in (item for game in games for item in game.measures.items()):
            measures[name] = replace(one, values={**measures.get(name, one).values, **one.values})
        return cls(
            {entrant: record for game in games for entrant, record in game._records.items()},
            measures,
            {entrant for game in games for entrant in game._unfinished},
            departures,
            unranked={entrant for game in games for entrant in game.unranked},
            without_a_final={entrant for game in games for entrant in game.without_a_final},
        )

    def have_finished(self, group: Collection[EntrantId]) -> bool:
        return self._unfinished.isdisjoint(group)


def tidy(number: float) -> float:
    """Drop floating-point dust, so that equal sums compare equal and whole numbers print whole."""
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) else rounded
