from django.db import migrations

import tournaments.models.phrases


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_stage_entries")]

    operations = [
        migrations.AlterField(
            model_name="logentry",
            name="after",
            field=tournaments.models.phrases.PhraseField(blank=True, default=str),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="before",
            field=tournaments.models.phrases.PhraseField(blank=True, default=str),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="subject",
            field=tournaments.models.phrases.PhraseField(blank=True, default=str),
        ),
        migrations.AlterField(
            model_name="match",
            name="label",
            field=tournaments.models.phrases.PhraseField(),
        ),
        migrations.AlterField(
            model_name="stage",
            name="name",
            field=tournaments.models.phrases.PhraseField(),
        ),
    ]
