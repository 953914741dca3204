from django.urls import path

from boonkeeper.server import manifest, views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
]
