"""What happened. These rows are appended, and edited only to note a name that a substitute replaces."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_NAME_LENGTH, MAX_REASON_LENGTH, MAX_SCORE, MAX_TABLE_SCORE
from tournaments.engine.scores import Scoreline
from tournaments.models.draw import Match, Stage
from tournaments.models.events import Entrant, Event


class Result(models.Model):
    class Kind(models.TextChoices):
        RECORDED = "recorded"
        CLEARED = "cleared"
        VOIDED = "voided"

    match = models.ForeignKey(Match, models.CASCADE, related_name="results", db_index=False)
    match_version = models.PositiveIntegerField()  # the version that this result gave the match
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RECORDED)
    extra_time = models.BooleanField(default=False)
    games = models.JSONField(default=list)
    drawn_games = models.PositiveSmallIntegerField(default=0)
    account = models.JSONField(default=list)
    simulated = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        constraints = [
            models.UniqueConstraint(name="one_result_per_match_version", fields=["match", "match_version"])
        ]

    def __str__(self) -> str:
        return f"{self.match}: {self.kind}"


class ResultLine(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="lines", db_index=False)
    position = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    score = models.IntegerField(null=True)  # some games' go below 0
    half = models.BooleanField(default=False)  # the score is half a point more
    penalties = models.PositiveSmallIntegerField(null=True)
    forfeit = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True)
    details = models.JSONField(default=dict)
    played_by = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="line_position_is_unique", fields=["result", "position"]),
            models.UniqueConstraint(name="nobody_plays_themselves", fields=["result", "entrant"]),
            models.CheckConstraint(
                name="score_is_in_range",
                condition=Q(score__range=(-MAX_TABLE_SCORE, MAX_TABLE_SCORE), penalties__lte=MAX_SCORE),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entrant} {self.score}"


class PlayerReportQuerySet(models.QuerySet["PlayerReport"]):
    def standing(self) -> Self:
        return self.filter(match_version=F("match__version"))


class PlayerReport(models.Model):
    """What one side says the result was. It lapses once the match has changed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="reports")
    match_version = models.PositiveIntegerField()
    stored_scoreline = models.JSONField()  # in the order of the match's sides

    objects = PlayerReportQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_report_a_side", fields=["match", "entrant"])]

    def __str__(self) -> str:
        return f"{self.entrant} on {self.match}"

    @property
    def scoreline(self) -> Scoreline:
        return Scoreline.from_data(self.stored_scoreline)


class Decision(models.Model):
    """An order for entrants whom results leave level."""

    class Kind(models.TextChoices):
        ORGANISER = "organiser"
        LOTS = "lots"
        FILE = "file"

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.CheckConstraint(name="decision_has_a_reason", condition=~Q(reason=""))]

    def __str__(self) -> str:
        return self.reason


class DecisionPlace(models.Model):
    decision = models.ForeignKey(Decision, models.CASCADE, related_name="places", db_index=False)
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    place = models.PositiveIntegerField()  # within the tie; those with the same number stay level

    class Meta:
        constraints = [models.UniqueConstraint(name="decided_once", fields=["decision", "entrant"])]

    def __str__(self) -> str:
        return f"{self.place}. {self.entrant}"


class Adjustment(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="adjustments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    stage = models.PositiveSmallIntegerField(default=0)  # its position
    points = models.DecimalField(max_digits=6, decimal_places=2)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.CheckConstraint(name="adjustment_has_a_reason", condition=~Q(reason=""))]

    def __str__(self) -> str:
        return f"{self.entrant} {self.points:+}"
