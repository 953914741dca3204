from django.apps import AppConfig, apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class BoonkeeperConfig(AppConfig):
    name = "boonkeeper"
    label = "boonkeeper"

    def ready(self) -> None:
        # Django sends the signal once for each app that has models.
        post_migrate.connect(derive_after_upgrade, sender=apps.get_app_config("campaign"))


def derive_after_upgrade(**signal: object) -> None:
    """Deriving takes today's code and models, which a migration may not use."""
    from campaign.recording.deriving import derive_missing

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        derive_missing()
