"""Packs of a game's cards and board numbers."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User
from tournaments.models.events import Event

MAX_PACK_NAME_LENGTH = 60


class SavedPack(models.Model):
    """An organiser's own, offered for their next event."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="packs", db_index=False)
    game = models.CharField(_("game"), max_length=60)
    name = models.CharField(_("name"), max_length=MAX_PACK_NAME_LENGTH)
    content = models.JSONField()
    changed_at = models.DateTimeField(_("last change"), auto_now=True)

    class Meta:
        verbose_name = _("pack")
        verbose_name_plural = _("packs")
        ordering = ["-changed_at"]
        constraints = [models.UniqueConstraint(name="pack_name_is_unique", fields=["owner", "game", "name"])]

    def __str__(self) -> str:
        return self.name


class EventPack(models.Model):
    """An event's own copy, so that editing a pack never alters a past game."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="pack")
    name = models.CharField(max_length=MAX_PACK_NAME_LENGTH, blank=True)  # empty for the house pack
    content = models.JSONField()

    def __str__(self) -> str:
        return self.name
