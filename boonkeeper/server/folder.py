"""The data folder."""

import os

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0)
    if not os.environ.get("BOONKEEPER_SECRET_KEY") and not settings.SECRET_FILE.exists():
        settings.SECRET_FILE.touch(0o600)
        settings.SECRET_FILE.write_text(settings.SECRET_KEY)
