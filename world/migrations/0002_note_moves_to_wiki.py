"""Hands the notes over to `wiki`. No table changes."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("world", "0001_initial")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel(name="Note")])]
