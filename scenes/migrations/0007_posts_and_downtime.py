import django.db.models.deletion
from django.db import migrations, models

import campaign.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_picture_copies_and_plain_words"),
        ("scenes", "0006_gm_version"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="downtime",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gone", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("entry", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("corrected", models.BooleanField(default=False)),
                ("hero", campaign.models.fields.Ref(blank=True, null=True)),
                ("character", campaign.models.fields.Ref(blank=True, null=True)),
                ("note", campaign.models.fields.Ref(blank=True, null=True)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("note_hidden", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("to", campaign.models.fields.Refs(blank=True, default=list)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scenes.scene",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "entry"], name="scenes_post_campaig_0184d0_idx"),
                    models.Index(fields=["note"], name="scenes_post_note_4bc261_idx"),
                ],
            },
        ),
    ]
