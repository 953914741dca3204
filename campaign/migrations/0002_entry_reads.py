from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def prepared_scenes_read_nothing(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Stored entries rely on whole rows. Preparing a scene was the one exception, and stays so."""
    apps.get_model("campaign", "Entry").objects.filter(kind="scene_prepared").update(reads=[])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [
        migrations.AddField(model_name="entry", name="reads", field=models.JSONField(blank=True, null=True)),
        migrations.RunPython(prepared_scenes_read_nothing, migrations.RunPython.noop),
    ]
