"""Who is making a change, and whether they may."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Event, League, Membership, Participant, Role, User
from tournaments.services.errors import Forbidden, NotFound
from tournaments.store.compiled import Compiled, Given


@Compiled
def _roles(event: Given, user: Given) -> QuerySet[Membership, tuple[str]]:
    return Membership.objects.filter(event=event, user=user).values_list("role")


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
        if not isinstance(self.user, User):
            return False
        return self.user.is_superuser or any(
            held in role.and_above() for (held,) in _roles(event.pk, self.user.pk)
        )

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
