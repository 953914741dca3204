from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign.search import searchable

BATCH = 500


def drop_accents_and_punctuation(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("campaign", "Entry").objects
    last = 0
    while batch := list(entries.filter(id__gt=last).order_by("id").values_list("id", "words")[:BATCH]):
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE campaign_entry SET words = %s WHERE id = %s",
                [(searchable(words), entry_id) for entry_id, words in batch],
            )
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_entry_reads")]

    operations = [
        migrations.AddField("picture", "screen", models.BinaryField(default=b"")),
        migrations.AddField("picture", "small", models.BinaryField(default=b"")),
        migrations.AddField("picture", "thumb", models.BinaryField(default=b"")),
        migrations.RunPython(drop_accents_and_punctuation, migrations.RunPython.noop),
    ]
