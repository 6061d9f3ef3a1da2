import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tournaments.models.keys
import tournaments.models.phrases
import tournaments.models.webhooks


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0011_members"),
    ]

    operations = [
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "message_id",
                    models.CharField(default=tournaments.models.webhooks.new_message_id, max_length=40),
                ),
                ("type", models.CharField(max_length=30)),
                ("body", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting"),
                            ("delivered", "Delivered"),
                            ("failed", "Not delivered"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("tried_at", models.DateTimeField(null=True)),
                ("http_status", models.PositiveSmallIntegerField(null=True)),
                ("problem", tournaments.models.phrases.PhraseField(blank=True, default=str)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("to", models.CharField(max_length=254)),
                ("subject", models.CharField(max_length=200)),
                ("body", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("failed", "Given up")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("last_error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="MailCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("holder", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                ("occasion", models.CharField(max_length=64, null=True, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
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
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("json", "Signed JSON"), ("discord", "Discord"), ("slack", "Slack")],
                        default="json",
                        max_length=10,
                    ),
                ),
                ("url", models.CharField(max_length=1000)),
                ("secret", models.CharField(default=tournaments.models.webhooks.new_secret, max_length=60)),
                ("enabled", models.BooleanField(default=True)),
                ("disabled_because", tournaments.models.phrases.PhraseField(blank=True, default=str)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("leased_until", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "webhook",
                "ordering": ["id"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="event",
            name="event_visibility_is_known",
        ),
        migrations.AddField(
            model_name="event",
            name="colour",
            field=models.CharField(blank=True, max_length=7, verbose_name="colour"),
        ),
        migrations.AddField(
            model_name="event",
            name="description",
            field=models.TextField(blank=True, verbose_name="description"),
        ),
        migrations.AddField(
            model_name="event",
            name="language",
            field=models.CharField(blank=True, max_length=12, verbose_name="language"),
        ),
        migrations.AddField(
            model_name="event",
            name="location",
            field=models.CharField(blank=True, max_length=120, verbose_name="place"),
        ),
        migrations.AddField(
            model_name="event",
            name="logo_hash",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="event",
            name="notice",
            field=models.CharField(blank=True, max_length=140),
        ),
        migrations.AddField(
            model_name="event",
            name="notice_ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="notice_posted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="sign_up",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="event",
            name="starts_at",
            field=models.DateTimeField(null=True, verbose_name="date"),
        ),
        migrations.AddField(
            model_name="finalplaces",
            name="winners",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="sent_to",
            field=models.CharField(blank=True, default="", max_length=254),
        ),
        migrations.AddField(
            model_name="league",
            name="colour",
            field=models.CharField(blank=True, max_length=7, verbose_name="colour"),
        ),
        migrations.AddField(
            model_name="league",
            name="description",
            field=models.TextField(blank=True, verbose_name="description"),
        ),
        migrations.AddField(
            model_name="league",
            name="language",
            field=models.CharField(blank=True, max_length=12, verbose_name="language"),
        ),
        migrations.AddField(
            model_name="league",
            name="location",
            field=models.CharField(blank=True, max_length=120, verbose_name="place"),
        ),
        migrations.AddField(
            model_name="league",
            name="logo_hash",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="league",
            name="sign_up",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="league",
            name="starts_at",
            field=models.DateTimeField(null=True, verbose_name="date"),
        ),
        migrations.AlterField(
            model_name="event",
            name="visibility",
            field=models.CharField(
                choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                default="public",
                max_length=10,
                verbose_name="visibility",
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("simulate", "Simulating a match"),
                    ("draw-lots", "Drawing lots"),
                    ("pair-round", "Pairing a round"),
                    ("play", "Moving the bots"),
                    ("end-notice", "Taking down the notice"),
                    ("forecast", "Making the forecast"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="league",
            name="visibility",
            field=models.CharField(
                choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                max_length=10,
                verbose_name="visibility",
            ),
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
                    ("notice-posted", "Notice posted"),
                    ("notice-ended", "Notice taken down"),
                    ("access-changed", "Access changed"),
                    ("exported", "Exported, with its secrets"),
                    ("loaded", "Loaded from an export"),
                    ("revealed", "Secrets looked at"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("starts_at__isnull", False)),
                fields=["event", "starts_at"],
                name="dated_matches",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("visibility__in", ["public", "unlisted", "private"])),
                name="event_visibility_is_known",
            ),
        ),
        migrations.AddField(
            model_name="logo",
            name="event",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="logo",
                to="tournaments.event",
            ),
        ),
        migrations.AddField(
            model_name="logo",
            name="league",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="logo",
                to="tournaments.league",
            ),
        ),
        migrations.AddIndex(
            model_name="mail",
            index=models.Index(fields=["status", "due_at"], name="mail_by_turn"),
        ),
        migrations.AddConstraint(
            model_name="mailcount",
            constraint=models.UniqueConstraint(fields=("holder", "number"), name="one_mail_count_per_number"),
        ),
        migrations.AddField(
            model_name="signup",
            name="division",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sign_ups",
                to="tournaments.division",
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="event",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_ups",
                to="tournaments.event",
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="league",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_ups",
                to="tournaments.league",
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="webhooks", to="tournaments.event"
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="webhook",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="tournaments.webhook",
            ),
        ),
        migrations.AddConstraint(
            model_name="logo",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("event", None), ("league__isnull", False)),
                    models.Q(("event__isnull", False), ("league", None)),
                    _connector="OR",
                ),
                name="a_logo_has_one_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="signup",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("event__isnull", False), ("league", None)),
                    models.Q(("event", None), ("league__isnull", False)),
                    _connector="OR",
                ),
                name="a_sign_up_is_for_one_thing",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("status", "pending")), fields=["webhook", "id"], name="pending_deliveries"
            ),
        ),
    ]
