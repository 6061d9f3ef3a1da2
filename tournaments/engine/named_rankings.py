"""The rankings of real competitions, by name."""

from common.text import gettext_noop
from tournaments.engine.criteria import OF_TWO, POINTS, REAPPLY
from tournaments.engine.rules import Ranking

_MINI_TABLE = ("head-to-head-points", "head-to-head-difference", "head-to-head-scored")
_BUNDESLIGA_TAIL = ("head-to-head-difference", "head-to-head-away-goals", "away-goals")
_VOLLEYBALL_TAIL = ("set-ratio", "point-ratio", "head-to-head-points")


def _each_then(again: str, *criteria: str) -> tuple[str, ...]:
    return tuple(step for criterion in criteria for step in (criterion, again))


RANKING_TITLES = {
    "fifa": gettext_noop("FIFA: goal difference first"),
    "uefa": gettext_noop("UEFA: head-to-head first"),
    "premier-league": gettext_noop("Premier League"),
    "la-liga": gettext_noop("La Liga"),
    "serie-a": gettext_noop("Serie A"),
    "bundesliga": gettext_noop("Bundesliga"),
    "league-phase": gettext_noop("UEFA’s league phase"),
    "iihf": gettext_noop("Ice hockey: IIHF, head-to-head first"),
    "liiga": gettext_noop("Ice hockey: Liiga, regulation wins first"),
    "fiba": gettext_noop("Basketball: FIBA"),
    "six-nations": gettext_noop("Rugby: Six Nations, points difference first"),
    "rugby-world-cup": gettext_noop("Rugby: World Cup, head-to-head first"),
    "fivb": gettext_noop("Volleyball: FIVB, wins first"),
    "volleyball-germany": gettext_noop("Volleyball: Germany, points first"),
    "atp-finals": gettext_noop("Tennis: ATP Finals"),
    "ittf": gettext_noop("Table tennis: ITTF"),
    "bwf": gettext_noop("Badminton: BWF"),
    "fide": gettext_noop("Chess: Buchholz cut 1 first"),
    "magic": gettext_noop("Cards: opponents’ match wins first"),
    "esports": gettext_noop("Esports: head-to-head first"),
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
    "iihf": Ranking(
        criteria=(POINTS, *_each_then(OF_TWO, *_MINI_TABLE, "nearest-outsider", "next-outsider"))
    ),
    "liiga": Ranking(criteria=(POINTS, "regulation-wins", "difference", "scored", "head-to-head-points")),
    "fiba": Ranking(criteria=(POINTS, *_each_then(REAPPLY, *_MINI_TABLE, "difference", "scored"))),
    "six-nations": Ranking(criteria=(POINTS, "difference", "tries")),
    "rugby-world-cup": Ranking(criteria=(POINTS, OF_TWO, "difference", "try-difference", "scored", "tries")),
    "fivb": Ranking(criteria=("wins", POINTS, *_VOLLEYBALL_TAIL)),
    "volleyball-germany": Ranking(criteria=(POINTS, "wins", *_VOLLEYBALL_TAIL)),
    "atp-finals": Ranking(criteria=(POINTS, *_each_then(OF_TWO, "played", "set-share", "point-share"))),
    "ittf": Ranking(
        criteria=(
            POINTS,
            *_each_then(REAPPLY, "head-to-head-points", "head-to-head-set-ratio", "head-to-head-point-ratio"),
        )
    ),
    "bwf": Ranking(criteria=_each_then(OF_TWO, POINTS, "difference", "point-difference")),
    "fide": Ranking(criteria=(POINTS, "buchholz-cut-1", "buchholz", "sonneborn-berger")),
    "magic": Ranking(criteria=(POINTS, "opponent-match-win", "game-win", "opponent-game-win")),
    "esports": Ranking(criteria=(POINTS, "head-to-head-points", "difference")),
}
