from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def derive_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("wiki", "Note").objects.update(sort_key="")


class Migration(migrations.Migration):
    dependencies = [
        ("wiki", "0004_pictures_and_names_to_find"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="note",
            name="note_latest",
        ),
        migrations.AddField(
            model_name="note",
            name="heading_words",
            field=models.TextField(blank=True),
        ),
        migrations.RunPython(derive_again, migrations.RunPython.noop),
    ]
