import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import boonkeeper.dates.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0003_picture_copies_and_plain_words"),
    ]

    operations = [
        migrations.CreateModel(
            name="GameDate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gone", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("starts_at", models.CharField(max_length=20)),
                (
                    "minutes",
                    models.PositiveIntegerField(
                        default=180,
                        validators=[
                            django.core.validators.MinValueValidator(15),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                    ),
                ),
                ("place", models.CharField(blank=True, max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("offered", "Offered"),
                            ("confirmed", "Confirmed"),
                            ("passed_over", "Passed Over"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="offered",
                        max_length=12,
                    ),
                ),
                ("uid", models.CharField(default=boonkeeper.dates.models.new_uid, max_length=36)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "verbose_name": "date",
            },
        ),
        migrations.CreateModel(
            name="DateAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gone", models.BooleanField(default=False)),
                (
                    "answer",
                    models.CharField(
                        choices=[("yes", "Yes"), ("maybe", "Maybe"), ("no", "No")], max_length=5
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
                (
                    "date",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answer_rows",
                        to="dates.gamedate",
                    ),
                ),
            ],
            options={
                "verbose_name": "answer",
            },
        ),
        migrations.AddIndex(
            model_name="gamedate",
            index=models.Index(fields=["campaign", "starts_at"], name="dates_gamed_campaig_f95213_idx"),
        ),
    ]
