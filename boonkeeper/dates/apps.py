from django.apps import AppConfig


class DatesConfig(AppConfig):
    name = "boonkeeper.dates"
    label = "dates"
