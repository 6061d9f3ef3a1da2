"""How an event or a league presents itself: its date, place, description, colour, language and logo."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_NAME_LENGTH


class Announced(models.Model):
    """The columns that events and leagues share. Where an event's is empty, its league's counts."""

    starts_at = models.DateTimeField(_("date"), null=True)  # as announced
    location = models.CharField(_("place"), max_length=MAX_NAME_LENGTH, blank=True)
    description = models.TextField(_("description"), blank=True)  # Markdown
    colour = models.CharField(_("colour"), max_length=7, blank=True)
    language = models.CharField(_("language"), max_length=12, blank=True)
    logo_hash = models.CharField(max_length=16, blank=True)  # of its `Logo`, whose address it is part of

    class Meta:
        abstract = True


class Logo(models.Model):
    """A PNG that Cupboard encoded. It has a table of its own, since every change reads its event's row."""

    event = models.OneToOneField("Event", models.CASCADE, null=True, related_name="logo")
    league = models.OneToOneField("League", models.CASCADE, null=True, related_name="logo")
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="a_logo_has_one_owner",
                condition=models.Q(event=None, league__isnull=False)
                | models.Q(event__isnull=False, league=None),
            )
        ]

    def __str__(self) -> str:
        return f"Logo of {self.event or self.league}"
