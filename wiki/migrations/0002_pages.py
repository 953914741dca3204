import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import campaign.models.fields

DERIVED = ("words", "gm_words", "links", "gm_links")


def take_derived_out_of_entries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Undo works them out again. The pages' own are derived once every migration has run."""
    entries = apps.get_model("campaign", "Entry").objects
    for entry_id in list(entries.filter(touched__contains=" note:").values_list("id", flat=True)):
        entry = entries.only("changes").get(pk=entry_id)
        for change in entry.changes:
            if change["row"].startswith("note:"):
                for column in DERIVED:
                    (change["before"] or {}).pop(column, None)
                    (change["after"] or {}).pop(column, None)
        entry.save(update_fields=["changes"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_entry_reads"),
        ("wiki", "0001_note_from_world"),
    ]

    operations = [
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("handle", models.CharField(max_length=400)),
                (
                    "kind",
                    models.CharField(
                        choices=[("link", "Link"), ("embed", "Embed"), ("picture", "Picture")],
                        default="link",
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("relation", models.CharField(blank=True, max_length=200)),
                ("gm_only", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="NoteName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("handle", models.CharField(max_length=400)),
                (
                    "kind",
                    models.CharField(
                        choices=[("title", "Title"), ("other", "Other"), ("former", "Former")], max_length=10
                    ),
                ),
                ("gm_only", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="NotePicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gone", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=200)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NoteTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("handle", models.CharField(max_length=400)),
                ("name", models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gone", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("text", models.TextField()),
                ("hidden", models.BooleanField(default=True)),
                ("known_to", campaign.models.fields.Refs(blank=True, default=list)),
                ("words", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RemoveField(
            model_name="note",
            name="gm_links",
        ),
        migrations.RemoveField(
            model_name="note",
            name="links",
        ),
        migrations.AddField(
            model_name="note",
            name="circumstances",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="note",
            name="known_to",
            field=campaign.models.fields.Refs(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="note",
            name="locked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="opposition",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="note",
            name="other_names",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="note",
            name="parent",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="wiki.note",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="properties",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="note",
            name="resolved",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="sort_key",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="note",
            name="summary",
            field=models.CharField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="note",
            name="tags",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="note",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "Person"),
                    ("place", "Place"),
                    ("faction", "Faction"),
                    ("item", "Item"),
                    ("lore", "Lore"),
                    ("thread", "Thread"),
                    ("other", "Other"),
                ],
                default="other",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(
                fields=["campaign", "sort_key", "id", "gone", "hidden", "known_to", "kind", "parent"],
                name="note_index",
            ),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(fields=["campaign", "version"], name="note_latest"),
        ),
        migrations.AddField(
            model_name="link",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="link_rows", to="wiki.note"
            ),
        ),
        migrations.AddField(
            model_name="notename",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="notename",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="name_rows", to="wiki.note"
            ),
        ),
        migrations.AddField(
            model_name="notepicture",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
            ),
        ),
        migrations.AddField(
            model_name="notepicture",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="notepicture",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wiki.note"
            ),
        ),
        migrations.AddField(
            model_name="notepicture",
            name="picture",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.picture"
            ),
        ),
        migrations.AddField(
            model_name="notetag",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="notetag",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tag_rows", to="wiki.note"
            ),
        ),
        migrations.AddField(
            model_name="secret",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="secret",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wiki.note"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="secret",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="wiki.secret",
            ),
        ),
        migrations.AddIndex(
            model_name="notename",
            index=models.Index(fields=["campaign", "handle", "note"], name="note_by_name"),
        ),
        migrations.AddIndex(
            model_name="notetag",
            index=models.Index(fields=["campaign", "handle", "note", "name"], name="note_by_tag"),
        ),
        migrations.AddIndex(
            model_name="link",
            index=models.Index(fields=["campaign", "handle", "note"], name="link_by_name"),
        ),
        migrations.RunPython(take_derived_out_of_entries, migrations.RunPython.noop),
    ]
