"""Gives matches tables and times, and finds those that clash."""

from tournaments.engine.timetable.bookings import Booking, Clash, Wanted, clashes, seated
from tournaments.engine.timetable.layout import lay_out

__all__ = ["Booking", "Clash", "Wanted", "clashes", "lay_out", "seated"]
