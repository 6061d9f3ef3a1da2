"""A Knockout's score, and the grade that it earns."""

GRADES = ("A+", "A", "A-", "B+", "B", "B-", "C+", "C", "C-", "D+", "D", "D-", "F")
TIMERS = (10, 15, 20)

_TIMER_BONUS = {10: 20, 15: 10, 20: 0}
# By the number of players: the least score for each grade but F.
_MINIMUMS = {
    1: (55, 50, 45, 40, 35, 30, 25, 20, 15, 10, 5, 0),
    2: (100, 95, 90, 85, 80, 75, 70, 60, 50, 40, 30, 20),
    3: (160, 150, 140, 130, 115, 95, 75, 55, 35, 20, 10, 5),
    4: (220, 200, 180, 160, 135, 110, 85, 60, 35, 20, 10, 5),
}


def score(health: int, parries: int, wallops: int, time_tokens: int, timer: int) -> int:
    """The counts are the whole party's."""
    return 10 * health + 5 * parries + 5 * wallops - 10 * time_tokens + _TIMER_BONUS[timer]


def grade(score: int, players: int) -> str:
    return GRADES[sum(score < least for least in _MINIMUMS[players])]


def grade_points(grade: str) -> int:
    """From 1 for F to 13 for A+."""
    return len(GRADES) - GRADES.index(grade)
