from django.apps import AppConfig


class DashboardConfig(AppConfig):
    name = "boonkeeper.screens.dashboard"
    label = "dashboard"
