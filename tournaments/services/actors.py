"""Who is making a change, and whether they may."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.models import Event, League, Participant, Role, User
from tournaments.services.errors import Forbidden, NotFound


@dataclass(frozen=True, slots=True)
class Actor:
    """Without a user it is Cupboard itself or someone at its command line, who may do anything."""

    name: str
    user: User | None = None

    @classmethod
    def of(cls, user: User) -> "Actor":
        return cls(user.get_username(), user)

    @classmethod
    def in_seat(cls, person: Participant) -> "Actor":
        """The caller has checked the seat's key, and what it allows."""
        return cls(_("%s (seat)") % person.name)

    def may(self, event: Event, role: Role) -> bool:
        return self.user is None or Event.objects.run_by(self.user, role).filter(pk=event.pk).exists()

    def require_creating(self) -> None:
        if self.user and not self.user.may_create:
            raise Forbidden(_("A scorekeeper's account can only enter results."))

    def require_league(self, league: League) -> None:
        if self.user is None or League.objects.run_by(self.user).filter(pk=league.pk).exists():
            return
        if league.visibility == Event.Visibility.PRIVATE:
            raise NotFound
        raise Forbidden(_("You don't run this league."))

    def require(self, event: Event, role: Role) -> None:
        if self.may(event, role):
            return
        if event.visibility == Event.Visibility.PRIVATE and not self.may(event, Role.SCOREKEEPER):
            raise NotFound
        raise Forbidden(_("You don't run this event, or your role doesn't allow this."))


WORKER = Actor("(worker)")
COMMAND_LINE = Actor("(command line)")
