from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0011_members"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="location",
            field=models.CharField(blank=True, max_length=120, verbose_name="place"),
        ),
        migrations.AddField(
            model_name="event",
            name="starts_at",
            field=models.DateTimeField(null=True, verbose_name="date"),
        ),
    ]
