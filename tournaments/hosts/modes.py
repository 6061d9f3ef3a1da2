"""How an event's results come about: at a table, or from games that Cupboard referees."""

from collections.abc import Sequence
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.errors import Conflict
from tournaments.models import Participant


class Mode:
    """At a table: people play, and someone types the result."""

    deals_each_match: ClassVar[bool] = False
    leavers_forfeit: ClassVar[bool] = True
    on_leaving: ClassVar[str] = gettext_noop(
        "Their remaining opponents win by walkover. You can reinstate them later."
    )

    def check_takes_results(self) -> None:
        pass

    def check_takes_moves(self) -> None:
        raise Conflict(_("This game is played at the table, so it takes no moves."), code="not_refereed")

    def check_seats_bots(self) -> None:
        raise Conflict(_("A bot can only take a seat in an online game."), code="not_refereed")

    def opening_plays(self, people: Sequence[Participant]) -> list[Sequence[Participant]]:
        """Return the players of each game that begins with the event, and belongs to no one match."""
        return []


class Refereed(Mode):
    def check_takes_results(self) -> None:
        raise Conflict(_("Cupboard referees this game, so its results come from play."), code="refereed")

    def check_takes_moves(self) -> None:
        pass

    def check_seats_bots(self) -> None:
        pass


class MatchByMatch(Refereed):
    deals_each_match = True


class AsOneGame(Refereed):
    leavers_forfeit = False  # it can't spare a seat
    on_leaving = gettext_noop("A bot plays on for them. You can reinstate them later.")

    def opening_plays(self, people: Sequence[Participant]) -> list[Sequence[Participant]]:
        return [people]
