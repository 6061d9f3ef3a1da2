import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_final_places"),
    ]

    operations = [
        migrations.CreateModel(
            name="Berth",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("expected", models.JSONField()),
                ("origin", models.JSONField(null=True)),
                ("seed", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="bracketpath",
            name="path_has_its_source",
        ),
        migrations.RemoveConstraint(
            model_name="sitout",
            name="one_sit_out_a_round",
        ),
        migrations.AddField(
            model_name="adjustment",
            name="stage",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entrant",
            name="club",
            field=models.CharField(blank=True, max_length=120, verbose_name="club"),
        ),
        migrations.AddField(
            model_name="entrant",
            name="left_in_stage",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="best_of",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="match",
            name="first_leg",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="leg",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="pool",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="sitout",
            name="stage",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="stage",
            name="is_filled",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="bracketpath",
            name="kind",
            field=models.CharField(
                choices=[
                    ("nobody", "Nobody"),
                    ("named", "Named"),
                    ("seed", "Seed"),
                    ("winner", "Winner"),
                    ("loser", "Loser"),
                    ("replay", "Replay"),
                    ("same-side", "Same Side"),
                    ("berth", "Berth"),
                    ("place", "Place"),
                    ("best-third", "Best Third"),
                    ("ranked-third", "Ranked Third"),
                    ("either-winner", "Either Winner"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddConstraint(
            model_name="bracketpath",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("kind", "nobody"),
                    models.Q(("entrant__isnull", False), ("kind", "named")),
                    models.Q(
                        ("kind__in", ["seed", "berth", "best-third", "ranked-third"]),
                        ("number__isnull", False),
                    ),
                    models.Q(("from_match__isnull", False), ("kind__in", ["winner", "loser"])),
                    models.Q(
                        ("from_match__isnull", False),
                        ("kind__in", ["replay", "same-side"]),
                        ("number__isnull", False),
                    ),
                    models.Q(("from_group__isnull", False), ("kind", "place"), ("number__isnull", False)),
                    models.Q(("group_names__isnull", False), ("kind", "either-winner")),
                    _connector="OR",
                ),
                name="path_has_its_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitout",
            constraint=models.UniqueConstraint(
                fields=("entrant", "stage", "round_number"), name="one_sit_out_a_round"
            ),
        ),
        migrations.AddField(
            model_name="berth",
            name="entrant",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="berths",
                to="tournaments.entrant",
            ),
        ),
        migrations.AddField(
            model_name="berth",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.group",
            ),
        ),
        migrations.AddField(
            model_name="berth",
            name="stage",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="berths",
                to="tournaments.stage",
            ),
        ),
        migrations.AddConstraint(
            model_name="berth",
            constraint=models.UniqueConstraint(fields=("stage", "number"), name="berth_number_is_unique"),
        ),
        # So that their text has room for the quotes that make it JSON.
        migrations.AlterField(model_name="match", name="label", field=models.TextField()),
        migrations.AlterField(model_name="stage", name="name", field=models.TextField()),
    ]
