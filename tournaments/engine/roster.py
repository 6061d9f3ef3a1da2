from dataclasses import dataclass

from tournaments.engine.paths import EntrantId


@dataclass(frozen=True, slots=True)
class Roster:
    """Who has left the event, and whether it was ended early."""

    gone: frozenset[EntrantId] = frozenset()  # they forfeit each match that has no result
    passed_over: frozenset[EntrantId] = frozenset()  # of those: the next in the table qualifies instead
    struck: frozenset[EntrantId] = frozenset()  # of those again: none of their matches count
    closed: bool = False


EVERYONE = Roster()
