"""Who is making a change, and whether they may."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.models import Event, League, Participant, Role, User
from tournaments.services.errors import Forbidden, NotFound


@dataclass(frozen=True, slots=True)
class Actor:
    """By itself a stranger, who may do nothing. Each way of making one says what more it may."""

    name: str
    user: User | None = None
    key_to: int | None = None  # the event to which they hold a seat's or an invitation's key
    is_system: bool = False  # Cupboard itself, or someone at its command line, who may do anything

    @classmethod
    def of(cls, user: User) -> "Actor":
        return cls(user.get_username(), user)

    @classmethod
    def in_seat(cls, person: Participant) -> "Actor":
        return cls(_("%s (seat)") % person.name, key_to=person.event_id)

    def may(self, event: Event, role: Role | None) -> bool:
        """A key gives no role. It admits only to what asks for none, which checks what that key allows."""
        if self.is_system or role is None:
            return self.is_system or self.key_to == event.pk
        return self.user is not None and Event.objects.run_by(self.user, role).filter(pk=event.pk).exists()

    def require_creating(self) -> None:
        if not (self.is_system or (self.user and self.user.may_create)):
            raise Forbidden(_("A scorekeeper's account can only enter results."))

    def require_league(self, league: League) -> None:
        if self.is_system or (self.user and League.objects.run_by(self.user).filter(pk=league.pk).exists()):
            return
        if league.visibility == Event.Visibility.PRIVATE:
            raise NotFound
        raise Forbidden(_("You don't run this league."))

    def require(self, event: Event, role: Role | None) -> None:
        if self.may(event, role):
            return
        if event.visibility == Event.Visibility.PRIVATE and not self.may(event, Role.SCOREKEEPER):
            raise NotFound
        raise Forbidden(_("You don't run this event, or your role doesn't allow this."))


WORKER = Actor("(worker)", is_system=True)
COMMAND_LINE = Actor("(command line)", is_system=True)
