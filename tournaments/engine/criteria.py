"""The measures that a table can be ranked by. `criterion_words.py` has their titles."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from operator import attrgetter, sub
from statistics import fmean

from tournaments.engine.ledger import Fate, Ledger, Record, tidy
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Ranking

POINTS = "points"
REAPPLY = "reapply-head-to-head"
OF_TWO = "head-to-head-of-two"
_SHARES = {Fate.WON: 1, Fate.DRAWN: 0.5}


NEVER_BEATEN = 1000  # as a ratio, where nothing was lost
_LEAST_SHARE = 1 / 3  # of matches or games, in card games
_Read = Callable[[Record], float]


@dataclass(frozen=True, slots=True)
class Criterion:
    """Higher is better. `measure` gets the ledger, the entrant and the rivals of its head-to-head table."""

    measure: Callable[[Ledger, EntrantId, Collection[EntrantId]], float | None]
    head_to_head: bool = False
    only_the_tied: bool = False  # its rivals are those who are still level, whatever came before


def _overall(read: _Read) -> Criterion:
    return Criterion(lambda ledger, entrant, rivals: read(ledger.record(entrant)))


def _head_to_head(read: _Read) -> Criterion:
    return Criterion(lambda ledger, entrant, rivals: read(ledger.record_against(entrant, rivals)), True)


def _by_opponents(measure: Callable[[list[tuple[Record, Fate]]], float]) -> Criterion:
    return Criterion(lambda ledger, entrant, rivals: tidy(measure(ledger.opponents(entrant))))


def _ratio(won: float, lost: float) -> float:
    return tidy(won / lost) if lost else NEVER_BEATEN * bool(won)


def _share(won: float, lost: float) -> float:
    return tidy(won / (won + lost)) if won + lost else 0


def _of_scores(combine: Callable[[float, float], float]) -> _Read:
    return lambda record: combine(record.scored, record.conceded)


def _of_points_in_sets(combine: Callable[[float, float], float]) -> _Read:
    return lambda record: combine(record.figures.points_for, record.figures.points_against)


def _turned_up(ledger: Ledger, entrant: EntrantId, rivals: Collection[EntrantId]) -> float:
    return sum(seen.fate is not Fate.FORFEITED for seen in ledger.appearances(entrant))


def _of_two(ledger: Ledger, entrant: EntrantId, tied: Collection[EntrantId]) -> float | None:
    return ledger.record_against(entrant, tied).points if len(tied) == 2 else None


def _against_an_outsider(nearest: int) -> Criterion:
    """How many of the tied did worse against one who isn't: by points, then difference, then goals."""

    def measure(ledger: Ledger, entrant: EntrantId, tied: Collection[EntrantId]) -> float | None:
        met = set.intersection(*({seen.opponent for seen in ledger.appearances(one)} for one in tied))
        everyone = {*tied, *filter(None, met)}

        def standing(one: EntrantId) -> tuple[float, ...]:
            """How it ranks, by the steps that come before this one."""
            points = ledger.record(one).points
            among = ledger.record_against(one, {o for o in everyone if ledger.record(o).points == points})
            return points, among.points, among.difference, among.scored

        own, others = (
            max(map(standing, tied)),
            sorted((standing(one), one) for one in everyone.difference(tied)),
        )
        above, below = [one for at, one in others if at > own], [one for at, one in others if at <= own]
        if not (outsider := [*above, *reversed(below)][nearest : nearest + 1]):
            return None
        records = {one: ledger.record_against(one, outsider) for one in tied}
        results = {one: (record.points, record.difference, record.scored) for one, record in records.items()}
        return sum(result < results[entrant] for result in results.values())

    return Criterion(measure, head_to_head=True, only_the_tied=True)


def _match_win(ledger: Ledger, record: Record) -> float:
    win, draw, _loss = ledger.points
    earned = (win * record.won + draw * record.drawn) / (win * record.played) if win and record.played else 0
    return max(_LEAST_SHARE, earned)


def _game_win(ledger: Ledger, record: Record) -> float:
    """A drawn game counts as a third of one that was won."""
    games = record.scored + record.conceded + (drawn := record.figures.drawn_games)
    return max(_LEAST_SHARE, (record.scored + drawn / 3) / games if games else 0)


