"""What each criterion is called and what it means, in a sport's own words."""

from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.criteria import OF_TWO, POINTS, REAPPLY
from tournaments.engine.sports.words import Words

SHARES = frozenset(  # they run from 0 to 1
    {"set-share", "point-share", "opponent-win-rate", "opponent-match-win", "game-win", "opponent-game-win"}
)
_WORDS = {
    POINTS: (
        gettext_noop("Points"),
        gettext_noop("Earned for wins, draws and losses, with any bonus or adjustment."),
    ),
    "difference": (
        gettext_noop("%(Score)s difference"),
        gettext_noop("The %(scores)s for, less those against."),
    ),
    "scored": (gettext_noop("%(Scores)s scored"), gettext_noop("All the %(scores)s for.")),
    "wins": (gettext_noop("Wins"), gettext_noop("Matches won, however it was.")),
    "regulation-wins": (
        gettext_noop("Regulation wins"),
        gettext_noop("Matches won without overtime, a shoot-out or a deciding set."),
    ),
    "played": (
        gettext_noop("Matches played"),
        gettext_noop("Whoever has played more comes first. A match that they forfeited doesn’t count."),
    ),
    "away-goals": (
        gettext_noop("Away %(scores)s"),
        gettext_noop("The %(scores)s scored as the second side."),
    ),
    "away-wins": (gettext_noop("Away wins"), gettext_noop("Matches won as the second side.")),
    "tries": (gettext_noop("Tries"), gettext_noop("All the tries scored.")),
    "try-difference": (gettext_noop("Try difference"), gettext_noop("Tries scored, less those conceded.")),
    "set-ratio": (
        gettext_noop("%(Score)s ratio"),
        gettext_noop("The %(scores)s won, divided by those lost."),
    ),
    "set-share": (
        gettext_noop("Share of %(scores)s"),
        gettext_noop("The %(scores)s won, out of all that were played."),
    ),
    "point-ratio": (
        gettext_noop("%(Part)s ratio"),
        gettext_noop("The %(parts)s won, divided by those lost."),
    ),
    "point-share": (
        gettext_noop("Share of %(parts)s"),
        gettext_noop("The %(parts)s won, out of all that were played."),
    ),
    "point-difference": (
        gettext_noop("%(Part)s difference"),
        gettext_noop("The %(parts)s won, less those lost."),
    ),
    "head-to-head-points": (
        gettext_noop("Head-to-head points"),
        gettext_noop("Points from the matches between those who are level."),
    ),
    "head-to-head-difference": (
        gettext_noop("Head-to-head difference"),
        gettext_noop("The %(scores)s for, less those against, between those who are level."),
    ),
    "head-to-head-scored": (
        gettext_noop("Head-to-head %(scores)s"),
        gettext_noop("The %(scores)s scored between those who are level."),
    ),
    "head-to-head-away-goals": (
        gettext_noop("Head-to-head away %(scores)s"),
        gettext_noop("Away %(scores)s between those who are level."),
    ),
    "head-to-head-set-ratio": (
        gettext_noop("Head-to-head %(score)s ratio"),
        gettext_noop("The %(scores)s won, divided by those lost, between those who are level."),
    ),
    "head-to-head-point-ratio": (
        gettext_noop("Head-to-head %(part)s ratio"),
        gettext_noop("The %(parts)s won, divided by those lost, between those who are level."),
    ),
    OF_TWO: (
        gettext_noop("Their own match"),
        gettext_noop("If only two are level, the points that they took from each other."),
    ),
    "nearest-outsider": (
        gettext_noop("Against the nearest team above"),
        gettext_noop("How many of those level did worse against the nearest team above them, or else below."),
    ),
    "next-outsider": (
        gettext_noop("Against the next team"),
        gettext_noop("The same, against the next nearest."),
    ),
    "buchholz": (gettext_noop("Buchholz"), gettext_noop("The opponents’ points, added up.")),
    "buchholz-cut-1": (
        gettext_noop("Buchholz cut 1"),
        gettext_noop("The opponents’ points, added up without the lowest."),
    ),
    "median-buchholz": (
        gettext_noop("Median Buchholz"),
        gettext_noop("The opponents’ points, added up without the highest and the lowest."),
    ),
    "sonneborn-berger": (
        gettext_noop("Sonneborn-Berger"),
        gettext_noop("The points of the opponents beaten, and half of those drawn with."),
    ),
    "opponent-win-rate": (
        gettext_noop("Opponents’ win rate"),
        gettext_noop("The share of their matches that the opponents won, on average."),
    ),
    "opponent-difference": (
        gettext_noop("Opponents’ %(score)s difference"),
        gettext_noop("The opponents’ differences, added up."),
    ),
    "opponent-scored": (
        gettext_noop("Opponents’ %(scores)s"),
        gettext_noop("All the %(scores)s that the opponents scored."),
    ),
    "opponent-match-win": (
        gettext_noop("Opponents’ match wins"),
        gettext_noop(
            "The opponents’ share of the points on offer, on average. Each counts as at least a third."
        ),
    ),
    "game-win": (
        gettext_noop("Game wins"),
        gettext_noop("The share of games won, with a drawn one as a third of a win. It is at least a third."),
    ),
    "opponent-game-win": (
        gettext_noop("Opponents’ game wins"),
        gettext_noop("The opponents’ share of games won, on average."),
    ),
    REAPPLY: (
        gettext_noop("Head-to-head again, among those still level"),
        gettext_noop("Once some have been placed, the rest start the head-to-head again among themselves."),
    ),
}


def step_words(step: str) -> tuple[str, str]:
    """Return its title and its meaning, still to be filled in with a sport's `units`."""
    title, meaning = _WORDS[step]
    return _(title), _(meaning)


def step_title(step: str, words: Words) -> str:
    return step_words(step)[0] % words.units


def step_meaning(step: str, words: Words) -> str:
    return step_words(step)[1] % words.units
