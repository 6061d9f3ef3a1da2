"""Reads an event for a forecast."""

from tournaments.engine.forecast.position import Position
from tournaments.engine.paths import EntrantId
from tournaments.engine.simulation import DEFAULT_RATING
from tournaments.models import Entrant, Event
from tournaments.store.matches import load_matches
from tournaments.store.tables import read_roster, tables_from


def read_position(event: Event) -> Position:
    entrants = list(event.entrants.values_list("id", "rating", "departure"))
    matches, roster = load_matches(event.matches.all()), read_roster(event)
    first = event.stages.all()[0]
    in_tables = [match for match in matches if match.plan.group is not None]
    return Position(
        ratings={EntrantId(pk): DEFAULT_RATING if rating is None else rating for pk, rating, _ in entrants},
        matches=matches,
        tables=tables_from(first, in_tables, roster) if first.rules.table else None,
        best_of=first.rules.best_of,  # a knockout after groups plays as they do
        roster=roster,
        disqualified=frozenset(
            EntrantId(pk) for pk, _, departure in entrants if departure == Entrant.Departure.DISQUALIFIED
        ),
    )
