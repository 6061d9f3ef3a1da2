"""The measures that a table can be ranked by, and the named lists of them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from operator import attrgetter

from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Ranking
from tournaments.engine.text import gettext_noop

POINTS = "points"
REAPPLY = "reapply-head-to-head"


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


CRITERIA = {
    POINTS: _overall(gettext_noop("Points"), "points"),
    "difference": _overall(gettext_noop("Goal difference"), "difference"),
    "scored": _overall(gettext_noop("Goals scored"), "scored"),
    "wins": _overall(gettext_noop("Wins"), "won"),
    "away-goals": _overall(gettext_noop("Away goals"), "away_goals"),
    "head-to-head-points": _head_to_head(gettext_noop("Head-to-head points"), "points"),
    "head-to-head-difference": _head_to_head(gettext_noop("Head-to-head difference"), "difference"),
    "head-to-head-scored": _head_to_head(gettext_noop("Head-to-head goals"), "scored"),
    "head-to-head-away-goals": _head_to_head(gettext_noop("Head-to-head away goals"), "away_goals"),
}

# Every step that a ranking list may hold.
STEP_TITLES = {key: criterion.title for key, criterion in CRITERIA.items()} | {
    REAPPLY: gettext_noop("Head-to-head again, among those still level")
}


def is_head_to_head(step: str) -> bool:
    return step == REAPPLY or CRITERIA[step].head_to_head


_MINI_TABLE = ("head-to-head-points", "head-to-head-difference", "head-to-head-scored")
_BUNDESLIGA_TAIL = ("head-to-head-difference", "head-to-head-away-goals", "away-goals")

RANKING_TITLES = {
    "fifa": gettext_noop("FIFA: goal difference first"),
    "uefa": gettext_noop("UEFA: head-to-head first"),
    "premier-league": gettext_noop("Premier League"),
    "la-liga": gettext_noop("La Liga"),
    "serie-a": gettext_noop("Serie A"),
    "bundesliga": gettext_noop("Bundesliga"),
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
}
