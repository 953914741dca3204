from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "boonkeeper.transfer"
    label = "transfer"
