"""The measures that a table can be ranked by, and the named lists of them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from operator import attrgetter

from common.text import gettext_noop
from tournaments.engine.ledger import Fate, Ledger, Record, tidy
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Ranking

POINTS = "points"
REAPPLY = "reapply-head-to-head"
_SHARES = {Fate.WON: 1, Fate.DRAWN: 0.5}


@dataclass(frozen=True, slots=True)
class Criterion:
    """Higher is better. `measure` gets the ledger, the entrant and the rivals of its head-to-head table."""

    title: str
    measure: Callable[[Ledger, EntrantId, Collection[EntrantId]], float]
    head_to_head: bool = False


def _overall(title: str, column: str) -> Criterion:
    read: Callable[[object], float] = attrgetter(column)
    return Criterion(title, lambda ledger, entrant, rivals: read(ledger.record(entrant)))


def _head_to_head(title: str, column: str) -> Criterion:
    read: Callable[[object], float] = attrgetter(column)
    return Criterion(
        title, lambda ledger, entrant, rivals: read(ledger.record_against(entrant, rivals)), head_to_head=True
    )


def _by_opponents(title: str, measure: Callable[[list[tuple[Record, Fate]]], float]) -> Criterion:
    return Criterion(title, lambda ledger, entrant, rivals: tidy(measure(ledger.opponents(entrant))))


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
    POINTS: _overall(gettext_noop("Points"), "points"),
    "difference": _overall(gettext_noop("Goal difference"), "difference"),
    "scored": _overall(gettext_noop("Goals scored"), "scored"),
    "wins": _overall(gettext_noop("Wins"), "won"),
    "away-goals": _overall(gettext_noop("Away goals"), "away_goals"),
    "away-wins": _overall(gettext_noop("Away wins"), "away_wins"),
    "head-to-head-points": _head_to_head(gettext_noop("Head-to-head points"), "points"),
    "head-to-head-difference": _head_to_head(gettext_noop("Head-to-head difference"), "difference"),
    "head-to-head-scored": _head_to_head(gettext_noop("Head-to-head goals"), "scored"),
    "head-to-head-away-goals": _head_to_head(gettext_noop("Head-to-head away goals"), "away_goals"),
    "buchholz": _by_opponents(gettext_noop("Buchholz"), _sum_of("points")),
    "median-buchholz": _by_opponents(gettext_noop("Median Buchholz"), _median_buchholz),
    "sonneborn-berger": _by_opponents(gettext_noop("Sonneborn-Berger"), _sonneborn_berger),
    "opponent-win-rate": _by_opponents(gettext_noop("Opponents’ win rate"), _opponent_win_rate),
    "opponent-difference": _by_opponents(gettext_noop("Opponents’ goal difference"), _sum_of("difference")),
    "opponent-scored": _by_opponents(gettext_noop("Opponents’ goals"), _sum_of("scored")),
}

# Every step that a ranking list may hold.
STEP_TITLES = {key: criterion.title for key, criterion in CRITERIA.items()} | {
    REAPPLY: gettext_noop("Head-to-head again, among those still level")
}


def is_head_to_head(step: str) -> bool:
    return step == REAPPLY or (step in CRITERIA and CRITERIA[step].head_to_head)


def across_groups(ranking: Ranking) -> tuple[str, ...]:
    """Return the steps that can compare entrants who haven't met."""
    return tuple(step for step in ranking.criteria if not is_head_to_head(step)) or (POINTS,)


def measure(key: str, ledger: Ledger, entrant: EntrantId, rivals: Collection[EntrantId] = ()) -> float | None:
    if key in ledger.measures:
        return ledger.measures[key].values.get(entrant, ledger.measures[key].otherwise)
    return CRITERIA[key].measure(ledger, entrant, rivals)


_MINI_TABLE = ("head-to-head-points", "head-to-head-difference", "head-to-head-scored")
_BUNDESLIGA_TAIL = ("head-to-head-difference", "head-to-head-away-goals", "away-goals")

RANKING_TITLES = {
    "fifa": gettext_noop("FIFA: goal difference first"),
    "uefa": gettext_noop("UEFA: head-to-head first"),
    "premier-league": gettext_noop("Premier League"),
    "la-liga": gettext_noop("La Liga"),
    "serie-a": gettext_noop("Serie A"),
    "bundesliga": gettext_noop("Bundesliga"),
    "league-phase": gettext_noop("UEFA’s league phase"),
}
NAMED_RANKINGS = {
    "fifa": Ranking(criteria=(POINTS, "difference", "scored", *_MINI_TABLE)),
    "uefa": Ranking(criteria=(POINTS, *_MINI_TABLE, REAPPLY, "difference", "scored")),
    "premier-league": Ranking(
        criteria=(POINTS, "difference", "scored", "head-to-head-points", "head-to-head-away-goals")
    ),
    # A club that one criterion separates drops out, and the rest are compared afresh.
    "la-liga": Ranking(
        criteria=(POINTS, _MINI_TABLE[0], REAPPLY, _MINI_TABLE[1], REAPPLY, "difference", "scored"),
        after_mutual_matches=_MINI_TABLE[:2],
    ),
    "serie-a": Ranking(criteria=(POINTS, *_MINI_TABLE[:2], "difference", "scored")),
    "bundesliga": Ranking(
        criteria=(POINTS, "difference", "scored", *_BUNDESLIGA_TAIL), after_mutual_matches=_BUNDESLIGA_TAIL
    ),
    "league-phase": Ranking(
        criteria=(
            *(POINTS, "difference", "scored", "away-goals", "wins", "away-wins"),
            *("buchholz", "opponent-difference", "opponent-scored"),
        )
    ),
}
