"""Takes over the table that `world` made. No table changes."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("campaign", "0001_initial"), ("world", "0002_note_moves_to_wiki")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Note",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("gone", models.BooleanField(default=False)),
                        ("version", models.PositiveIntegerField(default=0)),
                        ("title", models.CharField(max_length=200)),
                        (
                            "kind",
                            models.CharField(
                                choices=[
                                    ("person", "Person"),
                                    ("place", "Place"),
                                    ("thread", "Thread"),
                                    ("other", "Other"),
                                ],
                                default="other",
                                max_length=10,
                            ),
                        ),
                        ("text", models.TextField(blank=True)),
                        ("gm_note", models.TextField(blank=True)),
                        ("hidden", models.BooleanField(default=False)),
                        ("words", models.TextField(blank=True)),
                        ("gm_words", models.TextField(blank=True)),
                        ("links", models.TextField(blank=True)),
                        ("gm_links", models.TextField(blank=True)),
                        ("aliases", models.TextField(blank=True)),
                        ("gm_aliases", models.TextField(blank=True)),
                        (
                            "author",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.member",
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        (
                            "image",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="campaign.picture",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "world_note",
                    },
                ),
            ]
        )
    ]
