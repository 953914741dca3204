import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def derive_relations(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("wiki", "Secret").objects.filter(text__contains=": [[").update(words="")


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_jobs"),
        ("wiki", "0007_origins"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gone", models.BooleanField(default=False)),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                ("label", models.CharField(blank=True, max_length=200)),
                ("hidden", models.BooleanField(default=False)),
                ("source_digest", models.CharField(blank=True, default="", max_length=32)),
                ("follows_source", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pin_rows", to="wiki.note"
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="wiki.note",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunPython(derive_relations, migrations.RunPython.noop),
    ]
