"""Reads an event for a forecast."""

from tournaments.engine.forecast.position import Position
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import EntrantId
from tournaments.engine.simulation import DEFAULT_RATING
from tournaments.engine.view import EventView
from tournaments.models import Entrant, Event
from tournaments.store.event import StoredEvent


def read_position(event: Event) -> Position:
    """It is held in memory, so the forecast asks the database nothing."""
    stored = StoredEvent(event)
    rows = {EntrantId(pk): entrant for pk, entrant in stored.entrant_rows.items()}
    return Position(
        EventView(MemoryEvent.copy_of(stored)),
        {pk: DEFAULT_RATING if entrant.rating is None else entrant.rating for pk, entrant in rows.items()},
        frozenset(pk for pk, entrant in rows.items() if entrant.departure == Entrant.Departure.DISQUALIFIED),
    )
