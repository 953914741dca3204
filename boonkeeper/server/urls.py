from django.urls import path

from boonkeeper.server import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
]