def _opponents_mean(read: Callable[[Ledger, Record], float]) -> Criterion:
    def measure(ledger: Ledger, entrant: EntrantId, rivals: Collection[EntrantId]) -> float:
        return tidy(fmean([read(ledger, record) for record, _fate in ledger.opponents(entrant)] or [0]))

    return Criterion(measure)


def _buchholz_cut_1(opponents: list[tuple[Record, Fate]]) -> float:
    return sum(sorted(record.points for record, _fate in opponents)[1:])


def _sum_of(column: str) -> Callable[[list[tuple[Record, Fate]]], float]:
    read = attrgetter(column)
    return lambda opponents: sum([read(record) for record, _fate in opponents])


def _median_buchholz(opponents: list[tuple[Record, Fate]]) -> float:
    points = sorted(record.points for record, _fate in opponents)
    return sum(points[1:-1] if len(points) > 2 else points)


def _sonneborn_berger(opponents: list[tuple[Record, Fate]]) -> float:
    return sum([record.points * _SHARES.get(fate, 0) for record, fate in opponents])


def _opponent_win_rate(opponents: list[tuple[Record, Fate]]) -> float:
    rates = [(record.won + record.drawn / 2) / record.played for record, _fate in opponents]
    return sum(rates) / len(rates) if rates else 0


CRITERIA = {
    POINTS: _overall(attrgetter("points")),
    "difference": _overall(attrgetter("difference")),
    "scored": _overall(attrgetter("scored")),
    "wins": _overall(attrgetter("won")),
    "regulation-wins": _overall(lambda record: record.won - record.figures.close_wins),
    "played": Criterion(_turned_up),
    "away-goals": _overall(attrgetter("away_goals")),
    "away-wins": _overall(attrgetter("away_wins")),
    "tries": _overall(attrgetter("figures.tries_for")),
    "try-difference": _overall(lambda record: record.figures.tries_for - record.figures.tries_against),
    "set-ratio": _overall(_of_scores(_ratio)),
    "set-share": _overall(_of_scores(_share)),
    "point-ratio": _overall(_of_points_in_sets(_ratio)),
    "point-share": _overall(_of_points_in_sets(_share)),
    "point-difference": _overall(_of_points_in_sets(sub)),
    "head-to-head-points": _head_to_head(attrgetter("points")),
    "head-to-head-difference": _head_to_head(attrgetter("difference")),
    "head-to-head-scored": _head_to_head(attrgetter("scored")),
    "head-to-head-away-goals": _head_to_head(attrgetter("away_goals")),
    "head-to-head-set-ratio": _head_to_head(_of_scores(_ratio)),
    "head-to-head-point-ratio": _head_to_head(_of_points_in_sets(_ratio)),
    OF_TWO: Criterion(_of_two, head_to_head=True, only_the_tied=True),
    "nearest-outsider": _against_an_outsider(0),
    "next-outsider": _against_an_outsider(1),
    "buchholz": _by_opponents(_sum_of("points")),
    "buchholz-cut-1": _by_opponents(_buchholz_cut_1),
    "median-buchholz": _by_opponents(_median_buchholz),
    "sonneborn-berger": _by_opponents(_sonneborn_berger),
    "opponent-win-rate": _by_opponents(_opponent_win_rate),
    "opponent-difference": _by_opponents(_sum_of("difference")),
    "opponent-scored": _by_opponents(_sum_of("scored")),
    "opponent-match-win": _opponents_mean(_match_win),
    "game-win": Criterion(lambda ledger, entrant, rivals: tidy(_game_win(ledger, ledger.record(entrant)))),
    "opponent-game-win": _opponents_mean(_game_win),
}
STEPS = (*CRITERIA, REAPPLY)  # all that a ranking may hold


def is_head_to_head(step: str) -> bool:
    return step == REAPPLY or (step in CRITERIA and CRITERIA[step].head_to_head)


def across_groups(ranking: Ranking) -> tuple[str, ...]:
    """Return the steps that can compare entrants who haven't met."""
    return tuple(step for step in ranking.criteria if not is_head_to_head(step)) or (POINTS,)


def measure(key: str, ledger: Ledger, entrant: EntrantId, rivals: Collection[EntrantId] = ()) -> float | None:
    if key in ledger.measures:
        return ledger.measures[key].values.get(entrant, ledger.measures[key].otherwise)
    return CRITERIA[key].measure(ledger, entrant, rivals)
