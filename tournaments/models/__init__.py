"""Tables and their constraints. Only `tournaments.services` writes to them."""

from tournaments.models.accounts import ApiToken, User
from tournaments.models.draw import BracketPath, Group, Match, Round, Side, Stage
from tournaments.models.events import Entrant, Event, Membership, Role
from tournaments.models.facts import Adjustment, Decision, DecisionPlace, Result, ResultLine
from tournaments.models.history import LogEntry
from tournaments.models.jobs import Job

__all__ = [
    "Adjustment",
    "ApiToken",
    "BracketPath",
    "Decision",
    "DecisionPlace",
    "Entrant",
    "Event",
    "Group",
    "Job",
    "LogEntry",
    "Match",
    "Membership",
    "Result",
    "ResultLine",
    "Role",
    "Round",
    "Side",
    "Stage",
    "User",
]
