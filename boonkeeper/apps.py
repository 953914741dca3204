from django.apps import AppConfig


class BoonkeeperConfig(AppConfig):
    name = "boonkeeper"
    label = "boonkeeper"
