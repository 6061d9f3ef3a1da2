"""Who takes part, what is noted from a tabletop game, and the games that Cupboard referees."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.models.draw import Match
from tournaments.models.events import Entrant, Event
from tournaments.models.keys import key_field


class Participant(models.Model):
    """A person or a bot in an event. A person keeps their key while a bot plays for them."""

    class Kind(models.TextChoices):
        HUMAN = "human", _("Person")
        BOT = "bot", _("Bot")

    event = models.ForeignKey(Event, models.CASCADE, related_name="participants", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="participants")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind)
    key = key_field()
    checked_in = models.BooleanField(default=False)
    # The version rises when the digest of the actions on offer changes, and at no other time.
    version = models.PositiveIntegerField(default=1)
    actions_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="participant_number_is_unique", fields=["event", "number"]),
            models.CheckConstraint(name="a_person_has_a_key", condition=Q(kind="bot") | Q(key__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.key])

    @property
    def is_bot(self) -> bool:
        return self.kind == Participant.Kind.BOT


class FormerLineUp(models.Model):
    """Who an entrant's members were, for its results that were first entered up to a moment."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="former_line_ups")
    members = models.JSONField(default=list)  # names. With none, it played under its own
    until = models.DateTimeField()

    class Meta:
        ordering = ["until"]

    def __str__(self) -> str:
        return f"{self.entrant} until {self.until}"


class EntrantFact(models.Model):
    """Something true at the table that no result holds. The game's host says which facts are public."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="facts", db_index=False)
    name = models.CharField(max_length=40)
    value = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_value_per_fact", fields=["entrant", "name"])]

    def __str__(self) -> str:
        return f"{self.entrant}: {self.name}"

    @staticmethod
    def prefix(stage: int) -> str:
        """Return what begins the names of the facts of a game in this stage. The first stage's have none."""
        return f"{stage}/" if stage else ""


class Play(models.Model):
    """A refereed game. Its options, the event's pack and seeds, and its moves rebuild any of its states."""

    class Status(models.TextChoices):
        LIVE = "live"
        OVER = "over"
        RETIRED = "retired"  # its match was voided, or went to others

    event = models.ForeignKey(Event, models.CASCADE, related_name="plays")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="plays")  # or a whole game
    key = models.CharField(max_length=100, blank=True)  # sets its chance apart from other matches'
    status = models.CharField(max_length=10, choices=Status, default=Status.LIVE)
    game = models.CharField(max_length=60)
    options = models.JSONField()
    state = models.JSONField()  # holds the secrets
    state_version = models.PositiveSmallIntegerField()
    timer_key = models.CharField(max_length=60, blank=True)
    deadline = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="play_key_is_unique", fields=["event", "key"]),
            models.UniqueConstraint(
                name="one_play_stands_in_a_match", fields=["match"], condition=~Q(status="retired")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} in {self.event}"

    @staticmethod
    def key_of_pod(stage: int, group: str) -> str:
        return f"pod/{stage}/{group}"

    @property
    def pod(self) -> tuple[int, str] | None:
        """The position of its stage and the name of its group, if it is one pod of the event."""
        if self.match_id or not self.key:
            return None
        _pod, stage, group = self.key.split("/")
        return int(stage), group

    def seed_from(self, event_seed: str) -> str:
        return f"{event_seed} {self.key}" if self.key else event_seed


class Seat(models.Model):
    play = models.ForeignKey(Play, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    participant = models.ForeignKey(Participant, models.RESTRICT, related_name="seats")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(name="seat_position_is_unique", fields=["play", "position"]),
            models.UniqueConstraint(name="one_seat_each", fields=["play", "participant"]),
        ]

    def __str__(self) -> str:
        return str(self.participant)


class Move(models.Model):
    """Number 0 is the setup. What onlookers saw is kept, so that a corrected rule can't alter the record."""

    play = models.ForeignKey(Play, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.SmallIntegerField(null=True)  # a position, or the referee's
    action = models.JSONField(null=True)  # may be secret
    by_bot = models.BooleanField(default=False)
    seed_number = models.PositiveSmallIntegerField()  # how many earlier seeds the event had
    account = models.JSONField()
    packed_view = models.BinaryField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="move_number_is_unique", fields=["play", "number"])]

    def __str__(self) -> str:
        return f"{self.play}, move {self.number}"

    @property
    def view(self) -> Any:
        return json.loads(zlib.decompress(self.packed_view))

    @staticmethod
    def packed(view: Mapping[str, Any]) -> bytes:
        return zlib.compress(json.dumps(view, separators=(",", ":")).encode())
