"""Who besides its owner may run an event, and which displays may show a private one."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.phrases import phrase as _
from tournaments.models import Event, Invitation, League, LogEntry, Role, User
from tournaments.models.keys import could_be_a_key, new_key
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.errors import Forbidden, NotFound
from tournaments.services.leagues.change import changing_league
from tournaments.services.receipts import earlier_answer, only_once

INVITATION_DAYS = 7


def roles_in_gift(event: Event, by: Actor) -> list[Role]:
    """Those below the actor's own."""
    return next((role.below() for role in Role if by.may(event, role)), [])


def invitations_in_gift(event: Event, by: Actor) -> QuerySet[Invitation]:
    """The open ones that the actor may see."""
    return event.invitations.filter(role__in=roles_in_gift(event, by), expires_at__gt=timezone.now())


def invite(event_id: int, role: Role, *, by: User, sent_to: str = "") -> Invitation:
    with changing(event_id, by=Actor.of(by)) as change:
        _require_in_gift(change, role)
        change.log(LogEntry.Action.ACCESS_CHANGED, subject=_("Invitation"), after=role.label)
        expiry = timezone.now() + timedelta(days=INVITATION_DAYS)
        return change.event.invitations.create(
            role=role, made_by=by, key=new_key(), expires_at=expiry, sent_to=sent_to
        )


def cancel_invitation(event_id: int, invitation_id: int, *, by: Actor) -> None:
    with changing(event_id, by=by) as change:
        for invitation in change.event.invitations.filter(pk=invitation_id):
            role = Role(invitation.role)
            _require_in_gift(change, role)
            change.log(LogEntry.Action.ACCESS_CHANGED, subject=_("Invitation"), before=role.label)
            invitation.delete()


def open_invitation(key: str) -> Invitation | None:
    if not could_be_a_key(key):
        return None
    return Invitation.objects.filter(key=key, expires_at__gt=timezone.now()).first()


@transaction.atomic
def accept_invitation(key: str, user: User) -> Event:
    """The user may be new, and unsaved. Someone who has the role already leaves the link for another."""
    if (invitation := open_invitation(key)) is None:
        raise NotFound
    role = Role(invitation.role)
    guest = Actor(user.get_username(), key_to=invitation.event_id)
    with changing(invitation.event_id, by=guest, role=None) as change:
        if user.pk and Actor.of(user).may(change.event, role):
            return change.event
        if not change.event.invitations.filter(pk=invitation.pk).delete()[0]:
            raise NotFound  # someone else was quicker
        user.scorekeeper_only = role is Role.SCOREKEEPER and (user.pk is None or user.scorekeeper_only)
        user.is_staff = True
        user.save()
        change.event.memberships.update_or_create(user=user, defaults={"role": role})
        change.log(LogEntry.Action.ACCESS_CHANGED, subject=user.get_username(), after=role.label)
        only_once(user, _receipt_for(key), "", lambda: change.event.pk)
    return change.event


def event_joined(key: str, user: User) -> Event | None:
    """Return the event that this user lately joined by this invitation, if they still help to run it."""
    event_id = earlier_answer(user, _receipt_for(key))
    return Event.objects.run_by(user).filter(pk=event_id).first() if isinstance(event_id, int) else None


def _receipt_for(key: str) -> str:
    return f"accepted {key}"


def remove_member(event_id: int, membership_id: int, *, by: Actor) -> None:
    """The invitations that they made go with them."""
    with changing(event_id, by=by) as change:
        for member in change.event.memberships.filter(pk=membership_id):
            role = Role(member.role)
            _require_in_gift(change, role)
            change.log(LogEntry.Action.ACCESS_CHANGED, subject=member.user.get_username(), before=role.label)
            change.event.invitations.filter(made_by=member.user).delete()
            member.delete()


def _require_in_gift(change: Change, role: Role) -> None:
    if role not in roles_in_gift(change.event, change.by):
        raise Forbidden(_("You can only give or take a role below your own."))


def set_display_key(event_id: int, *, wanted: bool, by: Actor) -> str | None:
    """Any earlier key stops working."""
    with changing(event_id, by=by) as change:
        if (key := new_key() if wanted else None) != change.event.display_key:
            change.event.display_key = key
            after = _("New key") if wanted else _("Revoked")
            change.log(LogEntry.Action.ACCESS_CHANGED, subject=_("Display key"), after=after)
    return key


def ensure_display_key(subject: Event | League, *, by: Actor) -> None:
    if not subject.display_key:
        (set_display_key if isinstance(subject, Event) else set_league_display_key)(
            subject.pk, wanted=True, by=by
        )


def set_league_display_key(league_id: int, *, wanted: bool, by: Actor) -> str | None:
    with changing_league(league_id, by=by):
        key = new_key() if wanted else None
        League.objects.filter(pk=league_id).update(display_key=key)
    return key
