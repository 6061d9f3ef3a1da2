"""Who an organiser asks to have in an event."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class NewParticipant:
    name: str
    kind: str = "human"


@dataclass(frozen=True, slots=True)
class NewEntrant:
    name: str
    kind: str = "human"
    group: str = ""
    rating: float | None = None
    members: tuple[NewParticipant, ...] = ()  # of a pair, a team or a party
    club: str = ""
    title: str = ""  # in chess
    fide_id: int | None = None


def name_after(members: Iterable[str]) -> str:
    """Return the name of an entrant that has none of its own."""
    return " + ".join(members)
