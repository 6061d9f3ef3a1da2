"""Results at tables of several, for an event that is run through the services."""

from tournaments.engine.scores import Line, Scoreline
from tournaments.services.results.recording import Report


def score(cup, match, *lines):
    """A number is that seat's score."""
    scoreline = Scoreline(tuple(line if isinstance(line, Line) else Line(line) for line in lines))
    return cup.record({match["id"]: Report(scoreline, match["version"])})


def in_seat_order(cup, most=None):
    """Play the tables that are ready, or the first few: the first seat wins, and so on.

    Such even scores often leave a tie for the final table, which goes to whoever is listed first.
    """
    reports = {}
    for match in cup.heads(status="ready")[:most]:
        seated = sum(side["name"] is not None for side in match["sides"])
        lines = tuple(Line(10 * (seated - seat)) for seat in range(seated))
        reports[match["id"]] = Report(Scoreline(lines), match["version"])
    assert reports, "no table is ready"
    cup.record(reports)
    while not cup.heads(status="ready") and (ties := cup.blocking_ties()):
        cup.decide(ties[0])
    return cup
