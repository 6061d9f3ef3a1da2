"""People who have put their names down, for an event or for a league's next season."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.models.events import Event
from tournaments.models.keys import new_key
from tournaments.models.leagues import Division, League
from tournaments.models.plays import Participant


class SignUpQuerySet(models.QuerySet["SignUp"]):
    def live(self) -> Self:
        """Leave out those who have left, and those who were withdrawn or taken off the event's list."""
        is_seated = Exists(Participant.objects.filter(key=OuterRef("key")).exclude(entrant__departure__gt=""))
        lapsed = Q(status=SignUp.Status.ENTERED, event__isnull=False) & ~Q(is_seated)
        return self.exclude(lapsed | Q(status=SignUp.Status.LEFT))

    def newcomers(self) -> Self:
        """Of a league's: those who have a place in its next season."""
        return self.filter(status=SignUp.Status.ENTERED, division=None)

    def waiting(self) -> Self:
        return self.filter(status=SignUp.Status.WAITING)


class SignUp(models.Model):
    """Once they have a place, its key is their participant's. That is all that joins the two."""

    class Status(models.TextChoices):
        ENTERED = "entered", _("Has a place")
        WAITING = "waiting", _("On the waiting list")
        PENDING = "pending", _("Waiting for approval")
        LEFT = "left", _("No longer taking part")

    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="sign_ups")
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="sign_ups")
    division = models.ForeignKey(Division, models.SET_NULL, null=True, related_name="sign_ups")  # once in it
    key = models.CharField(max_length=40, unique=True, default=new_key)
    status = models.CharField(max_length=10, choices=Status)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    club = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    rating = models.FloatField(null=True)
    members = models.JSONField(default=list)
    paid = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    source = models.CharField(
        max_length=16, blank=True
    )  # a keyed digest of their network. None for a walk-in
    # For organisers alone.
    email = models.EmailField(blank=True)
    answers = models.JSONField(default=dict)  # by question
    origin = models.CharField(max_length=300, blank=True)  # for the link in their mail

    objects = SignUpQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                name="a_sign_up_is_for_one_thing",
                condition=Q(event__isnull=False, league=None) | Q(event=None, league__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.key])

    @property
    def subject(self) -> Event | League:
        subject = self.event or self.league
        assert subject
        return subject

    @property
    def as_an_entrant(self) -> NewEntrant:
        members = tuple(map(NewParticipant, self.members))
        return NewEntrant(self.name, rating=self.rating, members=members, club=self.club)
