"""Reads a sign-up: for anyone, for one person's link, and for the organiser."""

from datetime import datetime
from typing import Any, NamedTuple, cast
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournaments.board.shapes import SignUpCounts, SignUpDocument, SignUpSettings
from tournaments.engine.sign_up import Phase, SignUpRules
from tournaments.hosts.catalogue import people_of
from tournaments.models import Event, League, Participant, SignUp
from tournaments.models.keys import could_be_a_key

Subject = Event | League


def rules_of(subject: Subject) -> SignUpRules:
    return SignUpRules.model_validate(subject.sign_up)


def settings_of(subject: Subject) -> SignUpSettings:
    return cast(SignUpSettings, rules_of(subject).as_data())


def has_started(subject: Subject) -> bool:
    return isinstance(subject, Event) and subject.status != Event.Status.DRAFT


def phase_of(subject: Subject) -> Phase:
    return Phase.CLOSED if has_started(subject) else rules_of(subject).phase(timezone.now())


def takes_sign_ups(subject: Subject) -> bool:
    return phase_of(subject) is Phase.OPEN


def takes_managers(subject: Subject) -> bool:
    return isinstance(subject, Event) and "managers" in people_of(subject).fields


def places_taken(subject: Subject) -> int:
    """Those whom the organiser listed take places too. In a league, only newcomers do."""
    if isinstance(subject, League):
        return subject.sign_ups.newcomers().count()
    if takes_managers(subject):
        return subject.participants.count()
    return subject.entrants.filter(departure="").count()


def counts_of(subject: Subject) -> SignUpCounts:
    return {"entered": places_taken(subject), "waiting": subject.sign_ups.waiting().count()}


class Invitation(NamedTuple):
    """What to tell someone who might sign up."""

    phase: Phase
    capacity: int | None
    entered: int
    waiting: int
    opens_at: datetime | None  # on the subject's clocks
    closes_at: datetime | None

    @property
    def places_left(self) -> int | None:
        return None if self.capacity is None else max(0, self.capacity - self.entered)

    @property
    def is_full(self) -> bool:
        return self.places_left == 0 or self.waiting > 0  # a format or a game may hold fewer


def invitation_to(subject: Subject) -> Invitation | None:
    if not subject.sign_up or has_started(subject):
        return None
    rules, zone = rules_of(subject), ZoneInfo(subject.time_zone)
    opens_at, closes_at = (
        at and at.astimezone(zone).replace(tzinfo=None) for at in (rules.opens_at, rules.closes_at)
    )
    return Invitation(
        phase_of(subject), rules.capacity, **counts_of(subject), opens_at=opens_at, closes_at=closes_at
    )


def sign_up_with(key: str, *, or_gone: bool = False) -> SignUp | None:
    rows = SignUp.objects.all() if or_gone else SignUp.objects.live()
    return rows.select_related("event", "league").filter(key=key).first() if could_be_a_key(key) else None


def listed_sign_ups(subject: Subject) -> list[SignUp]:
    """Return them for the organiser, to be read only. Of those who left, only any who paid are there."""
    live = set(subject.sign_ups.live().values_list("id", flat=True))
    rows = list(
        subject.sign_ups.exclude(status=SignUp.Status.LEFT, paid=False).select_related("division__season")
    )
    seats = subject.participants.select_related("entrant") if isinstance(subject, Event) else ()
    people = {person.key: person for person in seats}
    for row in rows:
        if row.pk not in live:
            row.status = SignUp.Status.LEFT
        _as_now_listed(row, people.get(row.key))
    return rows


def _as_now_listed(row: SignUp, person: Participant | None) -> None:
    """The organiser may have corrected them on the event's list."""
    if person:
        row.name = (person.entrant or person).name
    if person and person.entrant:
        row.club, row.rating = person.entrant.club or row.club, person.entrant.rating


def place_in_the_queue(row: SignUp) -> int | None:
    is_waiting = row.status == SignUp.Status.WAITING
    return row.subject.sign_ups.waiting().filter(pk__lte=row.pk).count() if is_waiting else None


def sign_up_document(row: SignUp, url: str) -> SignUpDocument:
    """It has no address and no answers, since a link may be passed on."""
    _as_now_listed(row, Participant.objects.filter(key=row.key).first())
    return {
        "key": row.key,
        "url": url,
        "status": cast(Any, row.status),
        "name": row.name,
        "position": place_in_the_queue(row),
        "event": row.event.slug if row.event else None,
        "league": row.league.slug if row.league else None,
    }
