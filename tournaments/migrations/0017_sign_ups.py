import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tournaments.models.keys


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0016_webhooks"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="sign_up",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="league",
            name="sign_up",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("created", "Event created"),
                    ("edited", "Event edited"),
                    ("started", "Event started"),
                    ("scheduled", "Dates set"),
                    ("timetabled", "Timetable made"),
                    ("moved", "Match moved"),
                    ("postponed", "Match postponed"),
                    ("pinned", "Pinned table changed"),
                    ("called", "Match called"),
                    ("progressed", "Running score"),
                    ("stopped", "Match no longer in play"),
                    ("recorded", "Result entered"),
                    ("corrected", "Result corrected"),
                    ("cleared", "Result cleared"),
                    ("voided", "Result voided"),
                    ("restored", "Voided result returned"),
                    ("undone", "Undo"),
                    ("decided", "Tie settled"),
                    ("adjusted", "Points adjusted"),
                    ("paired", "Round paired"),
                    ("pairing-changed", "Pairing changed"),
                    ("sat-out", "Bye or absence set"),
                    ("signed-up", "Sign-up"),
                    ("entered", "Entrant added"),
                    ("entrant-edited", "Entrant edited"),
                    ("substituted", "Entrant substituted"),
                    ("reseeded", "Seed changed"),
                    ("left", "Entrant left"),
                    ("reinstated", "Entrant reinstated"),
                    ("closed", "Finished early"),
                    ("reopened", "Reopened"),
                    ("new-seed", "New random seed"),
                    ("noted", "Noted from the table"),
                    ("seat-changed", "Seat changed"),
                    ("checked-in", "Check-in"),
                    ("reported", "Result reported"),
                    ("timed", "Round timer"),
                    ("access-changed", "Access changed"),
                    ("exported", "Exported, with its secrets"),
                    ("loaded", "Loaded from an export"),
                    ("revealed", "Secrets looked at"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(default=tournaments.models.keys.new_key, max_length=40, unique=True),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("entered", "Has a place"),
                            ("waiting", "On the waiting list"),
                            ("pending", "Waiting for approval"),
                            ("left", "No longer taking part"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("club", models.CharField(blank=True, max_length=120)),
                ("rating", models.FloatField(null=True)),
                ("members", models.JSONField(default=list)),
                ("paid", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("source", models.CharField(blank=True, max_length=16)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("answers", models.JSONField(default=dict)),
                ("origin", models.CharField(blank=True, max_length=300)),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="tournaments.event",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="tournaments.league",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.season",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("event__isnull", False), ("league", None)),
                            models.Q(("event", None), ("league__isnull", False)),
                            _connector="OR",
                        ),
                        name="a_sign_up_is_for_one_thing",
                    )
                ],
            },
        ),
    ]
