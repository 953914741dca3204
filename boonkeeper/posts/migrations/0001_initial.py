import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import campaign.models.fields


def start_as_read(apps: Apps, schema_editor: object) -> None:
    """Nothing that happened before there were marks is new to anyone."""
    marks, public = (
        apps.get_model("posts", "ReadMark"),
        apps.get_model("campaign", "Entry").objects.filter(hidden=False),
    )
    for member in apps.get_model("campaign", "Member").objects.all():
        latest = public.filter(campaign=member.campaign_id).aggregate(seq=models.Max("seq"))["seq"] or 0
        marks.objects.create(campaign_id=member.campaign_id, member=member, posts=latest, news=latest)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0003_picture_copies_and_plain_words"),
        ("frameworks", "0002_gm_version"),
        ("heroes", "0003_gm_version"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReadMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.member",
                    ),
                ),
                ("posts", models.PositiveIntegerField()),
                ("news", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeroCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gone", models.BooleanField(default=False)),
                ("prompt", models.CharField(blank=True, max_length=200)),
                ("scene", campaign.models.fields.Ref(blank=True, null=True)),
                ("entry", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="frameworks.character",
                    ),
                ),
                (
                    "hero",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="heroes.hero",
                    ),
                ),
            ],
            options={
                "verbose_name": "call",
            },
        ),
        migrations.RunPython(start_as_read, migrations.RunPython.noop),
    ]
