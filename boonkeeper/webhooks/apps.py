from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "boonkeeper.webhooks"
    label = "webhooks"
