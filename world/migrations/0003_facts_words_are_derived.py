from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_words(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """They are derived again once every migration has run, and after each undo."""
    apps.get_model("world", "Fact").objects.update(words="")
    entries = apps.get_model("campaign", "Entry").objects
    for entry_id in list(entries.filter(touched__contains=" fact:").values_list("id", flat=True)):
        entry = entries.only("changes").get(pk=entry_id)
        for change in entry.changes:
            if change["row"].startswith("fact:"):
                (change["before"] or {}).pop("words", None)
                (change["after"] or {}).pop("words", None)
        entry.save(update_fields=["changes"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_entry_reads"), ("world", "0002_note_moves_to_wiki")]

    operations = [migrations.RunPython(forget_words, migrations.RunPython.noop)]
