from django.db import models

from tournaments.models.events import Entrant


class FormerEntry(models.Model):
    """A calendar entry as it stood when someone left its match, so that their feed can call it off.

    It names the match by its key, since the match may have been deleted.
    """

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="former_entries", db_index=False)
    name = models.TextField()  # the entrant's at the time, which a substitute replaces
    key = models.CharField(max_length=40)
    sequence = models.PositiveIntegerField()
    starts_at = models.DateTimeField()
    minutes = models.PositiveSmallIntegerField(null=True)
    date_only = models.BooleanField()
    summary = models.TextField()
    description = models.TextField()
    location = models.TextField(blank=True)
    was_played = models.BooleanField()  # before a substitution, so it isn't called off

    class Meta:
        constraints = [models.UniqueConstraint(name="one_former_entry", fields=["entrant", "key", "name"])]

    def __str__(self) -> str:
        return self.summary
