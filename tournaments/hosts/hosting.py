"""What is asked of any event, with an ordinary event's answers. A game's `Host` overrides some."""

from collections.abc import Collection
from enum import StrEnum
from typing import ClassVar

from tournaments.engine.new_entrants import NewEntrant
from tournaments.hosts.people import People, Players
from tournaments.models import Entrant


class OrganiserAction(StrEnum):
    """What an organiser may do in any ordinary event, but a game may rule out."""

    EDIT_ENTRANTS = "edit_entrants"
    SUBSTITUTE = "substitute"
    WITHDRAW = "withdraw"
    RESEED = "reseed"
    ADJUST_POINTS = "adjust_points"


class Hosting:
    people: ClassVar[People] = Players()
    entrant_kinds: ClassVar[Collection[str]] = Entrant.PLAIN_KINDS

    def allowed_actions(self, *, started: bool) -> Collection[OrganiserAction]:
        return list(OrganiserAction)

    def own_entrants(self) -> list[NewEntrant]:
        """Return those that the game brings when none are listed."""
        return []

    def admitted(self, entrant: NewEntrant) -> NewEntrant:
        """Check one who is added to the list, and fill in what the game gives them."""
        self.people.check_members(entrant)
        return entrant


ORDINARY = Hosting()
